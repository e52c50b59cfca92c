//! Parse, check, print and rewrite NVIDIA PTX.

pub use ptx_core::*;

/// Any instruction.
pub type Instruction = UnknownInstruction;
