//! Reading the module language. Instructions and operands have parsers of their own.

mod ahead;
pub(crate) mod block;
pub(crate) mod debug;
pub(crate) mod flow;
pub(crate) mod function;
pub(crate) mod header;
pub(crate) mod initializer;
mod metadata;
pub(crate) mod module;
pub(crate) mod partial;
pub(crate) mod reader;
pub(crate) mod recovery;
pub(crate) mod section;
mod statement;
mod string;
pub(crate) mod variable;

use crate::base::error::Parsed;
use crate::base::error::PtxParseError;
use crate::lex::name::Name;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;

impl PtxTokenStream<'_> {
    #[inline]
    fn expect_word(&mut self, word: &str) -> Parsed<()> {
        if self.eat_word(word) {
            return Ok(());
        }
        Err(self.missing_word(word))
    }

    #[cold]
    fn missing_word(&self, word: &str) -> PtxParseError {
        self.unexpected(&format!("`{word}`"))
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
        if is_dotted
            && !crate::tree::function::FunctionDirectiveKind::KEYWORDS.contains(&self.peek_word())
        {
            return Err(self.dotted_name());
        }
        Ok(name)
    }
}
