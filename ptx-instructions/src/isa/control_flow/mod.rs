//! Branches, calls and exits.

pub mod bra;
pub mod brx_idx;
pub mod call;
pub mod exit;
pub mod ret;
