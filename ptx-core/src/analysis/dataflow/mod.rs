//! The dataflow solver, and the analyses that are built on it.

pub(crate) mod def_use;
pub(crate) mod in_flight;
pub(crate) mod liveness;
mod number_set;
pub(crate) mod register_set;
pub(crate) mod solver;
mod worklist;
