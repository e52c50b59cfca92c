//! Errors that may only echo a syntax error, such as the uses of a name whose declaration is broken.
//!
//! The syntax error can come later in the file, as a stray `}` does. A check that reads item by
//! item therefore reports such errors, and takes them back once it knows.

use std::ops::Range;

use super::context::Context;
use crate::lex::name::Name;
use crate::syntax::parse::recovery::BrokenNames;

/// What would explain an error away.
pub(super) enum Excuse {
    AnySyntaxError,
    BrokenDeclarationOf(Name),
}

#[derive(Default)]
pub(super) struct Excuses {
    /// Set once some of the text did not parse, to the names that it may have declared.
    broken_names: Option<BrokenNames>,
    /// The indices of the diagnostics that a later syntax error may excuse.
    pending: Vec<(Range<usize>, Excuse)>,
}

impl Excuses {
    /// Takes note of the syntax errors, if any, that left these names out.
    pub(super) fn learn(&mut self, broken_names: Option<BrokenNames>) {
        if let Some(more) = broken_names {
            self.broken_names.get_or_insert_default().merge(more);
        }
    }

    pub(super) fn holds(&self, excuse: &Excuse) -> bool {
        self.broken_names.as_ref().is_some_and(|broken| match excuse {
            Excuse::AnySyntaxError => true,
            Excuse::BrokenDeclarationOf(name) => broken.covers(name),
        })
    }

    pub(super) fn are_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Whether the diagnostic at `index` may yet be excused.
    pub(super) fn may_take_back(&self, index: usize) -> bool {
        self.pending.iter().any(|(indices, _)| indices.contains(&index))
    }

    /// Forgets about the diagnostics from `index` on.
    pub(super) fn truncate(&mut self, index: usize) {
        self.pending.retain(|(indices, _)| indices.end <= index);
    }
}

impl Context<'_> {
    /// Runs `check` unless `excuse` holds. What it reports is taken back if that comes to hold.
    pub(super) fn unless_excused(&mut self, excuse: Excuse, check: impl FnOnce(&mut Self)) {
        if self.excuses.holds(&excuse) {
            return;
        }
        let first = self.diagnostics.len();
        // What may be taken back must not be counted into another error.
        let repeats = self.repeats.take();
        check(self);
        self.repeats = repeats;
        if first < self.diagnostics.len() {
            self.excuses.pending.push((first..self.diagnostics.len(), excuse));
        }
    }

    /// Drops the diagnostics that have been excused since they were reported. Tells if there were any.
    pub(super) fn drop_excused(&mut self) -> bool {
        let pending = std::mem::take(&mut self.excuses.pending);
        let excused: Vec<_> =
            pending.into_iter().filter(|(_, excuse)| self.excuses.holds(excuse)).collect();
        let mut indices = 0..;
        self.diagnostics.retain(|_| {
            indices
                .next()
                .is_some_and(|index| !excused.iter().any(|(range, _)| range.contains(&index)))
        });
        !excused.is_empty()
    }
}
