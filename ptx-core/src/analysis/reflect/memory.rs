//! Adding up declared variables.

use serde::Serialize;

use super::{InfoError, bounded};
use crate::tree::initializer::Initializer;
use crate::tree::storage::Storage;
use crate::tree::variable::{Declarator, Extent, VariableDeclaration};
use crate::vocabulary::types::StateSpace;

/// The bytes of variables in each state space.
///
/// These are the sizes declared. `ptxas` adds padding and spills, and drops some of what is unused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DeclaredMemory {
    /// In `.shared`.
    pub shared: u64,
    /// In `.local`.
    pub local: u64,
    /// In `.const`.
    pub constant: u64,
    /// In `.global`.
    pub global: u64,
    /// Whether there is a `.shared` array whose size the launch gives.
    pub dynamic_shared: bool,
}

/// One declarator and its size.
#[derive(Clone, Copy)]
pub(crate) struct Variable<'a> {
    space: StateSpace,
    declarator: &'a Declarator,
    /// It saturates, and is nothing if another module or the launch gives the size.
    pub bytes: Option<u64>,
}

impl<'a> Variable<'a> {
    pub fn new(declaration: &VariableDeclaration, declarator: &'a Declarator) -> Self {
        let mut storage = Storage::of_variable(declaration, declarator);
        let count = match (&declarator.extent, &declarator.initializer) {
            _ if storage.is_opaque() => 0,
            (Extent::Parameterised(count), _) => u64::from(*count),
            (_, Some(Initializer::List(list))) if storage.is_unsized() => {
                storage.dimensions = &storage.dimensions[1..];
                list.len() as u64
            }
            _ => 1,
        };
        let bytes = storage.bytes().map(|bytes| bytes.saturating_mul(count));
        Self { space: declaration.space, declarator, bytes }
    }
}

impl DeclaredMemory {
    pub(super) fn add(&mut self, variable: Variable<'_>) -> Result<(), InfoError> {
        let total = match variable.space {
            StateSpace::Shared => &mut self.shared,
            StateSpace::Local => &mut self.local,
            StateSpace::Const => &mut self.constant,
            StateSpace::Global => &mut self.global,
            _ => return Ok(()),
        };
        let Declarator { name, span, .. } = variable.declarator;
        let sum = total.saturating_add(variable.bytes.unwrap_or(0));
        *total = bounded(sum, name.as_str(), *span)?;
        self.dynamic_shared |= variable.space == StateSpace::Shared && variable.bytes.is_none();
        Ok(())
    }
}
