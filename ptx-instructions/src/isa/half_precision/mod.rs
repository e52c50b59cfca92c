//! Half-precision arithmetic.

pub mod abs_half;
pub mod add_half;
pub mod ex2_half;
pub mod fma_half;
pub mod max_half;
pub mod min_half;
pub mod mul_half;
pub mod neg_half;
pub mod sub_half;
pub mod tanh_half;
