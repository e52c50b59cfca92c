//! Strings in double quotes.

use crate::base::diagnostic::Code;
use crate::base::error::Parsed;
use crate::base::span::Span;
use crate::lex::bytes::is_word_byte;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::tree::text::StringLiteral;

impl PtxParser for StringLiteral {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let [b'"', inside @ ..] = stream.rest() else {
            return Err(stream.unexpected("a string in double quotes"));
        };
        let start = stream.position();
        let length = inside.iter().take_while(|&&byte| Self::admits(byte)).count();
        let (contents, after) = inside.split_at(length);
        let refuse = |code, at: usize, length: usize, message: &str, help: &str| {
            let span = Span::new(at, at + length);
            Err(stream.error(code, span, message).with_help(help))
        };
        match (contents, after) {
            ([.., b'\\'], [b'"', next, ..]) if is_word_byte(*next) || *next == b'"' => refuse(
                Code::Syntax,
                start + length,
                2,
                "a backslash does not escape a quote, so the string ends here",
                "a string cannot hold `\"`: leave it out, or write `'`",
            ),
            (_, [b'"', ..]) => {
                stream.advance(length + 2);
                Self::new(&String::from_utf8_lossy(contents))
            }
            (_, [_, rest @ ..]) if rest.contains(&b'"') => refuse(
                Code::Encoding,
                start + 1 + length,
                crate::lex::token::first_token(after).1,
                "a string can hold only ASCII characters other than NUL",
                "replace this character, or spell its bytes in octal as compilers do: `\\303\\251`",
            ),
            _ => refuse(Code::Syntax, start, 1, "this string is never closed", "end it with `\"`"),
        }
    }
}
