//! Traps, events and other instructions.

pub mod brkpt;
pub mod nanosleep;
pub mod pmevent;
pub mod setmaxnreg;
pub mod trace_mark;
pub mod trap;
