//! What a name refers to.

use ptx_grammar::collect::CollectVec;

use crate::base::span::Span;
use crate::lex::name::Name;
use crate::tree::flow::{BranchTargets, CallPrototype, CallTargets};
use crate::tree::function::{Parameter, Signature};
use crate::tree::statement::Label;
use crate::tree::variable::{Declarator, Extent, VariableDeclaration, VectorSize};
use crate::vocabulary::special_register::SpecialRegister;
use crate::vocabulary::types::{ScalarType, StateSpace};

/// The identity of a symbol: equal for all uses of one register, variable, label or function.
///
/// A prototype and its definition have one identity, as have an `.extern` variable and its
/// definition. Every walk of the same module gives the same identities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId {
    pub(super) declaration: u32,
    pub(super) number: u32,
}

impl SymbolId {
    /// Returns the identity of `%r0` for every name of `%r<100>`, and any other identity unchanged.
    pub const fn group(self) -> Self {
        Self { number: 0, ..self }
    }
}

/// The sort of thing that a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A register or variable from a declaration, such as a `.param` that holds a call's argument.
    Variable,
    /// A parameter of the current kernel.
    KernelParameter,
    /// A parameter of the current function.
    FunctionParameter,
    /// A result of the current function.
    ReturnParameter,
    /// A predefined register.
    SpecialRegister,
    /// A place in a body.
    Label,
    /// An `.entry`.
    Kernel,
    /// A `.func`.
    Function,
    /// The label of a `.callprototype`.
    CallPrototype,
    /// The label of a `.calltargets` list.
    CallTargets,
    /// The label of a `.branchtargets` list.
    BranchTargets,
}

/// The node that declares a symbol.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Declaration<'a> {
    /// A declaration, and the symbol's part of it.
    Variable(&'a VariableDeclaration, &'a Declarator),
    /// A parameter or result.
    Parameter(&'a Parameter),
    /// No node: the register is predefined.
    SpecialRegister(SpecialRegister),
    /// A label.
    Label(&'a Label),
    /// The first prototype or definition of a kernel or function.
    Function(&'a Signature),
    /// A `.callprototype`.
    CallPrototype(&'a CallPrototype),
    /// A `.calltargets` list.
    CallTargets(&'a CallTargets),
    /// A `.branchtargets` list.
    BranchTargets(&'a BranchTargets),
}

/// A register, variable, parameter, label, function or list of targets.
#[derive(Clone, Copy, Debug)]
pub struct Symbol<'a> {
    pub(super) id: SymbolId,
    declaration: Declaration<'a>,
    kind: SymbolKind,
    space: Option<StateSpace>,
    type_: Option<ScalarType>,
    vector: Option<VectorSize>,
    is_array: bool,
}

impl<'a> Symbol<'a> {
    /// A symbol that the table has yet to give its identity.
    pub(super) fn new(kind: SymbolKind, declaration: Declaration<'a>) -> Self {
        let (space, type_, vector, is_array) = match declaration {
            Declaration::Variable(variable, declarator) => (
                Some(variable.space),
                Some(variable.type_),
                variable.vector,
                matches!(declarator.extent, Extent::Array(_)),
            ),
            Declaration::Parameter(parameter) => (
                Some(parameter.space),
                Some(parameter.type_),
                parameter.vector,
                parameter.array.is_some(),
            ),
            Declaration::SpecialRegister(register) => (
                Some(StateSpace::Sreg),
                Some(register.scalar_type()),
                (register.components() > 1).then_some(VectorSize::V4),
                false,
            ),
            _ => (None, None, None, false),
        };
        Self {
            id: SymbolId { declaration: 0, number: 0 },
            declaration,
            kind,
            space,
            type_,
            vector,
            is_array,
        }
    }

    pub(super) fn special(name: &str) -> Option<Self> {
        let register = SpecialRegister::from_name(name)?;
        let declaration = Declaration::SpecialRegister(register);
        let mut symbol = Self::new(SymbolKind::SpecialRegister, declaration);
        symbol.id.declaration = u32::MAX - register as u32;
        Some(symbol)
    }

    /// The label with this index among those of all sections, which no table holds.
    pub(super) fn section_label(label: &'a Label, index: usize) -> Self {
        const FIRST: u32 = 1 << 31;
        let mut symbol = Self::new(SymbolKind::Label, Declaration::Label(label));
        symbol.id.declaration = FIRST | index as u32;
        symbol
    }

    /// The identity, which tells apart two symbols of one name.
    #[inline]
    pub fn id(&self) -> SymbolId {
        self.id
    }

    /// The sort of thing that it is.
    #[inline]
    pub fn kind(&self) -> SymbolKind {
        self.kind
    }

    /// The node that declares it.
    #[inline]
    pub fn declaration(&self) -> Declaration<'a> {
        self.declaration
    }

    /// The state space of a register, variable or parameter. That of a special register is `.sreg`.
    #[inline]
    pub fn space(&self) -> Option<StateSpace> {
        self.space
    }

    /// The type of a register, variable or parameter, or of each of its elements.
    #[inline]
    pub fn scalar_type(&self) -> Option<ScalarType> {
        self.type_
    }

    /// 2 or 4 for a vector, and 1 for anything else.
    #[inline]
    pub fn lanes(&self) -> u32 {
        self.vector.map_or(1, VectorSize::lanes)
    }

    /// Whether it is declared with `[…]`.
    #[inline]
    pub fn is_array(&self) -> bool {
        self.is_array
    }

    /// Whether it is in the `.reg` space.
    #[inline]
    pub fn is_register(&self) -> bool {
        self.space == Some(StateSpace::Reg)
    }

    /// The special register that it is, if any.
    #[inline]
    pub fn special_register(&self) -> Option<SpecialRegister> {
        match self.declaration {
            Declaration::SpecialRegister(register) => Some(register),
            _ => None,
        }
    }

    /// The 5 of `%r5`, if a parameterised name such as `%r<100>` declares it.
    pub fn number(&self) -> Option<u32> {
        self.count().map(|_| self.id.number)
    }

    /// The 100 of `%r<100>`.
    pub(crate) fn count(&self) -> Option<u32> {
        match self.declaration {
            Declaration::Variable(_, declarator) => match declarator.extent {
                Extent::Parameterised(count) => Some(count),
                _ => None,
            },
            _ => None,
        }
    }

    /// The name in the declaration, which for `%r5` from `%r<100>` is `%r`.
    pub fn declared_name(&self) -> &'a str {
        match self.declaration {
            Declaration::Variable(_, declarator) => declarator.name.as_str(),
            Declaration::Parameter(parameter) => parameter.name.as_ref().map_or("_", Name::as_str),
            Declaration::SpecialRegister(register) => register.as_str(),
            Declaration::Label(label) => label.name.as_str(),
            Declaration::Function(signature) => signature.name.as_str(),
            Declaration::CallPrototype(prototype) => prototype.label.as_str(),
            Declaration::CallTargets(list) => list.label.as_str(),
            Declaration::BranchTargets(list) => list.label.as_str(),
        }
    }

    /// The bytes of the [`declared_name`](Self::declared_name), which for most need no validating.
    #[inline]
    pub(super) fn declared_bytes(&self) -> &'a [u8] {
        match self.declaration {
            Declaration::Variable(_, declarator) => declarator.name.as_bytes(),
            Declaration::Label(label) => label.name.as_bytes(),
            _ => self.declared_name().as_bytes(),
        }
    }

    /// Where it is declared. The span is empty for a special register.
    pub fn span(&self) -> Span {
        match self.declaration {
            Declaration::Variable(_, declarator) => declarator.span,
            Declaration::Parameter(parameter) => parameter.span,
            Declaration::SpecialRegister(_) => Span::default(),
            Declaration::Label(label) => label.span,
            Declaration::Function(signature) => signature.name_span,
            Declaration::CallPrototype(prototype) => prototype.span,
            Declaration::CallTargets(list) => list.span,
            Declaration::BranchTargets(list) => list.span,
        }
    }

    /// What it is, for messages: "a `.b32` register".
    pub(crate) fn description(&self) -> String {
        let noun = match self.kind {
            SymbolKind::Label => return "a label".into(),
            SymbolKind::Kernel => return "a kernel".into(),
            SymbolKind::Function => return "a function".into(),
            SymbolKind::CallPrototype => return "a `.callprototype`".into(),
            SymbolKind::CallTargets => return "a `.calltargets` list".into(),
            SymbolKind::BranchTargets => return "a `.branchtargets` list".into(),
            SymbolKind::SpecialRegister => "special register",
            _ if self.is_register() => "register",
            _ if self.is_array => "array",
            SymbolKind::Variable => "variable",
            _ => "parameter",
        };
        let space = self.space.filter(|space| !matches!(space, StateSpace::Reg | StateSpace::Sreg));
        let words = [
            space.map(StateSpace::as_str),
            self.vector.map(VectorSize::as_str),
            self.type_.map(ScalarType::as_str),
        ];
        let words = words.into_iter().flatten().collect_vec();
        format!("a `{}` {noun}", words.join(" "))
    }
}
