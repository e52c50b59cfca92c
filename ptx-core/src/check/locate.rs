//! Pointing at a word of the current statement, within a bound on how much text is read again.

use super::context::Context;
use crate::base::span::Span;
use crate::instruction::locate::Locator;
use crate::vocabulary::target::Architecture;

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

    /// The name of `architecture` in `span`, in either spelling, or failing that all of `span`.
    pub fn find_architecture(&self, span: Span, architecture: Architecture) -> Span {
        let named = |token| str::from_utf8(token).ok().and_then(Architecture::from_name);
        let mut tokens = self.locator(span).tokens();
        tokens.find(|&(token, _)| named(token) == Some(architecture)).map_or(span, |(_, at)| at)
    }

    /// Whether the text at `span` is known to be one token, so that a fix may replace it.
    pub fn is_word(&self, span: Span) -> bool {
        self.locator(span).tokens().next().is_some_and(|(_, first)| first.range() == span.range())
    }

    /// The number after `.version`, if the text is at hand.
    pub fn find_version(&self) -> Option<Span> {
        let (_, number) = self.locator(self.version_span).tokens().nth(1)?;
        Some(Span::new(number.start(), self.version_span.end()))
    }

    /// The first `word` in `span`, or failing that all of `span`.
    pub fn find_in(&self, span: Span, word: &str) -> Span {
        self.locator(span).word(word).unwrap_or(span)
    }
}
