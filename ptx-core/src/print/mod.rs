//! Writing the module language as canonical text.

mod debug;
mod function;
mod module;
mod variable;

use crate::syntax::Print;
use crate::*;

/// Prints each part in turn.
macro_rules! put {
    ($out:ident: $($part:expr),+) => {{ $($part.print($out);)+ }};
}
use put;

impl Print for str {
    #[inline]
    fn print(&self, out: &mut String) {
        out.push_str(self);
    }
}

/// Prints `part` between two fixed pieces of text, if it is there.
fn print_around<T: Print>(before: &str, part: Option<&T>, after: &str, out: &mut String) {
    if let Some(part) = part {
        put!(out: before, part, after);
    }
}

syntax_node!(
    Module<I>,
    Item<I>,
    Function<I>,
    Block<I>,
    Statement<I>,
    InstructionStatement<I>,
    AddressSize,
    Alias,
    ArraySize,
    Attribute,
    BranchTargets,
    CallPrototype,
    CallTargets,
    CodeBlock,
    Data,
    DebugSymbol,
    Declarator,
    Dim3,
    Dwarf,
    DwarfLine,
    Extent,
    File,
    FunctionDirective,
    Guard,
    Header,
    Initializer,
    InitializerList,
    Inlining,
    IntermediateSource,
    Label,
    Language,
    ListedName,
    Loc,
    LocIntermediate,
    Masked,
    OpaqueField,
    Parameter,
    Pragma,
    Prototype,
    Section,
    SectionEntry,
    SectionName,
    Signature,
    SourcePosition,
    SourceText,
    StringLiteral,
    SymbolAddress,
    Target,
    TargetEntry,
    VariableDeclaration,
);
