//! Warnings about code that assembles, and is probably not what was meant.

#[cfg(feature = "hazards")]
mod divergence;
#[cfg(feature = "hazards")]
mod memory;
#[cfg(feature = "hazards")]
mod queues;
mod subject;
mod unreachable;
mod unwritten;

use super::allowances::Allowances;
use super::options::CheckOptions;
use crate::analysis::body::Body;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::instruction::set::InstructionSet;
use crate::parallel;
use crate::symbols::resolved::ResolvedFunction;
use crate::tree::module::Module;
use subject::{Shared, Subject};

/// Each lint is a file with one such function, which sees one function of the module at a time.
const LINTS: &[fn(&Subject<'_>) -> Vec<Diagnostic>] = &[
    unreachable::find,
    unwritten::find,
    #[cfg(feature = "hazards")]
    divergence::find,
    #[cfg(feature = "hazards")]
    queues::in_flight::find,
    #[cfg(feature = "hazards")]
    queues::register_fence::find,
    #[cfg(feature = "hazards")]
    queues::empty_wait::find,
    #[cfg(feature = "hazards")]
    queues::unawaited::find,
    #[cfg(feature = "hazards")]
    memory::find,
];

/// Returns the lints of a valid module. With its `text`, they point at the very name.
pub(super) fn lint<I: InstructionSet>(
    module: &Module<I>,
    text: &[u8],
    options: &CheckOptions,
) -> Vec<Diagnostic> {
    let functions = match module.resolve() {
        Ok(functions) => functions,
        Err(error) => {
            let message = format!("no lint was run: {error}");
            return vec![Diagnostic::error(Code::Limit, module.header.span, message)];
        }
    };
    let mut warnings = Allowances::in_ptx(text).mistakes;
    let shared = Shared::new(text, &functions);
    let find_all = |function: &ResolvedFunction| {
        let Some(body) = Body::new(module, function.graph()) else { return Vec::new() };
        let subject = Subject::new(&body, &shared);
        Vec::from_iter(LINTS.iter().flat_map(|find| find(&subject)))
    };
    warnings.extend(parallel::map(&functions, |it| it.statement_ids().len(), find_all).concat());
    warnings.retain(|each| options.has_lints || options.levels.turns_on(each.code));
    warnings
}
