//! Stepping through the tokens of one group.

use super::tokens::{Kind, Token};
use crate::compile::error::{Place, Result};
use crate::compile::notation::Word;

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub(super) rest: &'a [Token],
    /// The last token read, or the group's own place before any is.
    pub(super) previous: &'a Place,
}

impl<'a> Cursor<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The place of the next token, or of the last one if none is left.
    pub(super) fn place(&self) -> &'a Place {
        self.rest.first().map_or(self.previous, |token| &token.at)
    }

    pub(super) fn bump(&mut self) {
        if let Some((first, rest)) = self.rest.split_first() {
            *self = Self { rest, previous: &first.at };
        }
    }

    pub(super) fn after(&self, count: usize) -> Self {
        let mut ahead = self.clone();
        (0..count).for_each(|_| ahead.bump());
        ahead
    }

    /// The tokens read since `start`.
    pub(super) fn since(&self, start: &Self) -> &'a [Token] {
        &start.rest[..start.rest.len() - self.rest.len()]
    }

    /// Whether the next tokens are these punctuation characters.
    pub(super) fn sees(&self, punctuation: &str) -> bool {
        punctuation.len() <= self.rest.len()
            && punctuation
                .chars()
                .zip(self.rest)
                .all(|(wanted, token)| matches!(token.kind, Kind::Punct(found) if found == wanted))
    }

    pub(super) fn eat(&mut self, punctuation: &str) -> bool {
        let is_next = self.sees(punctuation);
        if is_next {
            *self = self.after(punctuation.len());
        }
        is_next
    }

    pub(super) fn expect(&mut self, punctuation: &str) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected(&format!("`{punctuation}`"))) }
    }

    pub(super) fn peek_word(&self) -> Option<&'a str> {
        match &self.rest.first()?.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub(super) fn eat_keyword(&mut self, keyword: &str) -> bool {
        let is_next = self.peek_word() == Some(keyword);
        if is_next {
            self.bump();
        }
        is_next
    }

    pub(super) fn word(&mut self, what: &str) -> Result<Word> {
        let text = self.peek_word().ok_or_else(|| self.expected(what))?.to_owned();
        self.bump();
        Ok(Word { text, at: self.previous.clone() })
    }

    /// Reads a word that may have hyphens, such as `cp-size`.
    pub(super) fn name(&mut self, what: &str) -> Result<Word> {
        let mut name = self.word(what)?;
        while self.sees("-")
            && let Some(part) = self.after(1).peek_word()
        {
            *self = self.after(2);
            name =
                Word { text: format!("{}-{part}", name.text), at: name.at.through(self.previous) };
        }
        Ok(name)
    }

    pub(super) fn peek_group(&self, open: char) -> Option<Self> {
        match self.rest.first()? {
            Token { kind: Kind::Group(found, tokens), at, .. } if *found == open => {
                Some(Self { rest: tokens, previous: at })
            }
            _ => None,
        }
    }

    pub(super) fn eat_group(&mut self, open: char) -> Option<Self> {
        let inner = self.peek_group(open)?;
        self.bump();
        Some(inner)
    }

    pub(super) fn eat_text(&mut self) -> Option<String> {
        let Kind::Text(text) = &self.rest.first()?.kind else { return None };
        self.bump();
        Some(text.clone())
    }

    /// Reads one or more items with `separator` between them.
    pub(super) fn separated<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads all that is left of a group as `item`.
    pub(super) fn whole<T>(mut self, item: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = item(&mut self)?;
        if self.is_empty() { Ok(value) } else { Err(self.expected("`,` or the end of the group")) }
    }

    pub(super) fn expected(&self, what: &str) -> syn::Error {
        match self.rest.first() {
            Some(token) => token.at.error(format!("expected {what}, found `{}`", token.text())),
            None => self.previous.error(format!("expected {what} after this")),
        }
    }
}
