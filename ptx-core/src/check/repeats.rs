//! Folding the errors of one cause into one diagnostic with a count.

use super::context::Context;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::sorting::sort_by_key;
use crate::base::span::Span;

/// How many later places a folded diagnostic points at.
const MOST_NOTES: usize = 2;
/// How often a mistake in an instruction's spelling is reported before it counts as one cause.
const MOST_SEPARATE: usize = 3;

/// The errors that were only counted, each with the index of the diagnostic that stands for it.
pub(super) type Repeats = Vec<(usize, Span)>;

/// Whether one change, to the header or to the compiler's options, mends both.
fn share_a_cause(first: &Diagnostic, later: &Diagnostic) -> bool {
    (first.code, first.severity) == (later.code, later.severity)
        && match first.code {
            Code::NeedsVersion | Code::NeedsTarget | Code::RemovedFeature => {
                first.message == later.message
            }
            code => code == Code::NarrowAddress,
        }
}

impl Context<'_> {
    /// Whether `diagnostic` would only be counted, so that advice for it would be wasted.
    pub(super) fn has_reported(&self, diagnostic: &Diagnostic) -> bool {
        self.first_with_cause_of(diagnostic).is_some()
    }

    fn first_with_cause_of(&self, diagnostic: &Diagnostic) -> Option<usize> {
        self.repeats.as_ref().filter(|_| self.fragment.is_none())?;
        let mut earlier = self.diagnostics.iter().enumerate();
        earlier.position(|(index, first)| {
            share_a_cause(first, diagnostic) && !self.excuses.may_take_back(index)
        })
    }

    /// Counts `diagnostic` if an earlier one has the same cause, and tells whether it did.
    pub(super) fn absorbs(&mut self, diagnostic: &Diagnostic) -> bool {
        let Some(first) = self.first_with_cause_of(diagnostic) else { return false };
        self.repeats.get_or_insert_default().push((first, diagnostic.span));
        true
    }

    /// Writes the counts into the diagnostics. Nothing is folded after this.
    pub(super) fn count_repeats(&mut self) {
        let mut repeats = self.repeats.take().unwrap_or_default();
        sort_by_key(&mut repeats, |&(first, _)| first);
        for later in repeats.chunk_by(|one, other| one.0 == other.0) {
            let places = later.iter().map(|&(_, span)| span);
            add_count(&mut self.diagnostics[later[0].0], places, "");
        }
    }
}

/// Folds a misspelt instruction that a generator wrote on many lines. The fixes cover all of them.
pub(super) fn fold_misspellings(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    use Code::{InvalidCombination, MissingModifier, UnknownModifier, UnknownOpcode};
    let is_cut_short = diagnostics.last().is_some_and(|last| last.code == Code::Limit);
    let is_alike = |one: &Diagnostic, other: &Diagnostic| {
        (&one.message, &one.help, one.fixes.len())
            == (&other.message, &other.help, other.fixes.len())
    };
    let mut groups: Vec<Vec<Diagnostic>> = Vec::new();
    for diagnostic in diagnostics {
        let is_spelling = matches!(
            diagnostic.code,
            UnknownOpcode | UnknownModifier | MissingModifier | InvalidCombination
        );
        match groups.iter_mut().find(|group| is_spelling && is_alike(&group[0], &diagnostic)) {
            Some(group) => group.push(diagnostic),
            None => groups.push(vec![diagnostic]),
        }
    }
    for group in groups.iter_mut().filter(|group| group.len() > MOST_SEPARATE) {
        let later = group.split_off(1);
        let bound = if is_cut_short { "at least " } else { "" };
        add_count(&mut group[0], later.iter().map(|each| each.span), bound);
        for diagnostic in later {
            for (fix, more) in group[0].fixes.iter_mut().zip(diagnostic.fixes) {
                fix.replacements.extend(more.replacements);
            }
        }
    }
    let mut folded = groups.concat();
    sort_by_key(&mut folded, |diagnostic| diagnostic.span.start());
    folded
}

fn add_count(first: &mut Diagnostic, later: impl ExactSizeIterator<Item = Span>, bound: &str) {
    first.message += &format!(" (in {bound}{} places)", later.len() + 1);
    for span in later.take(MOST_NOTES) {
        *first = first.clone().with_note(span, "also here");
    }
}
