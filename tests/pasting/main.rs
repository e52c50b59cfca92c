//! The macros, used as a crate outside would use them.

mod constructs;
mod hygiene;
mod laws;
mod sets;
mod tidied;
