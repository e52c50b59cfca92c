//! Pointing at a word of the current statement, within a bound on how much text is read again.

use super::context::Context;
use crate::base::span::Span;
use crate::instruction::locate::Locator;

impl<'a> Context<'a> {
    /// A locator for `span`. It finds nothing without the text, if errors are no longer kept, or
    /// if too much has been read again.
    pub fn locator(&self, span: Span) -> Locator<'a> {
        let room = self.room_to_reread.get().checked_sub(span.range().len());
        self.room_to_reread.set(room.unwrap_or(0));
        let source = self.source.filter(|_| room.is_some() && !self.ignores_errors());
        Locator::new(source.unwrap_or_default(), span).with_mnemonic_at(self.mnemonic)
    }

    /// The first `word` in the current statement, or failing that the whole statement.
    pub fn find(&self, word: &str) -> Span {
        self.find_in(self.statement, word)
    }

    /// The first `word` in `span`, or failing that all of `span`.
    pub fn find_in(&self, span: Span, word: &str) -> Span {
        self.locator(span).word(word).unwrap_or(span)
    }
}
