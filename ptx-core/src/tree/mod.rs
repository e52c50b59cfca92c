//! Walk, match on and build the nodes of a module.
//!
//! A [`Module`] is a [`Header`] and [`Item`]s, a [`Function`] has a [`Block`] of [`Statement`]s,
//! and all are plain owned values with public fields. They are generic over the instruction set.
//! [`visit`] has a visitor for them.
//!
//! ```
//! use ptx_core::UntypedInstruction;
//! use ptx_core::tree::{Module, Statement};
//!
//! let text = ".version 8.0 .target sm_80 .entry k() { again: bra again; }";
//! let module: Module<UntypedInstruction> = text.parse()?;
//! let kernel = module.function("k").unwrap();
//! assert!(matches!(kernel.body.statements[0], Statement::Label(_)));
//! # Ok::<(), ptx_core::PtxParseError>(())
//! ```

/// Implements `Spanned` for nodes that have a `span` field.
macro_rules! spanned {
    ($($node:ident $(<$set:ident>)?),+ $(,)?) => {$(
        impl$(<$set>)? $crate::base::span::Spanned for $node$(<$set>)? {
            #[inline]
            fn span(&self) -> $crate::base::span::Span {
                self.span
            }
        }
    )+};
}

/// Implements `From` for each node, and `Spanned`, on an enum whose variants each wrap one node.
macro_rules! wraps_nodes {
    ($wrapper:ident { $($variant:ident($node:ty),)+ }) => {
        $(impl<I> From<$node> for $wrapper<I> {
            #[inline]
            fn from(node: $node) -> Self {
                Self::$variant(node.into())
            }
        })+

        impl<I> $crate::base::span::Spanned for $wrapper<I> {
            #[inline]
            fn span(&self) -> $crate::base::span::Span {
                match self {
                    $(Self::$variant(node) => node.span,)+
                }
            }
        }
    };
}

pub(crate) mod debug;
pub(crate) mod flow;
pub(crate) mod function;
pub(crate) mod header;
pub(crate) mod initializer;
pub(crate) mod initializer_list;
pub(crate) mod iterate;
pub(crate) mod metadata;
pub(crate) mod module;
pub(crate) mod parts;
pub(crate) mod section;
pub(crate) mod statement;
pub(crate) mod storage;
pub(crate) mod text;
pub(crate) mod traversal;
pub(crate) mod variable;
pub mod visit;

pub use debug::{
    CodeBlock, DebugSymbol, File, Inlining, IntermediateSource, Loc, LocIntermediate,
    SourcePosition,
};
pub use flow::{BranchTargets, CallPrototype, CallTargets, ListedName};
pub use function::{
    Alias, Dim3, Function, FunctionDirective, FunctionDirectiveKind, FunctionKind, Language,
    Parameter, Pointee, Prototype, Signature,
};
pub use header::{AddressSize, Header, Target, TargetEntry, TargetOption};
pub use initializer::{
    FieldValue, Initializer, Masked, MaskedValue, OpaqueField, OpaqueMember, SamplerMode,
    SymbolAddress,
};
pub use initializer_list::InitializerList;
pub use iterate::TracedInstruction;
pub use metadata::{MetadataNode, MetadataSection, MetadataValue};
pub use module::{Item, Module};
pub use section::{Data, DataWidth, Dwarf, DwarfLine, Section, SectionEntry};
pub use statement::{Block, Guard, InstructionStatement, Label, Pragma, Statement};
pub use text::{SectionName, SourceText, StringLiteral};
pub use variable::{
    ArraySize, Attribute, Declarator, Extent, Linkage, VariableDeclaration, VectorSize,
};
