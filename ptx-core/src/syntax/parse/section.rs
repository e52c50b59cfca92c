//! Debug data. A module built with `-G` is mostly this, a few bytes to a line.

use super::recovery::Mistakes;
use crate::base::diagnostic::Code;
use crate::base::error::{Parsed, PtxParseError};
use crate::base::span::Span;
use crate::lex::bytes::{is_name_start, is_word_byte, word_length};
use crate::lex::name::Name;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::operand::literal::short_digits;
use crate::tree::debug::DebugSymbol;
use crate::tree::section::{Data, DataWidth, Dwarf, DwarfLine, Section, SectionEntry};
use crate::tree::statement::Label;
use crate::tree::text::{SectionName, StringLiteral};

impl PtxParser for SectionName {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let name = stream.eat_keyword(Self::from_word);
        name.ok_or_else(|| stream.unexpected("a section name such as `.debug_info`"))
    }
}

impl PtxParser for Section {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        section(stream, &mut Mistakes::strict())
    }
}

pub(super) fn section(stream: &mut PtxTokenStream<'_>, mistakes: &mut Mistakes) -> Parsed<Section> {
    let start = stream.position();
    stream.expect_word(".section")?;
    let name = SectionName::parse(stream)?;
    stream.expect(b'{')?;
    let (mut entries, mut run) = (Vec::new(), Run::default());
    while !stream.eat(b'}') {
        let line_start = stream.position();
        if let Err(error) = line(stream, &mut run, &mut entries) {
            mistakes.skip_data_line(error, line_start, stream)?;
        }
    }
    entries.extend(run.take().map(SectionEntry::Data));
    entries.shrink_to_fit();
    Ok(Section { name, entries, first_negative: run.first_negative, span: stream.span_from(start) })
}

#[inline]
fn line(
    stream: &mut PtxTokenStream<'_>,
    run: &mut Run,
    entries: &mut Vec<SectionEntry>,
) -> Parsed<()> {
    let entry = match eat_width(stream) {
        Some(bits) if is_at_number(stream) => {
            if bits != run.bits {
                entries.extend(run.take().map(SectionEntry::Data));
            }
            return run.read(bits, stream);
        }
        Some(bits) => SectionEntry::Data(address(bits, stream)?),
        None if is_name_start(stream.peek()) => SectionEntry::Label(Label::parse(stream)?),
        None => return Err(stream.unexpected("`.b8`, `.b16`, `.b32`, `.b64`, a label or `}`")),
    };
    entries.extend(run.take().map(SectionEntry::Data));
    entries.push(entry);
    Ok(())
}

/// Consumes the type that starts a line of data, and gives its width in bits.
#[inline]
fn eat_width(stream: &mut PtxTokenStream<'_>) -> Option<u32> {
    let rest = stream.rest();
    let word = match rest {
        [b'.', b'b', b'8', b' ', ..] => &rest[..3],
        [b'.', b'b', b'3' | b'6', b'2' | b'4', b' ', ..] => &rest[..4],
        _ => rest.get(..word_length(rest))?,
    };
    let bits = match word {
        b".b8" | b".byte" => 8,
        b".b16" => 16,
        b".b32" | b".4byte" => 32,
        b".b64" | b".quad" => 64,
        _ => return None,
    };
    stream.advance(word.len());
    Some(bits)
}

#[inline]
fn is_at_number(stream: &PtxTokenStream<'_>) -> bool {
    matches!(stream.peek(), b'0'..=b'9' | b'-')
}

/// Numbers of one width, gathered over many lines in a buffer that is used again.
#[derive(Default)]
struct Run {
    bits: u32,
    values: Vec<u64>,
    first_negative: Span,
}

impl Run {
    #[inline]
    fn read(&mut self, bits: u32, stream: &mut PtxTokenStream<'_>) -> Parsed<()> {
        self.bits = bits;
        loop {
            let length = self.read_plain(stream.rest());
            if length > 0 {
                stream.advance(length);
            } else {
                let (start, is_negative) = (stream.position(), stream.peek() == b'-');
                self.values.push(other_number(bits, stream)?);
                if is_negative && self.first_negative.is_empty() {
                    self.first_negative = stream.span_from(start);
                }
            }
            if !stream.eat(b',') {
                return Ok(());
            }
        }
    }

    /// Reads on for as long as `text` is laid out as compilers write it, and gives the length read.
    #[inline]
    fn read_plain(&mut self, text: &[u8]) -> usize {
        let largest = u64::MAX >> (64 - self.bits);
        let (mut next, mut read) = (0, 0);
        while let Some(window) = text.get(next..).and_then(<[u8]>::first_chunk::<16>)
            && let Some((value, length)) = short_digits(window)
            && value.cast_unsigned() <= largest
        {
            let gap = match window[length..] {
                [b',', ..] => 1,
                [b'\n', b'.', b'b', b'8', b' ', ..] if self.bits == 8 => 5,
                [next, ..] if b".*+-/<".contains(&next) || is_word_byte(next) => break,
                _ => 0,
            };
            self.values.push(value.cast_unsigned());
            read = next + length;
            next = read + gap;
        }
        read
    }

    fn take(&mut self) -> Option<Data> {
        if self.values.is_empty() {
            return None;
        }
        let values = self.values.drain(..);
        Some(match self.bits {
            8 => Data::B8(values.map(|value| value as u8).collect()),
            16 => Data::B16(values.map(|value| value as u16).collect()),
            32 => Data::B32(values.map(|value| value as u32).collect()),
            _ => Data::B64(values.collect()),
        })
    }
}

fn other_number(bits: u32, stream: &mut PtxTokenStream<'_>) -> Parsed<u64> {
    let start = stream.position();
    let is_negative = stream.eat(b'-');
    if !stream.peek().is_ascii_digit() {
        return Err(stream.unexpected("a number"));
    }
    let written: u64 = stream.plain_integer("debug data")?;
    // `ptxas` drops the upper half of a narrow value before it looks at the range.
    let magnitude = match bits {
        64 => written,
        _ => written & u64::from(u32::MAX),
    };
    let largest = u64::MAX >> (64 - bits);
    match is_negative {
        true if (1..=largest / 2 + 1).contains(&magnitude) => Ok(magnitude.wrapping_neg()),
        false if magnitude <= largest => Ok(magnitude),
        _ => {
            let message = format!("this number does not fit in `.b{bits}`");
            Err(stream.error(Code::InvalidConstant, stream.span_from(start), message))
        }
    }
}

/// Reads `label`, `label+4` or `end-start`.
fn address(bits: u32, stream: &mut PtxTokenStream<'_>) -> Parsed<Data> {
    let width = match bits {
        32 => DataWidth::B32,
        64 => DataWidth::B64,
        _ => return Err(too_narrow(stream)),
    };
    let symbol = DebugSymbol::parse(stream)?;
    if stream.peek() == b'.'
        && !stream.follows_space()
        && eat_width(&mut stream.lookahead()).is_none()
    {
        return Err(stream.dotted_name());
    }
    Ok(match symbol {
        DebugSymbol::Name(end) if stream.eat(b'-') => {
            Data::Difference { width, end, start: Name::parse(stream)? }
        }
        symbol => Data::Address { width, symbol, offset: stream.debug_offset()? },
    })
}

#[cold]
fn too_narrow(stream: &PtxTokenStream<'_>) -> PtxParseError {
    let error = stream.unexpected("a number");
    if is_name_start(stream.peek()) {
        return error.with_help("an address needs `.b32` or `.b64`");
    }
    error
}

/// Reads the next line, and the lines after it if they hold more numbers of its width.
impl PtxParser for Data {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let expected = "`.b8`, `.b16`, `.b32` or `.b64`";
        let bits = eat_width(stream).ok_or_else(|| stream.unexpected(expected))?;
        let mut run = Run::default();
        while is_at_number(stream) {
            run.read(bits, stream)?;
            let mut ahead = stream.lookahead();
            if eat_width(&mut ahead) != Some(bits) || !is_at_number(&ahead) {
                break;
            }
            stream.resume_at(ahead.position());
        }
        run.take().map_or_else(|| address(bits, stream), Ok)
    }
}

impl PtxParser for SectionEntry {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        match stream.peek() {
            b'.' => Data::parse(stream).map(Self::Data),
            _ => Label::parse(stream).map(Self::Label),
        }
    }
}

impl PtxParser for Dwarf {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        stream.expect_word("@@DWARF")?;
        Ok(Self { line: DwarfLine::parse(stream)?, span: stream.span_from(start) })
    }
}

impl PtxParser for DwarfLine {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        if stream.eat_word(".section") {
            let name = SectionName::parse(stream)?;
            stream.expect(b',')?;
            let flags = StringLiteral::parse(stream)?;
            stream.expect(b',')?;
            stream.expect_word("@progbits")?;
            return Ok(Self::Section { name, flags });
        }
        let start = stream.position();
        match Data::parse(stream)? {
            Data::Difference { .. } | Data::Address { offset: 1.., .. } => {
                let message = "`@@DWARF` takes a label alone, with nothing added or subtracted";
                let error = stream.error(Code::Syntax, stream.span_from(start), message);
                Err(error.with_help("write this data in a `.section`"))
            }
            data => Ok(Self::Data(data)),
        }
    }
}
