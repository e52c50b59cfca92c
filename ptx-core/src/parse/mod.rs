//! Reading the module language. Instructions and operands have parsers of their own.

mod block;
mod debug;
mod evaluate;
mod expression;
mod flow;
mod function;
mod header;
mod initializer;
mod literal;
mod module;
mod recovery;
mod section;
mod variable;

pub(crate) use literal::short_decimal;
pub(crate) use module::{Recovered, next_item, parse_recovering};
pub(crate) use recovery::BrokenNames;

use crate::limits::MAX_NESTING;
use crate::{Code, Name, PtxParseError, PtxParser, PtxTokenStream};

type Parsed<T> = Result<T, PtxParseError>;

impl PtxTokenStream<'_> {
    fn expect_word(&mut self, word: &str) -> Parsed<()> {
        if self.eat_word(word) {
            return Ok(());
        }
        Err(self.unexpected(&format!("`{word}`")))
    }

    /// Consumes the next word, if `from_spelling` knows it.
    #[inline]
    fn eat_keyword<T>(&mut self, from_spelling: impl Fn(&str) -> Option<T>) -> Option<T> {
        let word = self.peek_word();
        let keyword = from_spelling(word)?;
        self.advance(word.len());
        Some(keyword)
    }

    /// Reads one or more items with commas between them.
    fn comma_list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat_comma()? {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Consumes a comma, which must not be the last thing in its list.
    #[inline]
    fn eat_comma(&mut self) -> Parsed<bool> {
        if !self.eat(b',') {
            return Ok(false);
        }
        if matches!(self.peek(), b')' | b'}' | b';') {
            return Err(self.trailing_comma());
        }
        Ok(true)
    }

    #[cold]
    fn trailing_comma(&self) -> PtxParseError {
        self.unexpected("another entry after the comma")
            .with_help("remove the last comma: PTX allows none at the end of a list")
    }

    /// Consumes the punctuation that ends a list.
    #[inline]
    fn close_list(&mut self, close: u8) -> Parsed<()> {
        if self.eat(close) {
            return Ok(());
        }
        Err(self.unexpected(&format!("`,` or `{}`", char::from(close))))
    }

    /// Reads the name that a declaration introduces.
    #[inline]
    fn declared_name(&mut self) -> Parsed<Name> {
        let name = Name::parse(self)?;
        let is_dotted = self.peek() == b'.' && !self.follows_space();
        if is_dotted && !crate::FunctionDirectiveKind::KEYWORDS.contains(&self.peek_word()) {
            return Err(self.dotted_name());
        }
        Ok(name)
    }

    #[cold]
    fn dotted_name(&self) -> PtxParseError {
        self.refuse("a name cannot contain a dot", "write `_` or `$` instead")
    }

    /// A syntax error at the next token.
    #[cold]
    fn refuse(&self, message: impl Into<String>, help: impl Into<String>) -> PtxParseError {
        self.error(Code::Syntax, self.token_span(), message).with_help(help)
    }

    #[cold]
    fn too_deep(&self, what: &str) -> PtxParseError {
        let message = format!("{what} are nested deeper than the limit of {MAX_NESTING}");
        self.error(Code::Limit, self.token_span(), message)
    }
}
