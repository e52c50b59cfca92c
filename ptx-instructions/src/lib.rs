//! Parse, check, print and rewrite NVIDIA PTX.

mod instruction;
pub mod isa;

pub use instruction::Instruction;
pub use ptx_core::*;

#[doc(hidden)]
pub use ptx_macros as macro_crate;

/// Declares typed instructions from the lines of a Syntax block in the PTX manual.
#[macro_export]
macro_rules! ptx_instruction {
    ($($block:tt)*) => {
        $crate::macro_crate::ptx_instruction! { #($crate::macro_support) $($block)* }
    };
}

/// Joins instruction families, or other sets, into an enum that is itself a set.
#[macro_export]
macro_rules! ptx_instruction_set {
    ($($set:tt)*) => {
        $crate::macro_crate::ptx_instruction_set! { #($crate::macro_support) $($set)* }
    };
}
