//! Dropping debug data.

use foldhash::HashSet;

use crate::tree::function::OneLine;
use crate::tree::header::{Target, TargetEntry, TargetOption};
use crate::tree::module::{Item, Module};
use crate::tree::statement::{Block, Statement};

impl<I> Module<I> {
    /// Drops `.loc`, `.file`, the debug sections, embedded source and the target's `debug` option.
    ///
    /// Without that option, `ptxas` optimises the module.
    pub fn strip_debug(&mut self) {
        remove_debug_option(self);
        self.items.retain(|item| {
            !matches!(
                item,
                Item::File(_) | Item::Section(_) | Item::Dwarf(_) | Item::IntermediateSource(_)
            )
        });
        for function in self.functions_mut() {
            function.one_line = OneLine(false);
            retain_statements(&mut function.body, &mut |statement| {
                !matches!(statement, Statement::Loc(_) | Statement::LocIntermediate(_))
            });
        }
    }
}

/// Keeps the statements, at any depth, for which `keep` holds. It is not asked about blocks.
pub(super) fn retain_statements<I>(
    block: &mut Block<I>,
    keep: &mut impl FnMut(&mut Statement<I>) -> bool,
) {
    block.statements.retain_mut(|statement| match statement {
        Statement::Block(inner) => {
            retain_statements(inner, keep);
            true
        }
        other => keep(other),
    });
}

/// Removes `debug` from every `.target`, and each directive that had nothing else.
pub(super) fn remove_debug_option<I>(module: &mut Module<I>) {
    let is_still_needed = |target: &mut Target| {
        target.entries.retain(|entry| *entry != TargetEntry::Option(TargetOption::Debug));
        !target.entries.is_empty()
    };
    module.header.targets.retain_mut(is_still_needed);
    for function in module.functions_mut() {
        retain_statements(&mut function.body, &mut |statement| match statement {
            Statement::Target(target) => is_still_needed(target),
            _ => true,
        });
    }
}

/// Drops each `inlined_at` that repeats no earlier `.loc`, since its function was left out.
pub(super) fn forget_missing_call_sites<I>(module: &mut Module<I>) {
    let mut positions = HashSet::default();
    for statement in module.functions_mut().flat_map(|function| function.body.flattened_mut()) {
        if let Statement::Loc(loc) = statement {
            loc.inlining.take_if(|inlining| !positions.contains(&inlining.inlined_at));
            positions.insert(loc.position);
        }
    }
}
