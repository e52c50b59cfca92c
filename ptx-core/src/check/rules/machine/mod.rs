//! What keeps a valid module from loading.
//!
//! `ptxas` finds most of this as it generates code, so it matters which functions the kernels reach.
//! If the options name no GPU, an error is what fails on every GPU, whether the module is linked or not.

mod abi;
pub(super) mod code;
pub(crate) mod header;
pub(super) mod linking;
mod parameters;
mod resources;
pub(super) mod screen;
pub(super) mod traits;

use foldhash::HashSet;

use crate::analysis::index::ModuleIndex;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::check::context::Context;
use crate::tree::header::TargetOption;
use code::{CodeFaults, Fatal};

/// Runs the rules that follow calls. Each must have a condition in [`screen::may_not_load`].
pub(super) fn check(context: &Context<'_>, index: &ModuleIndex, code: &CodeFaults<'_>) {
    let roots = index.iter().filter(|(_, entity)| match context.options.is_relocatable {
        true => entity.is_defined && entity.signature().is_some(),
        false => entity.is_defined && entity.is_kernel(),
    });
    let roots = Vec::from_iter(roots.map(|(id, _)| id));
    // The functions that `ptxas` generates code for, and what they use.
    let compiled = index.reach(&roots, |entity| &entity.uses);
    let convention = abi::check(context, index, &compiled);
    let is_inlined = !convention.is_needed && !context.has_option(TargetOption::Debug);
    let compiled = HashSet::from_iter(compiled);
    for fault in &code.faults {
        let is_compiled = index.function(fault.function).is_some_and(|id| compiled.contains(&id));
        let severity = match fault.fatal {
            // Nothing calls the function here, but it would fail if the module were built as relocatable code.
            _ if !is_compiled && fault.diagnostic.code == Code::InvalidCombination => {
                Severity::Warning
            }
            _ if !is_compiled => continue,
            Fatal::WithConvention if convention.is_off => continue,
            Fatal::WhenInlined if !(is_inlined && context.options.is_whole_program()) => {
                Severity::Warning
            }
            _ => Severity::Error,
        };
        context.report(Diagnostic { severity, ..fault.diagnostic.clone() });
    }
    linking::check(context, index);
    resources::check(context, index, code);
}
