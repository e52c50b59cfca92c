//! Sharing a check among threads.
//!
//! Most instructions are valid, and no later rule depends on them. Each thread runs a *scout*, which
//! applies the rules to its share of the module, and notes the places where they reported or stored
//! something. The real check then visits every declaration, but only the noted instructions. So its
//! diagnostics, their order and their limits are those of a check on one thread.
//!
//! A place is an offset in the text for an outline, and a count of nodes for a tree.

use std::cell::RefCell;
use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

use super::Checker;
use crate::check::context::Source;
use crate::check::requirements::Requirements;
use crate::instruction::set::InstructionSet;
use crate::parallel::Crew;

/// Which places a checker looks at.
pub(super) enum Role {
    /// All.
    Alone,
    Scout(Scout),
    /// Those that the scouts have noted.
    Follower(Peekable<IntoIter<usize>>),
}

pub(super) struct Scout {
    share: Range<usize>,
    noted: Vec<usize>,
    /// What [`Checker::traces`] gave last.
    traces: [usize; 2],
    is_done: bool,
}

impl Role {
    pub fn is_scout(&self) -> bool {
        matches!(self, Self::Scout(_))
    }

    /// Returns whether `place` is to be checked, or `None` if it lies past a scout's share.
    #[inline]
    pub fn is_due(&mut self, place: usize) -> Option<bool> {
        match self {
            Self::Alone => Some(true),
            Self::Follower(noted) => Some(noted.next_if_eq(&place).is_some()),
            Self::Scout(scout) => {
                scout.is_done = place >= scout.share.end;
                (!scout.is_done).then_some(place >= scout.share.start)
            }
        }
    }
}

impl<'a> Checker<'a> {
    /// Has scouts go through `places` with `walk`, if `size` statements are worth starting threads.
    ///
    /// Scouts know only the header, so `walk` must start at the module's first item. If one gives up,
    /// as at a syntax error or after too many diagnostics, this checker visits every place itself.
    pub(super) fn send_scouts<I: InstructionSet>(
        &mut self,
        size: usize,
        places: impl FnOnce() -> Range<usize>,
        walk: impl Fn(&mut Checker<'a>) -> Option<()> + Sync,
    ) {
        // What earlier scouts noted is of other places.
        self.role = Role::Alone;
        let (crew, context) = (Crew::for_size(size), &self.context);
        if crew.is_alone() || context.has_syntax_errors() {
            return;
        }
        let (header, options, text) = (context.header, context.options, context.source.text);
        let gathers_gates = context.findings.requirements.is_some();
        let scout = |share| {
            let mut checker = Checker::new(header, Source::new::<I>(text), options);
            checker.context.findings.requirements =
                gathers_gates.then(|| RefCell::new(Requirements::new(I::scope())));
            checker.check_header::<I>(&|| None);
            let (noted, traces) = (Vec::new(), checker.traces());
            checker.role = Role::Scout(Scout { share, noted, traces, is_done: false });
            let has_finished = walk(&mut checker).is_some();
            let Role::Scout(Scout { noted, is_done, .. }) = checker.role else { return None };
            // With no room for warnings, the rules stop attempting them.
            let saw_all = checker.context.findings.has_room_for_warnings();
            ((has_finished || is_done) && saw_all).then_some(noted)
        };
        let (mut noted, mut is_complete) = (Vec::new(), true);
        crew.run(
            crew.shares(places()),
            || scout,
            |found| {
                is_complete &= found.map(|found| noted.extend(found)).is_some();
                is_complete
            },
        );
        if is_complete {
            self.role = Role::Follower(noted.into_iter().peekable());
        }
    }

    /// Has a scout note `place`, if the rules have just reported or stored something there.
    #[inline]
    pub(super) fn note(&mut self, place: usize) {
        if self.role.is_scout()
            && let traces = self.traces()
            && let Role::Scout(scout) = &mut self.role
            && std::mem::replace(&mut scout.traces, traces) != traces
        {
            scout.noted.push(place);
        }
    }

    #[inline]
    fn traces(&self) -> [usize; 2] {
        let [growing, other] = self.rules.code.traces();
        [growing + self.context.findings.attempts.get(), other]
    }
}
