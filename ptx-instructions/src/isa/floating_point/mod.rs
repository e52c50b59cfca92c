//! Single- and double-precision arithmetic.

pub mod abs_float;
pub mod add_float;
pub mod copysign;
pub mod cos;
pub mod div_float;
pub mod ex2_float;
pub mod fma_float;
pub mod lg2;
pub mod mad_float;
pub mod max_float;
pub mod min_float;
pub mod mul_float;
pub mod neg_float;
pub mod rcp;
pub mod rcp_approx_ftz_f64;
pub mod rsqrt;
pub mod rsqrt_approx_ftz_f64;
pub mod sin;
pub mod sqrt;
pub mod sub_float;
pub mod tanh_float;
pub mod testp;
