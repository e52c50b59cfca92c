//! The two traits that every node has, and the plumbing behind them.

use std::fmt;

use super::buffer::Buffer;
use super::stream::PtxTokenStream;
use super::token::PtxToken;
use crate::base::error::PtxParseError;

/// A node that can be read from PTX.
pub trait PtxParser: Sized {
    /// Reads one node, and leaves the stream on the token after it.
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError>;
}

/// A node that can be written as PTX tokens.
///
/// The tokens include white space: concatenated, they are what `Display` writes.
pub trait PtxUnparser {
    /// Appends the node's tokens.
    fn unparse_tokens(&self, tokens: &mut Vec<PtxToken>);

    /// The node's tokens.
    fn to_tokens(&self) -> Vec<PtxToken> {
        let mut tokens = Vec::new();
        self.unparse_tokens(&mut tokens);
        tokens
    }
}

/// A node, or a part of one, that can be written as canonical PTX.
pub(crate) trait Print {
    fn print(&self, out: &mut Buffer);

    fn printed(&self) -> String {
        let mut text = Buffer::with_capacity(64);
        self.print(&mut text);
        text.into_string()
    }
}

pub(crate) fn display(node: &dyn Print, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    formatter.pad(&node.printed())
}

/// Parses `text`, which must hold one node and nothing else.
pub fn parse_whole<T: PtxParser>(text: &str) -> Result<T, PtxParseError> {
    let mut stream = PtxTokenStream::new(text);
    stream.expect_within_limit()?;
    stream.expect_clear_line_ends()?;
    let node = T::parse(&mut stream)?;
    stream.expect_end()?;
    Ok(node)
}

/// Derives `Display`, `FromStr` and `PtxUnparser` from `Print` and `PtxParser`.
///
/// Write `syntax_node!(Name)`, or `syntax_node!(Statement<I>)` for a generic node. Most of these are
/// never called, and `#[inline]` keeps those from being compiled.
macro_rules! syntax_node {
    ($($node:ident $(<$set:ident>)?),+ $(,)?) => {$(
        impl$(<$set: InstructionSet>)? ::std::fmt::Display for $node$(<$set>)? {
            #[inline]
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $crate::lex::traits::display(self, formatter)
            }
        }

        impl$(<$set: InstructionSet>)? ::std::str::FromStr for $node$(<$set>)? {
            type Err = $crate::base::error::PtxParseError;

            #[inline]
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::lex::traits::parse_whole(text)
            }
        }

        impl$(<$set: InstructionSet>)? $crate::lex::traits::PtxUnparser for $node$(<$set>)? {
            #[inline]
            fn unparse_tokens(&self, tokens: &mut Vec<$crate::lex::token::PtxToken>) {
                $crate::lex::token::tokenize(&$crate::lex::traits::Print::printed(self), tokens);
            }
        }
    )+};
}
