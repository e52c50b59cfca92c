//! A carry flag that passes between statements. The compiler knows of no such flag, so it may drop
//! the statement that sets it, or put another between the two.

use super::subject::{Finding, Subject};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::instruction::view::registers::Role;

/// The statements of a file that use the carry flag, in order.
#[derive(Default)]
pub(super) struct CarryChain(Vec<Link>);

struct Link {
    function: Option<usize>,
    /// Whether it reads a flag that it has not set.
    takes: bool,
    /// Whether it sets the flag and never reads it, so that only another statement can.
    only_gives: bool,
    /// The warning that it gets if a flag passes to or from it. One that stays in place has none.
    finding: Option<Finding>,
}

impl CarryChain {
    pub fn add(&mut self, subject: &Subject<'_>) {
        let (assembly, steps) = (subject.assembly, subject.listing.steps.iter());
        let users = Vec::from_iter(steps.filter_map(|step| Some((step, step.view.carry()?))));
        let (Some(&(first, first_role)), Some(&(last, last_role))) = (users.first(), users.last())
        else {
            return;
        };
        if assembly.has_unknown_text() || users.iter().any(|(step, _)| !step.view.is_known()) {
            return;
        }
        let takes = first_role != Role::Write;
        let (step, what) = match takes {
            true => (first, "reads the carry flag that another statement sets"),
            false => (last, "sets the carry flag for another statement"),
        };
        let (how, help) = match assembly.is_rust {
            false => (
                "is not `volatile`",
                "put the whole chain in one statement, or make each `volatile`",
            ),
            true => ("is `pure`", "put the whole chain in one statement, or remove `pure`"),
        };
        let is_at_risk = !assembly.may_stay_in_place() && (takes || last_role != Role::Read);
        let finding = is_at_risk.then(|| {
            let message = format!(
                "this {what}, but its statement {how}, so the compiler may drop or move it"
            );
            subject.place(
                Diagnostic::warning(Code::SplitCarry, subject.head(step), message).with_help(help),
            )
        });
        let only_gives = users.iter().all(|&(_, role)| role == Role::Write);
        self.0.push(Link { function: assembly.site.function, takes, only_gives, finding });
    }

    pub fn finish(mut self) -> Vec<Finding> {
        // Helpers of one instruction each are inlined into a chain.
        let is_in_one_function = |one: &Link, next: &Link| one.function == next.function;
        let has_taking_helper = self.0.chunk_by(is_in_one_function).any(|links| links[0].takes);
        let mut found = Vec::new();
        for links in self.0.chunk_by_mut(is_in_one_function) {
            for index in 0..links.len() {
                let is_taken = match links.get(index + 1) {
                    Some(next) => next.takes,
                    None => has_taking_helper && links[index].only_gives,
                };
                if links[index].takes || is_taken {
                    found.extend(links[index].finding.take());
                }
            }
        }
        found
    }
}
