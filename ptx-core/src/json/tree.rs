//! The stored shapes of the module's nodes. Version 1 of the format must read for ever.

use super::formats::read_by;
use super::prelude::*;
use super::shapes::read_text;
use crate::tree::debug::{
    CodeBlock, DebugSymbol, File, Inlining, IntermediateSource, Loc, LocIntermediate,
    SourcePosition,
};
use crate::tree::flow::{BranchTargets, CallPrototype, CallTargets, ListedName};
use crate::tree::function::{
    Alias, Dim3, Function, FunctionDirective, FunctionDirectiveKind, FunctionKind, Language,
    Parameter, Pointee, Prototype, Signature,
};
use crate::tree::header::{AddressSize, Header, Target, TargetEntry, TargetOption};
use crate::tree::initializer::{
    FieldValue, Masked, MaskedValue, OpaqueField, OpaqueMember, SamplerMode, SymbolAddress,
};
use crate::tree::metadata::{MetadataNode, MetadataSection, MetadataValue};
use crate::tree::module::Item;
use crate::tree::section::{Data, DataWidth, Dwarf, DwarfLine, Section, SectionEntry};
use crate::tree::statement::{Guard, InstructionStatement, Label, Pragma, Statement};
use crate::tree::text::{SectionName, SourceText, StringLiteral};
use crate::tree::variable::{
    ArraySize, Attribute, Declarator, Extent, Linkage, VariableDeclaration, VectorSize,
};

__store_as_text! {
    DataWidth DebugSymbol FunctionKind Linkage OpaqueMember SamplerMode TargetEntry TargetOption
    VectorSize
}

records! {
    Header {
        version, targets: NonEmpty, address_size: Optional;
        version_span, address_size_span, span
    }
    Function<I> { signature, body, one_line: IfTrue; span }
    Signature {
        linkage: Optional, kind, attribute: Optional, returns, name, parameters, directives;
        name_span, parameters_span, span
    }
    Parameter {
        is_hidden as "hidden": IfTrue, space, alignment: Optional, vector: Optional,
        type_ as "type", pointee: Optional, pointee_alignment: Optional, name: Optional,
        array: Optional;
        span
    }
    Dim3 { x, y, z }
    Alias { alias, aliasee; span }

    InstructionStatement<I> { guard: Optional, instruction; span }
    Guard { predicate, negated }
    CallPrototype { label, returns, parameters, directives; span }
    CallTargets { label, targets: NonEmpty; span }
    BranchTargets { label, targets: NonEmpty; span }
    ListedName { name, count: Optional }

    VariableDeclaration {
        linkage: Optional, space, bank: Optional, attributes, alignment: Optional,
        vector: Optional, type_ as "type", declarators: NonEmpty;
        span
    }
    Declarator { name, extent, initializer: Optional; span }
    SymbolAddress { name, generic, offset: Decimal }
    Masked { byte, value }
    OpaqueField { member, value }

    File { index, path, timestamp: Optional<Decimal>, size: Optional<Decimal>; span }
    SourcePosition { file, line, column }
    Loc { position, inlining: Optional; span }
    Inlining { function_name, offset: Decimal, inlined_at }
    CodeBlock { ir_name, file, text; span }
    Section { name, entries: MergedRuns; first_negative, span }
    MetadataSection { domain: Optional, nodes; span }
    MetadataNode { index, name, values: NonEmpty; span }
}

wrappers! {
    Target { entries: NonEmpty }
    Prototype { signature }
    FunctionDirective { kind }
    Label { name }
    Pragma { strings: NonEmpty }
    LocIntermediate { position }
    IntermediateSource { blocks }
    Dwarf { line }
}

variants! {
    Item<I> {
        "function" => Function(node),
        "prototype" => Prototype(node),
        "variable" => Variable(node),
        "alias" => Alias(node),
        "pragma" => Pragma(node),
        "file" => File(node),
        "section" => Section(node),
        "dwarf" => Dwarf(node),
        "intermediate_source" => IntermediateSource(node),
        "metadata" => Metadata(node),
    }
    Statement<I> {
        "instruction" => Instruction(node),
        "label" => Label(node),
        "variable" => Variable(node),
        "loc" => Loc(node),
        "loc_intermediate" => LocIntermediate(node),
        "pragma" => Pragma(node),
        "target" => Target(node),
        "call_prototype" => CallPrototype(node),
        "call_targets" => CallTargets(node),
        "branch_targets" => BranchTargets(node),
        "prototype" => Prototype(node),
        "alias" => Alias(node),
        "block" => Block(node),
    }
    FunctionDirectiveKind {
        ".maxnreg" => MaxNReg(count),
        ".local_maxnreg" => LocalMaxNReg(count),
        ".maxntid" => MaxNTid(shape),
        ".reqntid" => ReqNTid(shape),
        ".minnctapersm" => MinNCtaPerSm(count),
        ".maxnctapersm" => MaxNCtaPerSm(count),
        ".minperctamemory" => MinPerCtaMemory(bytes),
        ".reqnctapercluster" => ReqNCtaPerCluster(shape),
        ".explicitcluster" => ExplicitCluster,
        ".maxclusterrank" => MaxClusterRank(count),
        ".blocksareclusters" => BlocksAreClusters,
        ".noreturn" => NoReturn,
        ".abi_preserve" => AbiPreserve(count),
        ".abi_preserve_control" => AbiPreserveControl(count),
        ".language" => Language(languages: NonEmpty),
        ".pragma" => Pragma(pragma),
    }
    Language {
        "name" => Name(name),
        "code" => Code(code),
    }
    Pointee {
        "generic" => Generic,
        "space" => Space(space),
        "const_bank" => ConstBank(bank),
        "opaque" => Opaque(type_),
    }
    Attribute {
        ".managed" => Managed,
        ".unified" => Unified(upper: Decimal, lower: Decimal),
        ".unified_func_stub" => UnifiedFuncStub,
    }
    Extent {
        "single" => Single,
        "parameterised" => Parameterised(count),
        "array" => Array(sizes: NonEmpty),
    }
    ArraySize {
        "fixed" => Fixed(length: Decimal),
        "unsized" => Unsized,
    }
    MaskedValue {
        "integer" => Integer(value: Decimal),
        "address" => Address(address),
    }
    FieldValue {
        "constant" => Constant(constant),
        "mode" => Mode(mode),
    }
    SectionEntry {
        "label" => Label(label),
        "data" => Data(data),
    }
    Data {
        ".b8" => B8(values: NonEmpty),
        ".b16" => B16(values: NonEmpty),
        ".b32" => B32(values: NonEmpty),
        ".b64" => B64(values: NonEmpty<Decimal>),
        "address" => Address { width, symbol, offset: Decimal },
        "difference" => Difference { width, end, start },
    }
    DwarfLine {
        "section" => Section { name, flags },
        "data" => Data(data),
    }
    MetadataValue {
        "text" => Text(text),
        "index" => Index(index),
    }
}

read_by! {
    /// The entries of a section. Adjacent numbers of one width are joined, as the parser joins them.
    MergedRuns(source) -> Vec<SectionEntry> {
        let mut entries = Vec::<SectionEntry>::deserialize(source)?;
        entries.dedup_by(|later, earlier| earlier.absorb(later));
        Ok(entries)
    }
}

store_contents!(StringLiteral SectionName SourceText);

impl Serialize for AddressSize {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.bits().serialize(out)
    }
}

impl<'de> Deserialize<'de> for AddressSize {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Self::from_bits(u32::deserialize(source)?)
            .ok_or_else(|| Error::custom("the address size must be 32 or 64"))
    }
}
