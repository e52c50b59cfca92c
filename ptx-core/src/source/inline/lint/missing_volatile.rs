//! A load or a read of a clock in a statement that the compiler takes for a function of its operands.

use super::listing::Step;
use super::subject::Subject;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::instruction::view::memory::Direction;
use crate::vocabulary::memory::MemoryOrdering;
use crate::vocabulary::special_register::SpecialRegister;

pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let assembly = subject.assembly;
    if assembly.may_stay_in_place() {
        return Vec::new();
    }
    let reads_counter = |step: &&Step<'_>| {
        let mut names = step.uses.iter().map(|(_, used)| used.name.as_str());
        names.any(|name| SpecialRegister::from_name(name).is_some_and(|it| it.is_counter()))
    };
    let load = match assembly.is_rust {
        false => subject.first_access(|access| access.direction == Direction::Load),
        // Without `nomem`, rustc knows of this thread's stores, but still not of other threads'.
        true => subject.first_access(|it| it.ordering.is_some_and(|it| it != MemoryOrdering::Weak)),
    };
    let found = load.map(|step| (step, "memory"));
    let found =
        found.or_else(|| Some((subject.listing.steps.iter().find(reads_counter)?, "a counter")));
    let (how, help) = match assembly.is_rust {
        false => (
            "has neither `volatile` nor a clobber",
            "write `asm volatile`, and for a load add the clobber `\"memory\"`",
        ),
        true => ("is `pure`", "remove `pure`"),
    };
    Vec::from_iter(found.map(|(step, what)| {
        let message = format!("this reads {what}, but the statement {how}, so the compiler may move it or reuse its result");
        Diagnostic::warning(Code::MissingVolatile, subject.head(step), message).with_help(help)
    }))
}
