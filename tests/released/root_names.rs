//! Every name that the released crates export from their roots and their two small modules.

mod core {
    use ptx_core::limits::{
        MAX_DIAGNOSTICS, MAX_JSON_BYTES, MAX_LISTED_BYTES, MAX_NESTING, MAX_TEXT_BYTES,
    };
    use ptx_core::visit::{Visit, VisitMut, walk, walk_mut};
    use ptx_core::{
        AddressOperand, AddressSize, Alias, Anchor, Architecture, ArchitectureKind, ArrayElement,
        ArraySize, Attribute, BasedAddress, Block, BranchTargets, Call, CallPrototype, CallTargets,
        Code, CodeBlock, Constant, Data, DataWidth, DebugSymbol, Declaration, Declarator,
        DeclaredMemory, Demand, Diagnosed, Diagnostic, Dim3, Direction, Document, Dwarf, DwarfLine,
        EditError, Editor, Extent, ExtractError, FieldValue, File, Flow, Function,
        FunctionDirective, FunctionDirectiveKind, FunctionInfo, FunctionKind, Gate, GeneralOperand,
        Guard, Header, InfoError, Initializer, InitializerList, Inlining, InstructionSet,
        InstructionStatement, InstructionView, IntermediateSource, Item, JsonError, Label,
        Language, LaunchBounds, Linkage, ListedName, Loc, LocIntermediate, Masked, MaskedValue,
        MemoryAccess, MemorySpace, MessageFormat, Modifier, Module, ModuleInfo, Name, NamedOperand,
        Node, Note, Offset, OldName, OpaqueField, OpaqueMember, Operand, OperandMut, OperandRef,
        Parameter, ParameterInfo, Pointee, Pragma, Prototype, PtxParseError, PtxParser, PtxToken,
        PtxTokenKind, PtxTokenStream, PtxUnparser, Renderer, Requirements, Role, SamplerMode,
        ScalarType, Section, SectionEntry, SectionName, Selected, Severity, Signature,
        SourcePosition, SourceText, Span, Spanned, SpecialRegister, StateSpace, Statement,
        StringLiteral, Symbol, SymbolAddress, SymbolId, SymbolKind, SymbolTable, Target,
        TargetEntry, TargetOption, TracedInstruction, TypeKind, UntypedInstruction,
        VariableDeclaration, VectorSize, Version, Violation, limits, macro_support, visit,
    };
}

mod instructions {
    use ptx_instructions::{
        AddressOperand, AddressSize, Alias, Anchor, Architecture, ArchitectureKind, ArrayElement,
        ArraySize, Attribute, BasedAddress, Block, BranchTargets, Call, CallPrototype, CallTargets,
        Code, CodeBlock, Constant, Data, DataWidth, DebugSymbol, Declaration, Declarator,
        DeclaredMemory, Demand, Diagnosed, Diagnostic, Dim3, Direction, Document, Dwarf, DwarfLine,
        EditError, Editor, Extent, ExtractError, FieldValue, File, Flow, Function,
        FunctionDirective, FunctionDirectiveKind, FunctionInfo, FunctionKind, Gate, GeneralOperand,
        Guard, Header, InfoError, Initializer, InitializerList, Inlining, Instruction,
        InstructionSet, InstructionStatement, InstructionView, IntermediateSource, Item, JsonError,
        Label, Language, LaunchBounds, Linkage, ListedName, Loc, LocIntermediate, Masked,
        MaskedValue, MemoryAccess, MemorySpace, MessageFormat, Modifier, Module, ModuleInfo, Name,
        NamedOperand, Node, Note, Offset, OldName, OpaqueField, OpaqueMember, Operand, OperandMut,
        OperandRef, Parameter, ParameterInfo, Pointee, Pragma, Prototype, PtxParseError, PtxParser,
        PtxToken, PtxTokenKind, PtxTokenStream, PtxUnparser, Renderer, Requirements, Role,
        SamplerMode, ScalarType, Section, SectionEntry, SectionName, Selected, Severity, Signature,
        SourcePosition, SourceText, Span, Spanned, SpecialRegister, StateSpace, Statement,
        StringLiteral, Symbol, SymbolAddress, SymbolId, SymbolKind, SymbolTable, Target,
        TargetEntry, TargetOption, TracedInstruction, TypeKind, UntypedInstruction,
        VariableDeclaration, VectorSize, Version, Violation, isa, limits, macro_support, parse_ptx,
        ptx_instruction, ptx_instruction_set, visit,
    };
}

mod macros {
    use ptx_macros::{ptx_instruction, ptx_instruction_set};
}
