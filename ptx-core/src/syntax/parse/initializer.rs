//! What follows `=` in a declaration.

use crate::base::diagnostic::Code;
use crate::base::error::Parsed;
use crate::base::limits::MAX_NESTING;
use crate::lex::bytes::is_name_start;
use crate::lex::name::Name;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::operand::constant::Constant;
use crate::operand::literal::short_digits;
use crate::tree::initializer::{
    FieldValue, Initializer, Masked, MaskedValue, OpaqueField, OpaqueMember, SamplerMode,
    SymbolAddress,
};
use crate::tree::initializer_list::{InitializerList, ListBuilder};

impl PtxParser for Initializer {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        if is_at_list(stream) {
            InitializerList::parse(stream).map(Self::List)
        } else {
            value(stream)
        }
    }
}

impl PtxParser for InitializerList {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        stream.expect(b'{')?;
        let mut list = ListBuilder::default();
        loop {
            read_short_decimals(stream, &mut list);
            match stream.peek() {
                b'{' if list.depth() + 1 == MAX_NESTING => {
                    return Err(stream.too_deep("the braces of this initialiser"));
                }
                b'{' if is_at_list(stream) => {
                    list.open();
                    stream.advance(1);
                    continue;
                }
                // An empty list: after a comma, `eat_comma` has refused this.
                b'}' => {}
                _ => match value(stream)? {
                    Initializer::Constant(constant) => list.push_constant(constant),
                    other => list.push(&other),
                },
            }
            while !stream.eat_comma()? {
                stream.close_list(b'}')?;
                if !list.close() {
                    return Ok(list.finish());
                }
            }
        }
    }
}

/// Reads a run of `1, 2, 3, ` as compilers write tables, up to the last number of the run.
#[inline(never)]
fn read_short_decimals(stream: &mut PtxTokenStream<'_>, list: &mut ListBuilder) {
    let (text, mut read) = (stream.rest(), 0);
    while let Some(window) = text.get(read..).and_then(<[u8]>::first_chunk::<16>)
        && let Some((value, length)) = short_digits(window)
    {
        read += match window[length..] {
            [b',', b' ', b'0'..=b'9', ..] => length + 2,
            [b',', b'0'..=b'9', ..] => length + 1,
            _ => break,
        };
        list.push_signed(value);
    }
    if read > 0 {
        stream.advance(read);
    }
}

/// Whether a brace is next that opens a list, and not the fields of an opaque type.
fn is_at_list(stream: &PtxTokenStream<'_>) -> bool {
    let mut ahead = stream.lookahead();
    ahead.eat(b'{') && !(is_name_start(ahead.peek()) && ahead.byte_after_word() == b'=')
}

fn is_at_symbol(stream: &PtxTokenStream<'_>) -> bool {
    is_name_start(stream.peek()) && !stream.is_at_literal()
}

/// Any initialiser but a list.
#[inline]
fn value(stream: &mut PtxTokenStream<'_>) -> Parsed<Initializer> {
    match stream.peek() {
        b'0'..=b'9' | b'-' => {}
        b'{' => return fields(stream).map(Initializer::Fields),
        b'"' => {
            let help = "list its bytes as numbers, as in `{104, 105, 0}`";
            return Err(stream.refuse("a string cannot be an initialiser", help));
        }
        _ if is_at_symbol(stream) => return SymbolAddress::parse(stream).map(Into::into),
        _ => {}
    }
    let start = stream.position();
    let constant = Constant::parse(stream)?;
    if stream.peek() != b'(' {
        return Ok(Initializer::Constant(constant));
    }
    stream.resume_at(start);
    Masked::parse(stream).map(Initializer::Masked)
}

impl PtxParser for Masked {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        let mask: u64 = stream.plain_integer("a mask")?;
        let byte = (0..8).find(|byte| mask == 0xFF << (8 * byte));
        let byte = byte.ok_or_else(|| {
            let message = "a mask must select one whole byte";
            let error = stream.error(Code::InvalidConstant, stream.span_from(start), message);
            error.with_help("write `0xFF`, `0xFF00` and so on, or put a comma before the `(`")
        })?;
        stream.expect(b'(')?;
        let value = if is_at_symbol(stream) {
            MaskedValue::Address(SymbolAddress::parse(stream)?)
        } else {
            MaskedValue::Integer(stream.integer_expression("a masked value")?)
        };
        stream.expect(b')')?;
        Ok(Self { byte, value })
    }
}

impl PtxParser for SymbolAddress {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let mut name = Name::parse(stream)?;
        let generic = name == "generic" && stream.eat(b'(');
        if generic {
            name = Name::parse(stream)?;
            if stream.peek() == b'+' {
                let help = "write the offset after it, as in `generic(table)+4`";
                return Err(stream.refuse("`generic` takes a name alone", help));
            }
            stream.expect(b')')?;
        }
        let offset = match stream.peek() {
            b'+' => {
                stream.advance(1);
                stream.integer_expression("an offset")?
            }
            b'-' => {
                let help = "add a negative offset, as in `table+-4`";
                return Err(stream.refuse("an offset cannot be subtracted", help));
            }
            b'[' => {
                let help = "add its offset in bytes, as in `table+8`";
                return Err(stream.refuse("an initialiser cannot name an array element", help));
            }
            _ => 0,
        };
        Ok(Self { name, generic, offset })
    }
}

fn fields(stream: &mut PtxTokenStream<'_>) -> Parsed<Vec<OpaqueField>> {
    stream.expect(b'{')?;
    let fields = stream.comma_list(OpaqueField::parse)?;
    stream.close_list(b'}')?;
    Ok(fields)
}

impl PtxParser for OpaqueField {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let member = OpaqueMember::parse(stream)?;
        stream.expect(b'=')?;
        let value = if is_at_symbol(stream) {
            FieldValue::Mode(SamplerMode::parse(stream)?)
        } else {
            FieldValue::Constant(Constant::parse(stream)?)
        };
        Ok(Self { member, value })
    }
}
