//! Run a kernel on the CPU, and learn of its faults.
//!
//! A [`Program`] is a module that is ready to run, a [`Launch`] is the shape and the options of one
//! run, and a [`Device`] keeps memory from one run to the next. [`define`] says what an instruction
//! computes.

pub(crate) mod code;
pub mod define;
pub(crate) mod error;
mod host;
mod kernel;
mod launch;
mod lock;
mod lower;
pub(crate) mod machine;
pub(crate) mod memory;
pub(crate) mod number;
mod program;
pub(crate) mod row;
mod sanitize;

pub use error::{Failure, RunError, ThreadId};
pub use host::argument::Argument;
pub use host::device::{Device, Pointer};
pub use host::tensor_map::TensorMap;
pub use host::tiling::{Swizzle, TensorElement, Tiling};
pub use launch::{Launch, Progress, Report, TracedRegister, TracedStatement};
pub use program::Program;
