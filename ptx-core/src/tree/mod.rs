//! The tree of a module: everything around the instructions.

/// Implements `Spanned` for nodes that have a `span` field.
macro_rules! spanned {
    ($($node:ident $(<$set:ident>)?),+ $(,)?) => {$(
        impl$(<$set>)? $crate::Spanned for $node$(<$set>)? {
            #[inline]
            fn span(&self) -> $crate::Span {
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

        impl<I> $crate::Spanned for $wrapper<I> {
            #[inline]
            fn span(&self) -> $crate::Span {
                match self {
                    $(Self::$variant(node) => node.span,)+
                }
            }
        }
    };
}

mod debug;
mod flow;
mod function;
mod header;
mod initializer;
mod initializer_list;
mod iterate;
mod module;
mod section;
mod statement;
mod text;
mod variable;

pub use debug::{
    CodeBlock, DebugSymbol, File, Inlining, IntermediateSource, Loc, LocIntermediate,
    SourcePosition,
};
pub use flow::{BranchTargets, CallPrototype, CallTargets, ListedName};
pub(crate) use function::OneLine;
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
pub(crate) use initializer_list::{ListBuilder, Piece};
pub use iterate::TracedInstruction;
pub use module::{Item, Module};
pub use section::{Data, DataWidth, Dwarf, DwarfLine, Section, SectionEntry};
pub use statement::{Block, Guard, InstructionStatement, Label, Pragma, Statement};
pub use text::{SectionName, SourceText, StringLiteral};
pub use variable::{
    ArraySize, Attribute, Declarator, Extent, Linkage, VariableDeclaration, VectorSize,
};
