//! Logic and shifts.

pub mod and;
pub mod cnot;
pub mod lop3;
pub mod not;
pub mod or;
pub mod shf;
pub mod shl;
pub mod shr;
pub mod xor;
