//! A quick test, on the declarations alone, of whether the rules that follow calls could find anything.
//!
//! Those rules need the module's tree and its index, which cost more than the rest of a check.

use super::code::CodeFaults;
use super::{abi, linking, resources};
use crate::check::context::Context;
use crate::symbols::symbol::{Declaration, Symbol, SymbolId};
use crate::tree::storage::Storage;
use crate::tree::variable::{Extent, Linkage, VariableDeclaration};
use crate::vocabulary::types::StateSpace;

/// Upper bounds for what one kernel can use, with room for any padding. They saturate.
#[derive(Default)]
pub(crate) struct Totals {
    constants: u64,
    references: u64,
    /// The shared memory that is declared outside kernels.
    common_shared: u64,
    /// That which the current kernel declares, and the most that any kernel does.
    own_shared: u64,
    most_own_shared: u64,
    /// Whether a variable turns the calling convention off, or may be undefined.
    has_odd_variable: bool,
}

impl Totals {
    pub fn start_item(&mut self) {
        self.own_shared = 0;
    }

    pub(in crate::check) fn add(&mut self, context: &Context<'_>, variable: &VariableDeclaration) {
        if matches!(variable.space, StateSpace::Reg | StateSpace::Local | StateSpace::Param) {
            self.has_odd_variable |= context.function.is_none();
            return;
        }
        for declarator in &variable.declarators {
            let storage = Storage::of_variable(variable, declarator);
            let bytes = Storage::defined_bytes(variable, declarator);
            let room = bytes.unwrap_or(16).saturating_add(storage.aligned_to().into());
            self.has_odd_variable |= bytes.is_none()
                && variable.space != StateSpace::Shared
                && context.options.is_whole_program();
            let (total, each) = match variable.space {
                _ if storage.is_opaque() => (&mut self.references, 1),
                StateSpace::Const => (&mut self.constants, room),
                StateSpace::Shared if context.is_in_kernel() => (&mut self.own_shared, room),
                StateSpace::Shared => (&mut self.common_shared, room),
                _ => continue,
            };
            let count =
                if let Extent::Parameterised(count) = declarator.extent { count } else { 1 };
            *total = total.saturating_add(each.saturating_mul(count.into()));
        }
        self.most_own_shared = self.most_own_shared.max(self.own_shared);
    }
}

/// Returns false if those rules surely find nothing.
pub(in crate::check) fn may_not_load(
    context: &Context<'_>,
    code: &CodeFaults<'_>,
    totals: &Totals,
    is_defined: &dyn Fn(SymbolId) -> bool,
) -> bool {
    let is_odd_function = |symbol: Symbol<'_>| {
        let Declaration::Function(signature) = symbol.declaration() else { return false };
        let may_be_elsewhere = signature.linkage == Some(Linkage::Extern)
            && !context.options.is_whole_program()
            && signature.name != linking::DEVICE_SYNCHRONIZE;
        !(may_be_elsewhere || is_defined(symbol.id()))
            || signature.returns.len() > 1
            || abi::narrow_parameters(signature).next().is_some()
    };
    let first_uniform = code.uniform.first().map(|used| used.modifier);
    !code.faults.is_empty()
        || !code.spilling.is_empty()
        || code.uniform.iter().any(|used| Some(used.modifier) != first_uniform)
        || totals.has_odd_variable
        || totals.constants > resources::CONSTANT_BYTES
        || totals.references > resources::MOST_SURFACES.into()
        || totals.common_shared.saturating_add(totals.most_own_shared)
            > resources::shared_limit(context)
        || context.symbols.latest().any(is_odd_function)
}
