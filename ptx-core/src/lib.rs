//! Everything about NVIDIA PTX that knows no particular instruction.
//!
//! Most programs want the `ptx-instructions` crate, which re-exports this one and adds the
//! instructions.

#[macro_use]
mod keyword;
#[macro_use]
mod syntax;

mod check;
mod constant;
mod diagnostic;
mod document;
mod error;
mod extract;
mod instruction;
pub mod limits;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod macro_support;
mod name;
mod operand;
mod parse;
mod print;
mod reflect;
mod releases;
mod render;
mod span;
mod special_register;
mod stored;
mod stream;
mod suggest;
mod symbols;
mod target;
mod token;
mod tree;
mod types;
pub mod visit;

pub use check::{Demand, Diagnosed, Requirements};
pub use constant::Constant;
pub use diagnostic::{Code, Diagnostic, Note, Severity};
pub use document::{Anchor, Document, EditError, Editor, OldName};
pub use error::PtxParseError;
pub use extract::ExtractError;
pub use instruction::{
    Call, Direction, Flow, InstructionSet, InstructionView, MemoryAccess, MemorySpace,
    NamedOperand, OperandMut, OperandRef, Role, UntypedInstruction, Violation,
};
pub use name::{Modifier, Name};
pub use operand::{
    AddressOperand, ArrayElement, BasedAddress, GeneralOperand, Offset, Operand, Selected,
};
pub use reflect::{
    DeclaredMemory, FunctionInfo, InfoError, LaunchBounds, ModuleInfo, ParameterInfo,
};
pub use render::{MessageFormat, Renderer};
pub use span::{Span, Spanned};
pub use special_register::SpecialRegister;
pub use stored::JsonError;
pub use stream::PtxTokenStream;
pub use symbols::{Declaration, Node, Symbol, SymbolId, SymbolKind, SymbolTable};
pub use syntax::{PtxParser, PtxUnparser};
pub use target::{Architecture, ArchitectureKind, Gate, Version};
pub use token::{PtxToken, PtxTokenKind};
pub use tree::*;
pub use types::{ScalarType, StateSpace, TypeKind};
