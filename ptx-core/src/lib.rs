//! The parser, checker, analyses, editor and runner for NVIDIA PTX, for any set of instructions.
//!
//! Most programs want the `ptx-instructions` crate, which re-exports this one and adds the
//! instructions. Each module serves one task. The most used names are also at the root.

// The lower layers have helpers that only the layers behind features call.
#![cfg_attr(
    not(all(
        feature = "edit",
        feature = "inline",
        feature = "isa",
        feature = "json",
        feature = "render"
    )),
    allow(dead_code)
)]

// Each folder is a layer: see docs/architecture.md. `lex` comes first here for its macros.
#[macro_use]
pub mod lex;

#[cfg(feature = "analysis")]
pub mod analysis;
mod base;
#[cfg(feature = "check")]
pub mod check;
#[cfg(feature = "diff")]
pub mod diff;
#[cfg(feature = "edit")]
pub mod edit;
pub mod instruction;
#[cfg(feature = "json")]
pub mod json;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod macro_support;
pub mod operand;
pub mod parallel;
#[cfg(feature = "render")]
pub mod render;
#[cfg(feature = "run")]
pub mod run;
pub mod source;
#[cfg(feature = "analysis")]
pub mod symbols;
mod syntax;
pub mod tree;
pub mod vocabulary;

pub mod diagnostics {
    //! Read errors and warnings as data, and find their places in the text.
    //!
    //! A parser stops at a [`PtxParseError`], and a check gives a list of [`Diagnostic`]s. Both
    //! have a stable [`Code`] and a [`Span`]. The module [`render`](crate::render) shows them.
    //!
    //! ```
    //! use ptx_core::diagnostics::Code;
    //!
    //! let error = "x; exit".parse::<ptx_core::Name>().unwrap_err();
    //! assert_eq!(error.code(), Code::InvalidName);
    //! ```

    pub use crate::base::diagnostic::{Code, Diagnostic, Note, Severity, UnknownCode};
    pub use crate::base::encoding::decode;
    pub use crate::base::error::PtxParseError;
    pub use crate::base::fix::{Applicability, Fix, Replacement};
    pub use crate::base::line_index::LineIndex;
    pub use crate::base::source_line::SourceLine;
    pub use crate::base::span::{Span, Spanned};
    pub use crate::base::suggest::{listed, nearest, printable, quoted};
}

#[cfg(feature = "analysis")]
#[doc(no_inline)]
pub use analysis::FunctionInfo;
pub use base::limits;
#[cfg(feature = "edit")]
#[doc(no_inline)]
pub use edit::{Document, EditError, Editor};
#[cfg(feature = "render")]
#[doc(no_inline)]
pub use render::{MessageFormat, Renderer};
#[cfg(feature = "analysis")]
#[doc(no_inline)]
pub use symbols::{Node, Symbol, SymbolId, SymbolKind, SymbolTable};
pub use tree::visit;
#[doc(no_inline)]
pub use {
    diagnostics::{Code, Diagnostic, PtxParseError, Severity, Span, Spanned},
    instruction::{
        Direction, Flow, InstructionSet, InstructionView, MemoryAccess, OperandRef, Role,
        UntypedInstruction, Violation,
    },
    lex::Name,
    operand::{AddressOperand, Constant, GeneralOperand},
    tree::{
        Block, Function, Header, InstructionStatement, Item, Label, ListedName, Module, Signature,
        Statement, VariableDeclaration,
    },
    vocabulary::{MemorySpace, ScalarType, SpecialRegister, StateSpace, TypeKind, Version},
};
