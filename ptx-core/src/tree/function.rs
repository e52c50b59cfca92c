//! Kernels and functions.

use super::statement::{Block, Pragma, Statement};
use super::text::StringLiteral;
use super::variable::{ArraySize, Attribute, Linkage, VectorSize};
use crate::base::span::Span;
use crate::lex::name::Name;
use crate::vocabulary::types::{ScalarType, StateSpace};

/// A kernel or a function, with its body.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Function<I> {
    /// Everything before the body.
    pub signature: Signature,
    /// The statements.
    pub body: Block<I>,
    pub(crate) one_line: OneLine,
    /// From the first word to the closing brace.
    pub span: Span,
}

/// Whether a body with a `.loc` was written on one line, and so prints on one.
///
/// `ptxas` applies a `.loc` to whole lines of PTX, so line breaks would change the line table. Like
/// all layout, this takes no part in equality.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct OneLine(pub(crate) bool);

impl From<bool> for OneLine {
    fn from(is_on: bool) -> Self {
        Self(is_on)
    }
}

impl From<OneLine> for bool {
    fn from(one_line: OneLine) -> Self {
        one_line.0
    }
}

impl PartialEq for OneLine {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::hash::Hash for OneLine {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl<I> Function<I> {
    /// A kernel or function with an empty body.
    pub fn new(signature: Signature) -> Self {
        Self { signature, body: Block::new(), one_line: OneLine(false), span: Span::default() }
    }

    /// The name.
    pub fn name(&self) -> &Name {
        &self.signature.name
    }

    /// Whether it is an `.entry`.
    pub fn is_kernel(&self) -> bool {
        self.signature.is_kernel()
    }

    /// Appends an instruction or another statement to the body.
    pub fn push(&mut self, statement: impl Into<Statement<I>>) {
        self.body.push(statement);
    }
}

/// A kernel or function that is declared here, and defined later or elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Prototype {
    /// What is declared.
    pub signature: Signature,
    /// From the first word to the semicolon, which a `.func` need not have.
    pub span: Span,
}

impl Prototype {
    /// Declares `signature`.
    pub fn new(signature: Signature) -> Self {
        Self { signature, span: Span::default() }
    }
}

keyword_enum! {
    /// Whether code is launched as a kernel or called as a function.
    pub enum FunctionKind ("`.entry` or `.func`") {
        Entry = ".entry",
        Func = ".func",
    }
}

/// All that is written before the body of a kernel or function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Signature {
    /// How other modules see it.
    pub linkage: Option<Linkage>,
    /// Kernel or function.
    pub kind: FunctionKind,
    /// The `.attribute(…)` of a function.
    pub attribute: Option<Attribute>,
    /// The results of a function.
    pub returns: Vec<Parameter>,
    /// The name.
    pub name: Name,
    /// The parameters. An absent list is the same as an empty one.
    pub parameters: Vec<Parameter>,
    /// The directives after the parameters.
    pub directives: Vec<FunctionDirective>,
    /// The name alone.
    pub name_span: Span,
    /// The parameter list with its parentheses. Without a list, the empty span after the name.
    pub parameters_span: Span,
    /// From the first word to the last directive.
    pub span: Span,
}

impl Signature {
    /// `.visible .entry name(parameters)`
    pub fn kernel(name: Name, parameters: impl IntoIterator<Item = Parameter>) -> Self {
        Self {
            linkage: Some(Linkage::Visible),
            kind: FunctionKind::Entry,
            ..Self::function([], name, parameters)
        }
    }

    /// `.func (returns) name(parameters)`
    pub fn function(
        returns: impl IntoIterator<Item = Parameter>,
        name: Name,
        parameters: impl IntoIterator<Item = Parameter>,
    ) -> Self {
        Self {
            linkage: None,
            kind: FunctionKind::Func,
            attribute: None,
            returns: returns.into_iter().collect(),
            name,
            parameters: parameters.into_iter().collect(),
            directives: Vec::new(),
            name_span: Span::default(),
            parameters_span: Span::default(),
            span: Span::default(),
        }
    }

    /// Returns the signature with its linkage set.
    pub fn with_linkage(mut self, linkage: Linkage) -> Self {
        self.linkage = Some(linkage);
        self
    }

    /// Returns the signature with a directive added, such as `.maxntid`.
    pub fn with_directive(mut self, directive: impl Into<FunctionDirective>) -> Self {
        self.directives.push(directive.into());
        self
    }

    /// Whether it is an `.entry`.
    pub fn is_kernel(&self) -> bool {
        self.kind == FunctionKind::Entry
    }
}

/// A parameter or result: `.param .u64 .ptr .global .align 16 input`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Parameter {
    /// Whether it is marked `.hidden`, as Triton marks a kernel's tensor maps.
    pub is_hidden: bool,
    /// `.param` or `.reg`.
    pub space: StateSpace,
    /// The parameter's own alignment in bytes, written before the type.
    pub alignment: Option<u32>,
    /// `.v2` or `.v4`.
    pub vector: Option<VectorSize>,
    /// The type of each element.
    pub type_: ScalarType,
    /// What it points to, if it is marked `.ptr`.
    pub pointee: Option<Pointee>,
    /// The alignment of what it points to, written after the type. It moves no parameter.
    pub pointee_alignment: Option<u32>,
    /// The name, or nothing for `_`.
    pub name: Option<Name>,
    /// The size, if it is an array.
    pub array: Option<ArraySize>,
    /// The whole parameter, without a comma.
    pub span: Span,
}

impl Parameter {
    /// A scalar in the `.param` space.
    pub fn new(type_: ScalarType, name: Name) -> Self {
        Self { name: Some(name), ..Self::unnamed(type_) }
    }

    /// A scalar in the `.param` space that is called `_`, as in a `.callprototype`.
    pub fn unnamed(type_: ScalarType) -> Self {
        Self {
            is_hidden: false,
            space: StateSpace::Param,
            alignment: None,
            vector: None,
            type_,
            pointee: None,
            pointee_alignment: None,
            name: None,
            array: None,
            span: Span::default(),
        }
    }
}

/// What a parameter marked `.ptr` points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pointee {
    /// `.ptr` alone: memory at a generic address.
    Generic,
    /// `.ptr .global`
    Space(StateSpace),
    /// `.ptr .const[2]`
    ConstBank(u8),
    /// `.ptr .texref`
    Opaque(ScalarType),
}

/// A directive between the parameters and the body.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FunctionDirective {
    /// Which it is, with its values.
    pub kind: FunctionDirectiveKind,
    /// The whole directive.
    pub span: Span,
}

impl FunctionDirective {
    /// Whether it is part of how a function is called, and so stands in prototypes too.
    pub(crate) fn is_calling_convention(&self) -> bool {
        use FunctionDirectiveKind::{AbiPreserve, AbiPreserveControl, NoReturn};
        matches!(self.kind, NoReturn | AbiPreserve(_) | AbiPreserveControl(_))
    }
}

impl From<FunctionDirectiveKind> for FunctionDirective {
    fn from(kind: FunctionDirectiveKind) -> Self {
        Self { kind, span: Span::default() }
    }
}

macro_rules! function_directives {
    ($($(#[$meta:meta])* $variant:ident $(($value:ty))? = $spelling:literal,)+) => {
        /// What a [`FunctionDirective`] says.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FunctionDirectiveKind {
            $(
                #[doc = concat!("`", $spelling, "`:")]
                $(#[$meta])*
                $variant $(($value))?,
            )+
        }

        impl FunctionDirectiveKind {
            pub(crate) const KEYWORDS: &[&str] = &[$($spelling),+];

            /// The directive's first word, such as `.maxntid`.
            pub const fn keyword(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $spelling,)+
                }
            }
        }
    };
}

function_directives! {
    /// the most registers that a thread may use.
    MaxNReg(u32) = ".maxnreg",
    /// the most registers that this function may use.
    LocalMaxNReg(u32) = ".local_maxnreg",
    /// the largest block that the kernel is launched with.
    MaxNTid(Dim3) = ".maxntid",
    /// the only block shape that the kernel is launched with.
    ReqNTid(Dim3) = ".reqntid",
    /// how many blocks should fit on one multiprocessor.
    MinNCtaPerSm(u32) = ".minnctapersm",
    /// the older name of `.minnctapersm`.
    MaxNCtaPerSm(u32) = ".maxnctapersm",
    /// the least memory for each block, in bytes.
    MinPerCtaMemory(u32) = ".minperctamemory",
    /// the shape of a cluster, in blocks.
    ReqNCtaPerCluster(Dim3) = ".reqnctapercluster",
    /// the launch must give a cluster shape.
    ExplicitCluster = ".explicitcluster",
    /// the most blocks in a cluster.
    MaxClusterRank(u32) = ".maxclusterrank",
    /// the launch counts clusters, not blocks.
    BlocksAreClusters = ".blocksareclusters",
    /// the function never returns.
    NoReturn = ".noreturn",
    /// how many data registers a call preserves.
    AbiPreserve(u32) = ".abi_preserve",
    /// how many control registers a call preserves.
    AbiPreserveControl(u32) = ".abi_preserve_control",
    /// the languages that the code was compiled from, at least one.
    Language(Vec<Language>) = ".language",
    /// a hint for the whole kernel.
    Pragma(Pragma) = ".pragma",
}

/// The shape of a block or a cluster. A size that is not written is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dim3 {
    /// The first size.
    pub x: u32,
    /// The second size.
    pub y: u32,
    /// The third size.
    pub z: u32,
}

impl Dim3 {
    /// The shape `x, y, z`.
    pub const fn new(x: u32, y: u32, z: u32) -> Self {
        Self { x, y, z }
    }
}

/// One entry of a `.language` directive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// `"cuda c++"`
    Name(StringLiteral),
    /// `3`
    Code(u32),
}

/// `.alias alias, aliasee;`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Alias {
    /// The function that is only declared.
    pub alias: Name,
    /// The function that it stands for.
    pub aliasee: Name,
    /// The whole directive.
    pub span: Span,
}

impl Alias {
    /// Makes `alias` another name of `aliasee`.
    pub fn new(alias: Name, aliasee: Name) -> Self {
        Self { alias, aliasee, span: Span::default() }
    }
}

spanned!(Function<I>, Prototype, Signature, Parameter, FunctionDirective, Alias);
