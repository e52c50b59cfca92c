//! Parse, check, analyse, rewrite and run NVIDIA PTX, with no GPU and no CUDA toolkit.
//!
//! Every instruction has a type, which a macro makes from its Syntax block in the PTX manual.
//!
//! ```
//! use ptx_instructions::{Instruction, InstructionSet, parse_ptx};
//!
//! let module = parse_ptx(
//!     ".version 8.0 .target sm_80
//!      .entry k(.param .u64 p) { .reg .b64 a; ld.param.u64 a, [p]; ret; }",
//! )?;
//! assert!(module.check().is_empty());
//! let first = &module.instructions().next().unwrap().instruction;
//! assert!(matches!(first, Instruction::Ld(_)));
//! assert_eq!(first.view().register_uses()[0].name, "a");
//! # Ok::<(), ptx_instructions::PtxParseError>(())
//! ```
//!
//! With the Cargo feature `run`, a kernel runs on the CPU, and a sanitizer reports its races:
//!
//! ```
//! # #[cfg(feature = "run")] {
//! use ptx_instructions::run::{Launch, Program};
//! use ptx_instructions::{Code, parse_ptx};
//!
//! let module = parse_ptx(
//!     ".version 8.0 .target sm_80 .address_size 64
//!      .entry count(.param .u64 p) { .reg .b64 a; .reg .b32 n;
//!          ld.param.u64 a, [p]; ld.u32 n, [a]; add.u32 n, n, 1; st.u32 [a], n; }",
//! )?;
//! let (program, mut total) = (Program::new(&module)?, [0_u32]);
//! program.run("count", &Launch::new(1, 1), [total.as_mut_slice().into()])?;
//! assert_eq!(total, [1]);
//!
//! let two_blocks = program.run("count", &Launch::new(2, 1), [total.as_mut_slice().into()]);
//! assert_eq!(two_blocks.unwrap_err().code(), Code::DataRace);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The last column names the Cargo feature that a task needs, unless it is on by default.
//!
//! | To | Start at | Feature |
//! | --- | --- | --- |
//! | Read or print a file | [`parse_ptx`], [`Module`](ptx_core::Module) | |
//! | Match on or build one instruction | [`Instruction`], [`isa`] | |
//! | Treat all instructions alike | [`InstructionSet`], [`InstructionView`], [`visit`] | |
//! | Find what `ptxas` would refuse, or whether a module loads on a GPU | [`check`] | |
//! | Find divergent barriers, missing waits and other hazards without running | [`check::CheckOptions::with_lints`] | `hazards` |
//! | Show an error with its source line | [`Diagnostic`], [`Renderer`] | |
//! | Follow control flow and data flow | [`analysis`] | |
//! | Get a kernel's parameters and memory, to launch it on a GPU | [`analysis::ModuleInfo`] | |
//! | Edit, link or retarget | [`edit`] | |
//! | Store a module as JSON | [`json`] | |
//! | Run a kernel on the CPU, and find its races | [`run`] | `run` |
//! | Compare two builds | [`diff`] | `diff` |
//! | Read the PTX in a library or a program | [`source::binary`] | `binary` |
//! | Check the inline assembly in C++ and Rust sources | [`source::inline`] | `inline` |
//! | Add an instruction at compile time | [`ptx_instruction!`], [`ptx_instruction_set!`] | |
//! | Add one at run time, or open PTX that is newer than this library | [`Isa`] | `isa` |
//! | Use every core for a large module | [`parallel`] | `threads` |
//!
//! The feature `cli` builds `ptx-tool`, which does most of this at a shell. The manual is in the
//! repository's folder `docs`.

// The table links to modules that a feature may leave out.
#![cfg_attr(not(feature = "cli"), allow(rustdoc::broken_intra_doc_links))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod isa;
mod set;

pub use ptx_core::*;
pub use set::Instruction;

ptx_macros::ptx_instruction_set! {
    /// The built-in instructions, and any other as its bare parts.
    ///
    /// Use it for PTX that may be newer than this library. A check warns of an unknown
    /// instruction, and analyses assume the worst of it.
    pub enum TolerantInstruction {
        /// An instruction that a built-in form reads.
        Known(Instruction),
        /// Any other instruction.
        Unknown(UntypedInstruction),
    }
}

/// The built-in instructions, and Syntax blocks that are loaded at run time.
#[cfg(feature = "isa")]
pub type Isa = instruction::loaded::Isa<Instruction>;

/// An instruction that an [`Isa`] has read: a built-in one, a loaded one, or an unknown one.
#[cfg(feature = "isa")]
pub type AnyInstruction = instruction::loaded::Extended<Instruction>;

/// A PTX file: its header and items.
pub type Module<I = Instruction> = ptx_core::Module<I>;

/// Something at the top level of a module, after its header.
pub type Item<I = Instruction> = ptx_core::Item<I>;

/// A kernel or a function, with its body.
pub type Function<I = Instruction> = ptx_core::Function<I>;

/// Statements in braces.
pub type Block<I = Instruction> = ptx_core::Block<I>;

/// An instruction, label, declaration, directive or block in a body.
pub type Statement<I = Instruction> = ptx_core::Statement<I>;

/// An instruction with its guard.
pub type InstructionStatement<I = Instruction> = ptx_core::InstructionStatement<I>;

/// Statements that are parsed and checked with no module around them.
#[cfg(feature = "check")]
pub type Fragment<I = Instruction> = ptx_core::check::Fragment<I>;

/// A module together with its exact text, for edits that keep comments and layout.
#[cfg(feature = "edit")]
pub type Document<I = Instruction> = ptx_core::Document<I>;

/// Gathers edits to a [`Document`].
#[cfg(feature = "edit")]
pub type Editor<'a, I = Instruction> = ptx_core::Editor<'a, I>;

/// Reads a module from a string or from bytes.
///
/// It reports only syntax errors. [`Module::check`](ptx_core::Module::check) finds the others.
pub fn parse_ptx(text: impl AsRef<[u8]>) -> Result<Module, PtxParseError> {
    fn parse(text: &[u8]) -> Result<Module, PtxParseError> {
        Module::parse_bytes(text)
    }
    parse(text.as_ref())
}

#[doc(hidden)]
pub use ptx_macros as macro_crate;

/// Declares typed instructions from the lines of a Syntax block in the PTX manual.
///
/// Each form becomes a struct, each set of values an enum, and all forms together an enum for
/// [`ptx_instruction_set!`]. An optional `where` block adds rules, gates and operand types. The page
/// `docs/notation.md` of the repository describes all of it.
///
/// ```
/// mod popc {
///     ptx_instructions::ptx_instruction! {
///         popc.type d, a;
///         .type = { .b32, .b64 };
///
///         where {
///             since ptx 2.0, sm_20;
///             d: .u32;
///         }
///     }
/// }
///
/// let count: popc::PopcType = "popc.b64 %r1, %rd1;".parse()?;
/// assert_eq!(count.type_, popc::Type::B64);
/// # Ok::<(), ptx_instructions::PtxParseError>(())
/// ```
#[macro_export]
macro_rules! ptx_instruction {
    ($($block:tt)*) => {
        $crate::macro_crate::ptx_instruction! { #($crate) $($block)* }
    };
}

/// Joins instruction families, or other sets, into an enum that is itself a set.
///
/// The first variant that matches an instruction wins. An [`UntypedInstruction`] variant keeps
/// whatever none matches.
///
/// ```
/// use ptx_instructions::{Instruction, Module, ptx_instruction, ptx_instruction_set};
///
/// ptx_instruction! { frob d; }
///
/// ptx_instruction_set! {
///     enum MySet {
///         Frob(FrobForm),
///         Builtin(Instruction),
///     }
/// }
///
/// let module: Module<MySet> = ".version 8.0 .target sm_80 .entry k() { frob x; ret; }".parse()?;
/// assert_eq!(module.instructions().count(), 2);
/// # Ok::<(), ptx_instructions::PtxParseError>(())
/// ```
#[macro_export]
macro_rules! ptx_instruction_set {
    ($($set:tt)*) => {
        $crate::macro_crate::ptx_instruction_set! { #($crate) $($set)* }
    };
}
