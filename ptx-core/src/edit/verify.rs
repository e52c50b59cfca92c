//! The checks that the result of an edit or a pass must pass.

use foldhash::HashSet;
use ptx_grammar::collect::CollectVec;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::check::options::CheckOptions;
use crate::instruction::set::InstructionSet;
use crate::tree::module::Module;

/// Returns the options of a plain check that also holds a module to the limits of its own target.
pub(super) fn options() -> CheckOptions {
    let mut options = CheckOptions::default().with_tree(true);
    options.has_own_limits = true;
    options
}

pub(super) fn errors_of<I: InstructionSet>(module: &Module<I>) -> Vec<Diagnostic> {
    module.check_with(&options()).into_iter().filter(Diagnostic::is_error).collect_vec()
}

/// Drops those of `errors` that `original` has too. Their spans must refer to its text.
pub(super) fn drop_known<I: InstructionSet>(errors: &mut Vec<Diagnostic>, original: &Module<I>) {
    if errors.is_empty() {
        return;
    }
    // An error that stays may have moved to the next use of a name, or speak of a new name.
    let known = errors_of(original);
    let messages = HashSet::from_iter(known.iter().map(|error| &error.message));
    let places = HashSet::from_iter(known.iter().map(|error| (error.code, error.span.start())));
    let is_cut_short = known.last().is_some_and(|last| last.code == Code::Limit);
    errors.retain(|error| {
        let is_known = messages.contains(&error.message);
        !(is_known || is_cut_short || places.contains(&(error.code, error.span.start())))
    });
}

/// Whether an error leaves a module valid PTX, and only keeps it from loading as it is.
pub(super) fn only_bars_loading(code: Code) -> bool {
    use Code::{NarrowAddress, ResourceLimit, UndefinedSymbol, Unsupported};
    matches!(code, NarrowAddress | ResourceLimit | UndefinedSymbol | Unsupported)
}
