//! Writing the module language as canonical text.

mod debug;
mod function;
mod metadata;
mod module;
mod variable;

use crate::instruction::set::InstructionSet;
use crate::lex::traits::Print;
use crate::tree::debug::{
    CodeBlock, DebugSymbol, File, Inlining, IntermediateSource, Loc, LocIntermediate,
    SourcePosition,
};
use crate::tree::flow::{BranchTargets, CallPrototype, CallTargets, ListedName};
use crate::tree::function::{
    Alias, Dim3, Function, FunctionDirective, Language, Parameter, Prototype, Signature,
};
use crate::tree::header::{AddressSize, Header, Target, TargetEntry};
use crate::tree::initializer::{Initializer, Masked, OpaqueField, SymbolAddress};
use crate::tree::initializer_list::InitializerList;
use crate::tree::metadata::{MetadataNode, MetadataSection, MetadataValue};
use crate::tree::module::{Item, Module};
use crate::tree::section::{Data, Dwarf, DwarfLine, Section, SectionEntry};
use crate::tree::statement::{Block, Guard, InstructionStatement, Label, Pragma, Statement};
use crate::tree::text::{SectionName, SourceText, StringLiteral};
use crate::tree::variable::{ArraySize, Attribute, Declarator, Extent, VariableDeclaration};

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
    Module<I: InstructionSet>,
    Item<I: InstructionSet>,
    Function<I: InstructionSet>,
    Block<I: InstructionSet>,
    Statement<I: InstructionSet>,
    InstructionStatement<I: InstructionSet>,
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
    MetadataNode,
    MetadataSection,
    MetadataValue,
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
