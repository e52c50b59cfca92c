//! Names that stand for constants of unknown value.
//!
//! The parser wants numbers, so each such name is overwritten with one, padded to the same length.
//! The checker is told the places, and ignores the values that it finds there.

use std::borrow::Cow;

use foldhash::HashSet;

use super::mapped::MappedText;
use crate::base::diagnostic::Diagnostic;
use crate::base::span::{Span, Spanned};
use crate::instruction::locate::PartSpans;
use crate::instruction::view::parts::InstructionView;
use crate::lex::name::Name;
use crate::lex::token::tokens_in;

/// A text with numbers in place of its unknown constants.
pub(super) struct UnknownConstants<'a> {
    pub(super) text: Cow<'a, [u8]>,
    /// Where the names were, in the order written.
    places: Vec<Span>,
}

impl<'a> UnknownConstants<'a> {
    pub(super) fn find(original: &'a [u8], names: &[Name]) -> Self {
        let mut constants = Self { text: Cow::Borrowed(original), places: Vec::new() };
        if names.is_empty() {
            return constants;
        }
        let names: HashSet<&[u8]> = names.iter().map(Name::as_bytes).collect();
        let mut follows_plus = false;
        for (token, place) in tokens_in(original, Span::new(0, original.len())) {
            if names.contains(token) {
                let padded = &mut constants.text.to_mut()[place.range()];
                padded.fill(b' ');
                // Every address takes an offset of 0, and 1 is a valid count, size and alignment.
                padded[0] = if follows_plus { b'0' } else { b'1' };
                constants.places.push(place);
            }
            follows_plus = token == b"+";
        }
        constants
    }

    /// The places of the constants that overlap `span`.
    pub(super) fn within(&self, span: Span) -> &[Span] {
        let first = self.places.partition_point(|place| place.end() <= span.start());
        let rest = &self.places[first..];
        &rest[..rest.partition_point(|place| place.start() < span.end())]
    }

    /// Returns a bit for each operand slot of `view` that holds a constant.
    pub(super) fn operand_slots(&self, view: InstructionView<'_>) -> u32 {
        let Some(form) = view.node.identify().form else { return 0 };
        let parts = PartSpans::new(Some(&self.text), view.span());
        let is_unknown = |&slot: &usize| {
            view.slot_value(form, slot).is_some()
                && !self.within(parts.slot(view, form, slot)).is_empty()
        };
        (0..form.operands.len()).filter(is_unknown).fold(0, |slots, slot| slots | 1 << slot)
    }

    /// The text of `span`, with `number` for each constant.
    pub(super) fn substituted(&self, span: Span, number: &str) -> MappedText {
        let (mut text, mut start) = (MappedText::new(), span.start());
        for &place in self.within(span) {
            text.push(&self.text[start..place.start()], Span::new(start, place.start()));
            text.push(number, place);
            start = place.end();
        }
        text.push(&self.text[start..span.end()], Span::new(start, span.end()));
        text
    }

    /// Widens a diagnostic at a stand-in number to the whole name, and drops advice about the value.
    pub(super) fn restore(&self, diagnostic: &mut Diagnostic) {
        let span = diagnostic.span;
        if !self.within(span).is_empty() {
            diagnostic.fixes.clear();
        }
        let last_byte = Span::new(span.end().saturating_sub(1), span.end());
        let [place] = self.within(last_byte) else { return };
        if span.is_empty() {
            diagnostic.span = Span::new(place.end(), place.end());
            return;
        }
        diagnostic.span = Span::new(span.start(), place.end());
        diagnostic.help = None;
        if let Some(advice) = diagnostic.message.find(": write ") {
            diagnostic.message.truncate(advice);
        }
    }
}
