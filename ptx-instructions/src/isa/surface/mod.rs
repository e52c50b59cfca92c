//! Surfaces.

pub mod suld;
pub mod suq;
pub mod sured;
pub mod sust;
