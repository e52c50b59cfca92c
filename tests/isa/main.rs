//! The built-in instruction set, tested from its tables and against the verdicts of `ptxas`.

mod conformance;
mod differential;
mod effects;
mod fields;
mod meaning;
mod modules;
mod tables;
