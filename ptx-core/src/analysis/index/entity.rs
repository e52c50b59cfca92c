//! The entries of a module's index.

use crate::base::span::Span;
use crate::lex::name::Name;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::symbol::SymbolId;
use crate::tree::function::Signature;
use crate::tree::storage::Storage;
use crate::tree::variable::{Declarator, Extent, Linkage, VariableDeclaration};
use crate::vocabulary::types::{ScalarType, StateSpace};

/// The position of an [`Entity`] in its index. Entities are numbered as they first appear.
pub(crate) type EntityId = u32;

/// A function, a variable, or something else through which one of those can need another.
pub(crate) struct Entity {
    pub kind: EntityKind,
    /// Whether it has a body, is an alias, or is a variable that is not `.extern`.
    pub is_defined: bool,
    /// Whether one of its declarations says `.extern`.
    pub is_extern: bool,
    /// The nodes that declare it, define it or make it an alias, in the order written.
    pub places: Vec<Place>,
    /// All that must stay in a module with it: what it names, declares or may call. Each once.
    pub names: Vec<EntityId>,
    /// What `ptxas` counts towards a kernel that runs or reads it. Each once.
    ///
    /// That leaves out prototypes, kernels, and functions in tables. An indirect call brings in
    /// every function whose address is taken, whatever its prototype or list says.
    pub uses: Vec<EntityId>,
    /// What its debug data or `.loc`s name. A label or a parameter stands for its function.
    pub debug_names: Vec<EntityId>,
    /// The calls in its body, in the order written.
    pub calls: Vec<Call>,
    /// For an alias, the function that it stands for.
    pub aliasee: Option<EntityId>,
    /// The first statement that calls it by name.
    pub first_call: Option<Span>,
    /// The first statement or declarator that takes the address of this function.
    pub first_address: Option<Span>,
}

pub(crate) enum EntityKind {
    /// With the signature of its definition, or else of its first prototype. A function that is
    /// called but never declared has an empty signature and no place.
    Function(Box<Signature>),
    /// Any variable outside a body, and one in a body that is neither `.reg` nor `.param`.
    Variable(Variable),
    /// What an indirect call may reach: a `.calltargets` list, or the functions that fit a prototype.
    Callees,
    /// A `.section` or a line of `@@DWARF`.
    DebugData,
}

/// A variable as it is defined, or else as it is first declared.
#[derive(Clone)]
pub(crate) struct Variable {
    pub name: Name,
    pub symbol: SymbolId,
    /// The declarator.
    pub span: Span,
    pub linkage: Option<Linkage>,
    pub space: StateSpace,
    pub bank: Option<u8>,
    pub type_: ScalarType,
    pub alignment: u32,
    /// `None` if another module or the launch gives the size. It saturates.
    pub bytes: Option<u64>,
    pub range: Option<RangePart>,
}

/// What an entity is of a declarator such as `table<4>`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RangePart {
    /// The declarator, with the size of all its members. No function uses this.
    Whole,
    /// A member that is named somewhere. Only those take room on a GPU.
    Member,
}

/// Where a node stands in its module.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub item: u32,
    /// The [index](StatementId::index) of the statement, if the node is in the item's body.
    pub statement: Option<u32>,
    /// For a variable, its position among the declarators.
    pub declarator: u32,
}

/// How a call names what it calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CallKind {
    /// By the name of the function.
    Direct,
    /// Through a pointer, with a `.calltargets` list or a table of all functions that it can point to.
    Listed,
    /// Through a pointer, with only a prototype.
    ///
    /// The callees are the functions whose address the module takes, and that have as many parameters
    /// and results. The pointer can also come from another module.
    Prototype,
    /// Through an instruction of unknown effect, which may call the functions or the prototype that it names.
    Assumed,
}

pub(crate) struct Call {
    pub statement: StatementId,
    pub kind: CallKind,
    /// The function, or the entity whose `names` hold the possible callees.
    pub target: EntityId,
}

impl Entity {
    pub(super) fn new(kind: EntityKind) -> Self {
        Self {
            kind,
            is_defined: false,
            is_extern: false,
            places: Vec::new(),
            names: Vec::new(),
            uses: Vec::new(),
            debug_names: Vec::new(),
            calls: Vec::new(),
            aliasee: None,
            first_call: None,
            first_address: None,
        }
    }

    pub fn signature(&self) -> Option<&Signature> {
        match &self.kind {
            EntityKind::Function(signature) => Some(signature),
            _ => None,
        }
    }

    pub fn variable(&self) -> Option<&Variable> {
        match &self.kind {
            EntityKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub fn name(&self) -> Option<&Name> {
        self.signature().map(|it| &it.name).or(self.variable().map(|it| &it.name))
    }

    pub fn is_kernel(&self) -> bool {
        self.signature().is_some_and(Signature::is_kernel)
    }

    /// Returns the first call in its body that goes through a pointer.
    pub fn first_indirect_call(&self) -> Option<&Call> {
        self.calls.iter().find(|call| matches!(call.kind, CallKind::Listed | CallKind::Prototype))
    }
}

impl Variable {
    /// Describes a whole declarator.
    pub(super) fn new(
        symbol: SymbolId,
        declaration: &VariableDeclaration,
        declarator: &Declarator,
    ) -> Self {
        Self {
            name: declarator.name.clone(),
            symbol,
            span: declarator.span,
            linkage: declaration.linkage,
            space: declaration.space,
            bank: declaration.bank,
            type_: declaration.type_,
            alignment: Storage::of_variable(declaration, declarator).aligned_to(),
            bytes: Self::bytes_of(declaration, declarator),
            range: matches!(declarator.extent, Extent::Parameterised(_))
                .then_some(RangePart::Whole),
        }
    }

    /// Returns the size of a whole declarator, unless another module or the launch gives it.
    pub fn bytes_of(declaration: &VariableDeclaration, declarator: &Declarator) -> Option<u64> {
        let count = match declarator.extent {
            _ if Storage::of_variable(declaration, declarator).is_opaque() => 0,
            Extent::Parameterised(count) => count.into(),
            _ => 1,
        };
        Some(Storage::defined_bytes(declaration, declarator)?.saturating_mul(count))
    }

    /// Returns whether this is a `.shared` array whose size the launch gives.
    pub fn is_dynamic_shared(&self) -> bool {
        self.space == StateSpace::Shared && self.bytes.is_none()
    }

    /// Returns a key that orders variables as `ptxas` places them: those with linkage first.
    pub fn layout_key(&self) -> (bool, SymbolId) {
        (self.linkage.is_none(), self.symbol)
    }
}
