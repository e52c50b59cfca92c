//! Arithmetic on four packed narrow floats.

pub mod add_alt;
pub mod fma_alt;
pub mod mul_alt;
pub mod sub_alt;
