//! Stepping through the tokens of one group.

use std::fmt::Display;

use super::tokens::{Kind, Token};
use crate::block::notation::Word;
use crate::block::problem::{Place, Problem, Result};

#[derive(Clone, Copy)]
pub(in crate::block) struct Cursor<'a> {
    pub rest: &'a [Token],
    /// The last token read, or the group's own place before any is.
    pub previous: Place,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self { rest: tokens, previous: Place::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The place of the next token, or of the last one if none is left.
    pub fn place(&self) -> Place {
        self.rest.first().map_or(self.previous, |token| token.at)
    }

    pub fn bump(&mut self) {
        *self = self.after(1);
    }

    pub fn after(&self, count: usize) -> Self {
        let (read, rest) = self.rest.split_at(count.min(self.rest.len()));
        Self { rest, previous: read.last().map_or(self.previous, |token| token.at) }
    }

    /// The tokens read since `start`.
    pub fn since(&self, start: &Self) -> &'a [Token] {
        &start.rest[..start.rest.len() - self.rest.len()]
    }

    /// The place of the tokens read since `start`.
    pub fn place_since(&self, start: &Self) -> Place {
        start.place().through(self.previous)
    }

    /// Reads the next `count` tokens, and gives a cursor over them alone.
    pub fn take(&mut self, count: usize) -> Self {
        let start = *self;
        *self = self.after(count);
        Self { rest: self.since(&start), ..start }
    }

    /// Whether the next tokens are these punctuation characters.
    pub fn sees(&self, punctuation: &str) -> bool {
        match (punctuation.as_bytes(), self.rest) {
            ([wanted, more @ ..], [Token { kind: Kind::Punct(found), .. }, ..]) => {
                *wanted as char == *found
                    && (more.is_empty() || self.after(1).sees(&punctuation[1..]))
            }
            _ => false,
        }
    }

    pub fn eat(&mut self, punctuation: &str) -> bool {
        let is_next = self.sees(punctuation);
        if is_next {
            *self = self.after(punctuation.len());
        }
        is_next
    }

    pub fn expect(&mut self, punctuation: &str) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected(&format!("`{punctuation}`"))) }
    }

    pub fn peek_word(&self) -> Option<&'a str> {
        match &self.rest.first()?.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let is_next = self.peek_word() == Some(keyword);
        if is_next {
            self.bump();
        }
        is_next
    }

    pub fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) { Ok(()) } else { Err(self.expected(&format!("`{keyword}`"))) }
    }

    /// Reads one of some words, and gives what it stands for.
    pub fn keyword<T: Copy>(&mut self, meanings: &[(&str, T)], what: &str) -> Result<T> {
        self.word(what)?.among(meanings, what)
    }

    pub fn word(&mut self, what: &str) -> Result<Word> {
        let text = self.peek_word().ok_or_else(|| self.expected(what))?.to_owned();
        self.bump();
        Ok(Word { text, at: self.previous })
    }

    /// Reads a word that may have hyphens, such as `cp-size`.
    pub fn name(&mut self, what: &str) -> Result<Word> {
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

    pub fn type_name(&mut self) -> Result<Word> {
        let name = self.word("a Rust type name")?;
        if !name.text.starts_with(|first: char| first.is_ascii_uppercase()) || name.text == "Self" {
            return Err(name.at.hinted(
                format!("`{}` cannot name a type", name.text),
                "write a name in UpperCamelCase, such as `LdVolatile`",
            ));
        }
        Ok(name)
    }

    pub fn peek_group(&self, open: char) -> Option<Self> {
        match self.rest.first()? {
            Token { kind: Kind::Group(found, tokens), at, .. } if *found == open => {
                Some(Self { rest: tokens, previous: *at })
            }
            _ => None,
        }
    }

    pub fn eat_group(&mut self, open: char) -> Option<Self> {
        let inner = self.peek_group(open)?;
        self.bump();
        Some(inner)
    }

    /// Returns the inside of a `where` block, if one is next.
    pub fn peek_where(&self) -> Option<Self> {
        self.peek_word().filter(|word| *word == "where").and(self.after(1).peek_group('{'))
    }

    pub fn eat_text(&mut self) -> Option<String> {
        let Kind::Text(text) = &self.rest.first()?.kind else { return None };
        self.bump();
        Some(text.clone())
    }

    /// Reads one or more items with `separator` between them.
    pub fn separated<T>(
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
    pub fn whole<T>(mut self, item: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = item(&mut self)?;
        if self.is_empty() { Ok(value) } else { Err(self.expected("`,` or the end of the group")) }
    }

    /// Returns an error at the next token.
    pub fn hinted(&self, message: impl Display, hint: impl Display) -> Problem {
        self.place().hinted(message, hint)
    }

    pub fn expected(&self, what: &str) -> Problem {
        match self.rest.first() {
            Some(token) => token.at.error(format!("expected {what}, found `{}`", token.text())),
            None => self.previous.error(format!("expected {what} after this")),
        }
    }
}
