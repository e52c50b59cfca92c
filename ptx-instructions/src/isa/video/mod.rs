//! Video arithmetic.

pub mod vadd;
pub mod vadd2;
pub mod vadd4;
pub mod vmad;
pub mod vset;
pub mod vset2;
pub mod vset4;
pub mod vshl;
