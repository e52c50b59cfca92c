//! Collecting diagnostics: their number is bounded, and the errors of one cause are folded into one.

use std::cell::{Cell, RefCell};

use foldhash::HashSet;

use super::levels::LintLevels;
use super::requirements::Requirements;
use crate::analysis::source_map::SourceMap;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::{MAX_DIAGNOSTICS, MAX_NESTING};
use crate::base::span::Span;

/// How many later places a folded diagnostic points at.
const MOST_NOTES: usize = 2;
/// How many of the latest places are searched for a repeat, as when an instruction is checked twice.
const MOST_IN_INSTRUCTION: usize = 8;
/// A misspelling that occurs more often than this is folded into one diagnostic.
const MOST_SEPARATE: usize = 3;

/// What the rules have reported. It is the only thing that they change through their context.
#[derive(Default)]
pub(super) struct Findings {
    /// Each diagnostic, with the later places that have the same cause.
    found: RefCell<Vec<(Diagnostic, Vec<Span>)>>,
    errors: Cell<usize>,
    /// How often a rule has reported or demanded something, whether or not that was kept.
    pub attempts: Cell<usize>,
    pub levels: LintLevels,
    /// Whether each place gets a diagnostic of its own, whatever the cause.
    pub keeps_repeats: bool,
    /// The names already reported as undeclared in the current item.
    pub undeclared: RefCell<HashSet<Box<str>>>,
    /// Set when gates are gathered, and nothing is reported.
    pub requirements: Option<RefCell<Requirements>>,
}

impl Findings {
    pub fn new(levels: LintLevels) -> Self {
        Self { levels, ..Self::default() }
    }

    /// Whether there are more errors than can be shown.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.errors.get() > MAX_DIAGNOSTICS
    }

    pub fn has_errors(&self) -> bool {
        self.errors.get() > 0
    }

    pub fn has_room_for_warnings(&self) -> bool {
        self.found.borrow().len() - self.errors.get() <= MAX_DIAGNOSTICS
    }

    /// Returns the index of an earlier diagnostic with the same cause: one change, to the header or
    /// to the compiler's options, mends both.
    pub fn cause_of(&self, later: &Diagnostic) -> Option<usize> {
        let shares_cause = |first: &Diagnostic| match later.code {
            _ if self.keeps_repeats => false,
            _ if (first.code, first.severity) != (later.code, later.severity) => false,
            Code::NeedsVersion | Code::NeedsTarget | Code::RemovedFeature => {
                first.message == later.message
            }
            code => code == Code::NarrowAddress,
        };
        self.found.borrow().iter().position(|(first, _)| shares_cause(first))
    }

    /// Adds a diagnostic, unless it is there already: a faulty instruction may be checked twice.
    pub fn add(&self, diagnostic: Diagnostic) {
        let code = diagnostic.code;
        if !diagnostic.is_error() && self.levels.allows(code) {
            return;
        }
        // The first denied warning of each code fails the check, so it is kept even past the limit.
        let is_first = || self.found.borrow().iter().all(|(known, _)| known.code != code);
        let has_room = diagnostic.is_error()
            || self.has_room_for_warnings()
            || (self.levels.denies(code) && is_first());
        let (cause, span) = (self.cause_of(&diagnostic), diagnostic.span);
        let mut found = self.found.borrow_mut();
        let is_here = |other: &Span| !span.is_empty() && other.range() == span.range();
        if found
            .iter()
            .any(|(known, _)| is_here(&known.span) && known.message == diagnostic.message)
        {
            return;
        }
        match cause {
            Some(first) if found[first].1.iter().rev().take(MOST_IN_INSTRUCTION).any(is_here) => {}
            Some(first) => found[first].1.push(span),
            None if has_room => {
                self.errors.set(self.errors.get() + usize::from(diagnostic.is_error()));
                found.push((diagnostic, Vec::new()));
            }
            None => {}
        }
    }

    /// Returns the diagnostics in the order in which they were reported, each with its count.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        let found = self.found.into_inner().into_iter();
        found.map(|(first, later)| counted(first, &later, "")).collect()
    }
}

/// Puts diagnostics in the order of the text, and ends a long list with one that says so.
pub(crate) fn capped(mut diagnostics: Vec<Diagnostic>, has_more: bool) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start());
    if diagnostics.len() + usize::from(has_more) > MAX_DIAGNOSTICS {
        let dropped = diagnostics.split_off(MAX_DIAGNOSTICS - 1);
        let message = format!("too many diagnostics: stopping at {MAX_DIAGNOSTICS}");
        let span = dropped.first().map(|first| first.span).unwrap_or_default();
        diagnostics.push(match dropped.iter().any(Diagnostic::is_error) {
            true => Diagnostic::error(Code::Limit, span, message),
            false => Diagnostic::warning(Code::Limit, span, message),
        });
    }
    diagnostics
}

/// Gives each diagnostic its source lines. The map is made only if there is a diagnostic.
pub(super) fn add_source_lines(diagnostics: &mut [Diagnostic], map: &dyn Fn() -> SourceMap) {
    if !diagnostics.is_empty() {
        let map = map();
        for each in diagnostics.iter_mut().filter(|each| each.code != Code::Limit) {
            each.source =
                map.lines_at(each.span).take(MAX_NESTING).map(|it| it.into_owned()).collect();
        }
    }
}

/// Merges the diagnostics of one misspelling on many lines. The fixes of the result cover all lines.
pub(super) fn fold_misspellings(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    use Code::{InvalidCombination, MissingModifier, UnknownModifier, UnknownOpcode};
    let is_cut_short = diagnostics.last().is_some_and(|last| last.code == Code::Limit);
    let is_alike = |one: &Diagnostic, other: &Diagnostic| {
        matches!(one.code, UnknownOpcode | UnknownModifier | MissingModifier | InvalidCombination)
            && (&one.message, &one.help, one.fixes.len())
                == (&other.message, &other.help, other.fixes.len())
    };
    let mut folded = Vec::new();
    for (index, diagnostic) in diagnostics.iter().enumerate() {
        let group = Vec::from_iter(diagnostics.iter().filter(|other| is_alike(diagnostic, other)));
        let mut first = diagnostic.clone();
        if group.len() <= MOST_SEPARATE {
            folded.push(first);
        } else if !diagnostics[..index].iter().any(|other| is_alike(diagnostic, other)) {
            for (index, fix) in first.fixes.iter_mut().enumerate() {
                let more = group[1..].iter().flat_map(|later| &later.fixes[index].replacements);
                fix.replacements.extend(more.cloned());
            }
            let later = Vec::from_iter(group[1..].iter().map(|later| later.span));
            folded.push(counted(first, &later, if is_cut_short { "at least " } else { "" }));
        }
    }
    folded
}

fn counted(mut first: Diagnostic, later: &[Span], bound: &str) -> Diagnostic {
    if !later.is_empty() {
        first.message += &format!(" (in {bound}{} places)", later.len() + 1);
    }
    later.iter().take(MOST_NOTES).fold(first, |first, &span| first.with_note(span, "also here"))
}
