//! Declarations of registers and variables.

use super::initializer::Initializer;
use crate::base::span::Span;
use crate::lex::name::Name;
use crate::vocabulary::types::{ScalarType, StateSpace};

/// `.visible .global .align 8 .u32 first = 1, second[4];`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VariableDeclaration {
    /// How other modules see the variables.
    pub linkage: Option<Linkage>,
    /// Where they live.
    pub space: StateSpace,
    /// The number in `.const[3]`.
    pub bank: Option<u8>,
    /// The contents of every `.attribute(…)`.
    pub attributes: Vec<Attribute>,
    /// The alignment in bytes: the largest, if several are written.
    pub alignment: Option<u32>,
    /// `.v2` or `.v4`.
    pub vector: Option<VectorSize>,
    /// The type of each element.
    pub type_: ScalarType,
    /// The variables, at least one.
    pub declarators: Vec<Declarator>,
    /// From the first word to the semicolon.
    pub span: Span,
}

impl VariableDeclaration {
    /// Declares one name or [`Declarator`].
    pub fn new(space: StateSpace, type_: ScalarType, declarator: impl Into<Declarator>) -> Self {
        Self {
            linkage: None,
            space,
            bank: None,
            attributes: Vec::new(),
            alignment: None,
            vector: None,
            type_,
            declarators: vec![declarator.into()],
            span: Span::default(),
        }
    }

    /// `.reg .type prefix<count>;`
    pub fn registers(type_: ScalarType, prefix: Name, count: u32) -> Self {
        let declarator = Declarator::new(prefix, Extent::Parameterised(count));
        Self::new(StateSpace::Reg, type_, declarator)
    }

    /// Returns the declaration with its linkage set.
    pub fn with_linkage(mut self, linkage: Linkage) -> Self {
        self.linkage = Some(linkage);
        self
    }

    /// Returns the declaration with its alignment set, in bytes.
    pub fn with_alignment(mut self, alignment: u32) -> Self {
        self.alignment = Some(alignment);
        self
    }

    /// Returns a declaration of other names with the same qualifiers.
    pub(crate) fn with_declarators(&self, declarators: Vec<Declarator>) -> Self {
        Self { attributes: self.attributes.clone(), declarators, ..*self }
    }
}

/// One name in a declaration, with what follows it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Declarator {
    /// The name. If it is parameterised, the part before the number.
    pub name: Name,
    /// Whether it is one variable, many, or an array.
    pub extent: Extent,
    /// The value after `=`.
    pub initializer: Option<Initializer>,
    /// From the name to the end of the initialiser.
    pub span: Span,
}

impl Declarator {
    /// A declarator with no initialiser.
    pub fn new(name: Name, extent: Extent) -> Self {
        Self { name, extent, initializer: None, span: Span::default() }
    }

    /// `name[length]`
    pub fn array(name: Name, length: u64) -> Self {
        Self::new(name, Extent::Array(vec![ArraySize::Fixed(length)]))
    }

    /// Returns the declarator with its initial value set.
    pub fn with_initializer(mut self, initializer: impl Into<Initializer>) -> Self {
        self.initializer = Some(initializer.into());
        self
    }
}

impl From<Name> for Declarator {
    fn from(name: Name) -> Self {
        Self::new(name, Extent::Single)
    }
}

/// What follows the name in a declarator.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extent {
    /// Nothing: one scalar or vector.
    Single,
    /// `<100>`: as many variables, numbered from 0.
    Parameterised(u32),
    /// `[4][8]`: an array, outermost dimension first. Only that one may be unsized.
    Array(Vec<ArraySize>),
}

/// One dimension of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArraySize {
    /// `[16]`. `ptxas` reads `[0]` as `[]`.
    Fixed(u64),
    /// `[]`: the initialiser, another module or the launch gives the size.
    Unsized,
}

/// A word in `.attribute(…)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attribute {
    /// `.managed`
    Managed,
    /// `.unified(upper, lower)`, with the halves of a 128-bit identifier.
    Unified(u64, u64),
    /// `.unified_func_stub`, which only a function has.
    UnifiedFuncStub,
}

keyword_enum! {
    /// How a name is shared between modules.
    pub enum Linkage ("a linking directive") {
        Extern = ".extern",
        Visible = ".visible",
        Weak = ".weak",
        Common = ".common",
    }
}

keyword_enum! {
    /// The length of a vector variable.
    pub enum VectorSize ("a vector size") {
        V2 = ".v2",
        V4 = ".v4",
    }
}

impl VectorSize {
    /// The number of elements.
    pub const fn lanes(self) -> u32 {
        match self {
            Self::V2 => 2,
            Self::V4 => 4,
        }
    }
}

spanned!(VariableDeclaration, Declarator);
