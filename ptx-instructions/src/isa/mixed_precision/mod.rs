//! Arithmetic on operands of different precisions.

pub mod add_mixed;
pub mod fma_mixed;
pub mod mul_mixed;
pub mod sub_mixed;
