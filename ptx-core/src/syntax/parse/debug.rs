//! `.file`, `.loc`, and a compiler's intermediate code.

use crate::base::diagnostic::Code;
use crate::base::error::Parsed;
use crate::base::span::Span;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::operand::literal::{short_decimal, short_digits};
use crate::tree::debug::{
    CodeBlock, DebugSymbol, File, Inlining, IntermediateSource, Loc, LocIntermediate,
    SourcePosition,
};
use crate::tree::text::{SectionName, SourceText, StringLiteral};

impl PtxParser for File {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        stream.expect_word(".file")?;
        let index = stream.plain_integer("a file number")?;
        let path = StringLiteral::parse(stream)?;
        let mut number = |what| stream.eat(b',').then(|| stream.plain_integer(what));
        Ok(Self {
            index,
            path,
            timestamp: number("a timestamp").transpose()?,
            size: number("a file size").transpose()?,
            span: stream.span_from(start),
        })
    }
}

impl PtxParser for SourcePosition {
    #[inline]
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        if let Some((position, length)) = usual_position(stream.rest()) {
            stream.advance(length);
            // An operator makes the column an expression, which is refused below.
            if !matches!(stream.peek(), b'*' | b'+' | b'-' | b'<' | b'/') {
                return Ok(position);
            }
            stream.resume_at(stream.span_from(0).end() - length);
        }
        Ok(Self {
            file: stream.plain_integer("a file number")?,
            line: stream.plain_integer("a line number")?,
            column: stream.plain_integer("a column number")?,
        })
    }
}

/// The three numbers that start `text` with one space between them, and their length.
#[inline]
fn usual_position(text: &[u8]) -> Option<(SourcePosition, usize)> {
    let text = text.first_chunk::<32>()?;
    let spaced = |start: usize| {
        let (value, length) = short_digits(&text[start..])?;
        (text[start + length] == b' ').then_some((value as u32, start + length + 1))
    };
    let (file, next) = spaced(0)?;
    let (line, next) = spaced(next)?;
    let (column, length) = short_decimal(&text[next..])?;
    Some((SourcePosition { file, line, column: column as u32 }, next + length))
}

impl PtxParser for Loc {
    #[inline]
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        stream.expect_word(".loc")?;
        let position = SourcePosition::parse(stream)?;
        let inlining = stream.eat(b',').then(|| Inlining::parse(stream));
        Ok(Self {
            position,
            inlining: inlining.transpose()?.map(Box::new),
            span: stream.span_from(start),
        })
    }
}

impl PtxParser for Inlining {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        stream.expect_word("function_name")?;
        let function_name = DebugSymbol::parse(stream)?;
        let offset = stream.debug_offset()?;
        stream.expect(b',')?;
        stream.expect_word("inlined_at")?;
        Ok(Self { function_name, offset, inlined_at: SourcePosition::parse(stream)? })
    }
}

impl PtxTokenStream<'_> {
    /// Reads the `+4` that may follow a [`DebugSymbol`].
    pub(super) fn debug_offset(&mut self) -> Parsed<u64> {
        if self.eat(b'+') { self.plain_integer("an offset") } else { Ok(0) }
    }
}

impl PtxParser for DebugSymbol {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let symbol = match stream.eat_name() {
            Some(name) => Some(Self::Name(name)),
            None => stream.eat_keyword(SectionName::from_word).map(Self::Section),
        };
        symbol.ok_or_else(|| stream.unexpected("a label or a section name"))
    }
}

impl PtxParser for LocIntermediate {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        stream.expect_word(".loc_intermediate")?;
        Ok(Self { position: SourcePosition::parse(stream)?, span: stream.span_from(start) })
    }
}

impl PtxParser for IntermediateSource {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        stream.expect_word(".nv_intermediate_source_section")?;
        stream.expect(b'{')?;
        let mut blocks = Vec::new();
        while !stream.eat(b'}') {
            blocks.push(CodeBlock::parse(stream)?);
        }
        Ok(Self { blocks, span: stream.span_from(start) })
    }
}

impl PtxParser for CodeBlock {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        stream.expect_word(".code_block")?;
        stream.expect(b'{')?;
        expect_key(stream, ".ir_name:")?;
        let ir_name = StringLiteral::parse(stream)?;
        expect_key(stream, ".sourceFileName:")?;
        let file = stream.plain_integer("a file number")?;
        let text = SourceText::parse(stream)?;
        stream.expect(b'}')?;
        Ok(Self { ir_name, file, text, span: stream.span_from(start) })
    }
}

/// Consumes a word and its colon, which are one token.
fn expect_key(stream: &mut PtxTokenStream<'_>, key: &str) -> Parsed<()> {
    if !stream.rest().starts_with(key.as_bytes()) {
        return Err(stream.unexpected(&format!("`{key}`")));
    }
    stream.advance(key.len());
    Ok(())
}

impl PtxParser for SourceText {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let mut lines = stream.rest().split_inclusive(|&byte| byte == b'\n');
        let opener = lines.next().unwrap_or_default();
        if opener.trim_ascii_end() != b".source_begin" {
            return Err(stream.unexpected("`.source_begin` at the end of a line"));
        }
        let start = stream.position() + opener.len();
        let mut end = start;
        for line in lines {
            if Self::is_end(line) {
                let text = String::from_utf8_lossy(&stream.source()[start..end]);
                let text = Self::new(&text).map_err(|_| {
                    let message = "embedded source text cannot hold NUL";
                    stream.error(Code::Encoding, Span::new(start, end), message)
                })?;
                stream.resume_at(end + line.trim_ascii_end().len());
                return Ok(text);
            }
            end += line.len();
        }
        let help = "end it with `.source_end` on a line of its own";
        Err(stream.refuse("this source text is never closed", help))
    }
}
