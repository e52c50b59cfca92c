//! Reading operands.

use std::iter::once_with;

use super::constant::Constant;
use super::types::{
    AddressOperand, ArrayElement, BasedAddress, GeneralOperand, Offset, Operand, Selected,
};
use crate::base::diagnostic::Code;
use crate::base::error::Parsed;
use crate::base::suggest::quoted;
use crate::lex::bytes::is_name_start;
use crate::lex::name::{Modifier, Name};
use crate::lex::short_name::ShortName;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;

impl PtxParser for Operand {
    #[inline]
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        match stream.peek() {
            b'[' => return bracketed(stream),
            b'(' if let Some(list) = list(stream)? => return Ok(Self::List(list)),
            _ => {}
        }
        match (GeneralOperand::parse(stream)?, stream.peek()) {
            (first, b'|') => pair(first, stream),
            (GeneralOperand::Element(element), b'.') => {
                marked(AddressOperand::Element(element), stream)
            }
            (operand, _) => Ok(Self::General(operand)),
        }
    }
}

impl PtxParser for GeneralOperand {
    #[inline]
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let Some(name) = stream.eat_name() else {
            return unnamed(stream);
        };
        match stream.peek() {
            b'.' | b'+' | b'[' => after_name(name, stream),
            _ => Ok(Self::Name(name)),
        }
    }
}

impl PtxParser for AddressOperand {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        match Operand::parse(stream)? {
            Operand::Address(address) => Ok(address),
            Operand::General(GeneralOperand::Element(element)) => Ok(Self::Element(element)),
            _ => {
                stream.resume_at(start);
                Err(stream.unexpected("an address such as `[%rd1+8]`"))
            }
        }
    }
}

fn after_name(name: Name, stream: &mut PtxTokenStream<'_>) -> Parsed<GeneralOperand> {
    if stream.eat(b'+') {
        return Ok(Offset { base: name, offset: integer(stream)? }.into());
    }
    if stream.eat(b'[') {
        let index = stream.eat_name();
        let offset = if index.is_some() { added_offset(stream)? } else { integer(stream)? };
        stream.expect(b']')?;
        return Ok(ArrayElement { array: name, index, offset }.into());
    }
    selected(name, stream)
}

fn selected(name: Name, stream: &mut PtxTokenStream<'_>) -> Parsed<GeneralOperand> {
    if stream.peek() != b'.' {
        return Ok(GeneralOperand::Name(name));
    }
    Ok(Selected { name, selector: Modifier::parse(stream)? }.into())
}

/// An operand that does not start with a name.
fn unnamed(stream: &mut PtxTokenStream<'_>) -> Parsed<GeneralOperand> {
    let start = stream.position();
    match stream.peek() {
        b'{' => return vector(stream),
        sign @ (b'!' | b'-') => {
            stream.advance(1);
            match stream.eat_name() {
                Some(name) if sign == b'!' => return Ok(GeneralOperand::Not(Box::new(name))),
                Some(name) => {
                    return Ok(GeneralOperand::Negated(Box::new(selected(name, stream)?)));
                }
                None => stream.resume_at(start),
            }
        }
        _ => {}
    }
    sink_or_constant(stream)
}

#[inline]
fn sink_or_constant(stream: &mut PtxTokenStream<'_>) -> Parsed<GeneralOperand> {
    match stream.peek() {
        b'0'..=b'9' | b'.' | b'(' | b'+' | b'-' | b'!' | b'~' | b'W' => {
            Constant::parse(stream).map(GeneralOperand::Constant)
        }
        b'_' if stream.eat_word("_") => Ok(GeneralOperand::Sink),
        _ => Err(stream.unexpected("an operand")),
    }
}

fn vector(stream: &mut PtxTokenStream<'_>) -> Parsed<GeneralOperand> {
    stream.advance(1);
    // Guessing the length right saves shrinking the list.
    let is_pair = stream.rest().iter().take(24).filter(|byte| matches!(byte, b',' | b'}')).nth(1)
        == Some(&b'}');
    let mut elements = Vec::with_capacity(if is_pair { 2 } else { 4 });
    loop {
        while let Some(text) = stream.rest().first_chunk::<16>()
            && let Some((name, length)) = ShortName::lex_register(text)
            && let [b',', b' ', b'%', ..] = text[length..]
        {
            elements.extend(once_with(|| GeneralOperand::Name(name.into())));
            stream.advance_to(length + 1, length + 2);
        }
        elements.push(match stream.eat_name() {
            Some(name) => selected(name, stream)?,
            None => sink_or_constant(stream)?,
        });
        if closes_list(b'}', stream)? {
            return Ok(GeneralOperand::Vector(elements.into()));
        }
    }
}

/// Consumes what follows an item of a list, and tells whether that was the list's end.
#[inline]
fn closes_list(close: u8, stream: &mut PtxTokenStream<'_>) -> Parsed<bool> {
    if stream.eat(b',') {
        Ok(false)
    } else if stream.eat(close) {
        Ok(true)
    } else {
        Err(stream.unexpected(&format!("`,` or `{}`", char::from(close))))
    }
}

fn pair(first: GeneralOperand, stream: &mut PtxTokenStream<'_>) -> Parsed<Operand> {
    stream.advance(1);
    let second = match stream.eat_name() {
        Some(name) => GeneralOperand::Name(name),
        None if first != GeneralOperand::Sink && stream.eat_word("_") => GeneralOperand::Sink,
        None => return Err(stream.unexpected("a predicate register")),
    };
    Ok(Operand::Pair(Box::new([first, second])))
}

/// Reads `(a, b)`, unless the parenthesis opens a constant expression.
///
/// `(4)` is read as a list; a form that wants a value there takes its only item.
fn list(stream: &mut PtxTokenStream<'_>) -> Parsed<Option<Vec<GeneralOperand>>> {
    let start = stream.position();
    stream.advance(1);
    let mut items = Vec::new();
    let is_cast =
        stream.peek() == b'.' && stream.rest().get(1).is_some_and(u8::is_ascii_alphabetic);
    if !is_cast && !stream.eat(b')') {
        loop {
            items.push(match stream.eat_name() {
                Some(name) => GeneralOperand::Name(name),
                None => sink_or_constant(stream)?,
            });
            if closes_list(b')', stream)? {
                break;
            }
        }
    }
    let continues = matches!(items[..], [GeneralOperand::Constant(_)])
        && !matches!(stream.peek(), b',' | b';' | 0);
    if is_cast || continues {
        stream.resume_at(start);
        return Ok(None);
    }
    Ok(Some(items))
}

#[inline]
fn bracketed(stream: &mut PtxTokenStream<'_>) -> Parsed<Operand> {
    stream.advance(1);
    let address = match stream.eat_name() {
        Some(name) if stream.eat(b',') => return bracketed_list(name, stream),
        Some(base) => {
            let is_sum = stream.peek() == b'+';
            let offset = added_offset(stream)?;
            AddressOperand::Based(BasedAddress {
                base,
                offset,
                explicit_zero: is_sum && offset == 0,
            })
        }
        None if matches!(stream.peek(), b']' | b'_' | b'{' | b'[') => {
            return Err(stream.unexpected("a register, a variable or a number"));
        }
        None => AddressOperand::Absolute(integer(stream)?),
    };
    stream.expect(b']')?;
    marked(address, stream)
}

fn bracketed_list(first: Name, stream: &mut PtxTokenStream<'_>) -> Parsed<Operand> {
    let mut parts = vec![GeneralOperand::Name(first)];
    loop {
        parts.push(GeneralOperand::parse(stream)?);
        if closes_list(b']', stream)? {
            return Ok(Operand::Bracketed(parts));
        }
    }
}

#[inline]
fn marked(address: AddressOperand, stream: &mut PtxTokenStream<'_>) -> Parsed<Operand> {
    if stream.peek() != b'.' {
        return Ok(Operand::Address(address));
    }
    Ok(Operand::MarkedAddress(Box::new((address, Modifier::parse(stream)?))))
}

/// The `+4` that may follow the name in an address or an index.
#[inline]
fn added_offset(stream: &mut PtxTokenStream<'_>) -> Parsed<i64> {
    if stream.eat(b'+') {
        return integer(stream);
    }
    if stream.peek() == b'-' {
        let error =
            stream.error(Code::Syntax, stream.token_span(), "an offset cannot be subtracted");
        return Err(error
            .with_expected("`+` or `]`")
            .with_help("add a negative offset, as in `[%rd1+-4]`"));
    }
    Ok(0)
}

#[inline]
fn integer(stream: &mut PtxTokenStream<'_>) -> Parsed<i64> {
    let start = stream.position();
    if is_name_start(stream.peek()) && stream.peek_word() != "WARP_SZ" {
        let message =
            format!("an offset must be a constant, and {} is a name", quoted(stream.peek_word()));
        let error = stream.error(Code::Syntax, stream.token_span(), message);
        return Err(error
            .with_expected("an integer")
            .with_help("compute the sum in a register first"));
    }
    Constant::parse(stream)?.as_i64().ok_or_else(|| {
        let error = stream.error(
            Code::InvalidConstant,
            stream.span_from(start),
            "an offset must be an integer",
        );
        error.with_expected("an integer")
    })
}
