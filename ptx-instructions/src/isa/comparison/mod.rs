//! Comparison and selection.

pub mod selp;
pub mod set;
pub mod set_half;
pub mod setp;
pub mod setp_half;
pub mod slct;
