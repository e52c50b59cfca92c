//! Parse, check, print and rewrite NVIDIA PTX.

mod instruction;
pub mod isa;

pub use instruction::Instruction;
pub use ptx_core::*;

/// A PTX file: its header and items.
pub type Module<I = Instruction> = ptx_core::Module<I>;

/// A module together with its exact text, for edits that keep comments and layout.
pub type Document<I = Instruction> = ptx_core::Document<I>;

/// Gathers edits to a [`Document`].
pub type Editor<'a, I = Instruction> = ptx_core::Editor<'a, I>;

/// Reads a module from a string or from bytes.
///
/// This knows the grammar only. [`Module::check`](ptx_core::Module::check) knows the rest.
pub fn parse_ptx(text: impl AsRef<[u8]>) -> Result<Module, PtxParseError> {
    fn parse(text: &[u8]) -> Result<Module, PtxParseError> {
        Module::parse_bytes(text)
    }
    parse(text.as_ref())
}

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
