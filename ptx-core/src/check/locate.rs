//! Finding a word again in the text of its statement, since operands and modifiers have no span.

use super::context::Context;
use crate::base::span::Span;
use crate::lex::token::tokens_in;

impl<'a> Context<'a> {
    /// The tokens in `span`. There are none without the text, if nothing is reported any more, or
    /// if too much has been read again.
    pub fn tokens(&self, span: Span) -> impl Iterator<Item = (&'a [u8], Span)> + use<'a> {
        let room = self.room_to_reread.get().checked_sub(span.range().len());
        self.room_to_reread.set(room.unwrap_or(0));
        let source = self.source.filter(|_| room.is_some() && !self.ignores_errors());
        tokens_in(source.unwrap_or_default(), span)
    }

    /// The first token `word` in the current statement, or failing that the whole statement.
    pub fn find(&self, word: &str) -> Span {
        self.find_in(self.statement, word)
    }

    /// The first token `word` in `span`, or failing that all of `span`.
    pub fn find_in(&self, span: Span, word: &str) -> Span {
        let mut tokens = self.tokens(span);
        let found = tokens.find(|&(token, _)| token == word.as_bytes());
        found.map_or(span, |(_, place)| place)
    }

    /// Element `index` of the first list in parentheses or braces in `span`.
    pub(super) fn find_element(&self, span: Span, index: usize) -> Option<Span> {
        let (mut depth, mut commas, mut element) = (0usize, 0, None::<Span>);
        for (token, place) in self.tokens(span) {
            let is_separator = match token {
                b"(" | b"{" => {
                    depth += 1;
                    depth == 1
                }
                b")" | b"}" if depth <= 1 => break,
                b")" | b"}" => {
                    depth -= 1;
                    false
                }
                b"," if depth == 1 => {
                    commas += 1;
                    true
                }
                _ => depth == 0,
            };
            if commas > index {
                break;
            } else if commas == index && !is_separator {
                element = Some(Span::new(element.unwrap_or(place).start(), place.end()));
            }
        }
        element
    }
}
