//! A Rust statement that breaks the promise of its `nomem` or `readonly`, which is undefined behaviour.

use super::subject::{Subject, is_addressable};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::instruction::view::memory::Direction;

pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let assembly = subject.assembly;
    if !assembly.is_rust || assembly.clobbers_memory {
        return Vec::new();
    }
    let option = if assembly.has_nomem { "nomem" } else { "readonly" };
    let store = subject.first_access(|it| is_addressable(it) && it.direction != Direction::Load);
    let load = || subject.first_access(is_addressable).filter(|_| assembly.has_nomem);
    // A fence with no scope, such as that of `wgmma`, orders no access that Rust makes.
    let fence =
        || subject.listing.steps.iter().find(|it| it.view.is_fence() && it.view.scope().is_some());
    let remove = format!("remove `{option}`");
    let (step, what, help) = match store {
        Some(step) => (step, "writes memory", remove),
        None if let Some(step) = fence() => (step, "orders accesses to memory", remove),
        None if let Some(step) = load() => {
            (step, "reads memory", "write `readonly` instead".into())
        }
        None => return Vec::new(),
    };
    let message = format!("this {what}, but the statement promises `{option}`");
    vec![Diagnostic::warning(Code::WrongMemoryOption, subject.head(step), message).with_help(help)]
}
