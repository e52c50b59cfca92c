//! The target, version and declarations that a module would give to a fragment.

use crate::base::span::Span;
use crate::lex::name::Name;
use crate::tree::header::AddressSize;
use crate::tree::variable::VariableDeclaration;
use crate::vocabulary::target::{Architecture, Version};
use crate::vocabulary::types::{ScalarType, StateSpace};

/// The target, version and names in scope for checking a [`Fragment`](super::Fragment).
///
/// By default there is no target, so that only what is wrong on every target is an error. The
/// version is the newest, addresses have 64 bits, and only special registers are in scope.
///
/// The fragment stands in a block of its own, so it may declare a name in scope again.
#[derive(Clone, Debug)]
#[must_use]
pub struct FragmentOptions {
    pub(super) target: Option<Architecture>,
    pub(super) version: Option<Version>,
    pub(super) address_size: AddressSize,
    pub(super) variables: Vec<VariableDeclaration>,
    pub(super) unknown_constants: Vec<Name>,
    pub(super) allows_undeclared_names: bool,
    pub(super) allows_unmatched_braces: bool,
}

impl Default for FragmentOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl FragmentOptions {
    /// Returns the default options.
    pub const fn new() -> Self {
        Self {
            target: None,
            version: None,
            address_size: AddressSize::Bits64,
            variables: Vec::new(),
            unknown_constants: Vec::new(),
            allows_undeclared_names: false,
            allows_unmatched_braces: false,
        }
    }

    /// Checks for `target`, as if a `.target` directive named it.
    pub fn with_target(mut self, target: Architecture) -> Self {
        self.target = Some(target);
        self
    }

    /// Checks for `version`, as if a `.version` directive named it.
    pub fn with_version(mut self, version: Version) -> Self {
        self.version = Some(version);
        self
    }

    /// Sets the width of addresses.
    pub fn with_address_size(mut self, address_size: AddressSize) -> Self {
        self.address_size = address_size;
        self
    }

    /// Brings registers of one type into scope.
    pub fn with_registers(
        mut self,
        type_: ScalarType,
        names: impl IntoIterator<Item = Name>,
    ) -> Self {
        let mut names = names.into_iter();
        if let Some(first) = names.next() {
            let mut registers = VariableDeclaration::new(StateSpace::Reg, type_, first);
            registers.declarators.extend(names.map(Into::into));
            self.variables.push(registers);
        }
        self
    }

    /// Brings the registers or variables of a declaration into scope. It is not itself checked.
    pub fn with_variable(mut self, mut variable: VariableDeclaration) -> Self {
        // Its spans are in another text, where no note can point.
        variable.span = Span::default();
        variable.declarators.iter_mut().for_each(|declarator| declarator.span = Span::default());
        self.variables.push(variable);
        self
    }

    /// Lets `name` stand for an integer constant of unknown value, wherever a number may stand.
    ///
    /// A rule that needs the value does not apply. One that asks for a register still does.
    pub fn with_unknown_constant(mut self, name: Name) -> Self {
        self.unknown_constants.push(name);
        self
    }

    /// Accepts names that are not in scope, as if each had a declaration that fits.
    pub fn allow_undeclared_names(mut self) -> Self {
        self.allows_undeclared_names = true;
        self
    }

    /// Lets the fragment close blocks that it did not open, and leave blocks open.
    pub fn allow_unmatched_braces(mut self) -> Self {
        self.allows_unmatched_braces = true;
        self
    }
}
