//! Reading the operands of an instruction into a list that is used again for the next.

use std::iter::once_with;

use super::arrange::Shape;
use crate::base::error::PtxParseError;
use crate::instruction::explain::operands::separator_error;
use crate::lex::name::Name;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::operand::literal::short_decimal;
use crate::operand::types::{AddressOperand, BasedAddress, GeneralOperand, Operand};

/// Reads the operands and the semicolon. `are_usual` tells that none in the list owns memory.
#[inline]
pub(crate) fn read_operands(
    stream: &mut PtxTokenStream<'_>,
    operands: &mut Vec<Operand>,
    are_usual: &mut bool,
) -> Result<Shape, PtxParseError> {
    discard(operands, std::mem::replace(are_usual, true));
    let mut shape = Shape::EMPTY;
    if matches!(stream.peek(), b'}' | b'@' | 0) {
        return Err(separator_error(stream));
    }
    while !(operands.is_empty() && stream.eat(b';')) {
        let length = read_usual(stream.rest(), operands, &mut shape);
        if length > 0 {
            let is_last = stream.rest().get(length - 1) == Some(&b';');
            stream.advance(length);
            if is_last {
                break;
            }
        }
        *are_usual = false;
        let operand = Operand::parse(stream)?;
        shape = shape.then_operand(&operand);
        operands.push(operand);
        if stream.eat(b';') {
            break;
        } else if !stream.eat(b',') {
            return Err(separator_error(stream));
        }
    }
    Ok(shape)
}

/// Reads registers, small numbers, addresses and labels as compilers lay them out, as most are.
///
/// It gives the length read, which ends with the separator after the last of them.
#[inline(always)]
fn read_usual(text: &[u8], operands: &mut Vec<Operand>, shape: &mut Shape) -> usize {
    let (mut start, mut end) = (0, 0);
    while let Some(window) = text.get(start..).and_then(<[u8]>::first_chunk::<10>) {
        // `extend` writes the operand in place, where `push` would copy it there.
        let length = if let Some((name, length)) = Name::lex_usual(window) {
            if !matches!(window[length], b',' | b';') {
                break;
            }
            operands.extend(once_with(|| Operand::General(GeneralOperand::Name(name))));
            *shape = shape.then(Shape::NAME);
            length
        } else if let Some((value, length)) = short_decimal(window)
            && matches!(window[length], b',' | b';')
        {
            operands.extend(once_with(|| Operand::General(value.into())));
            *shape = shape.then(Shape::INTEGER);
            length
        } else if let Some((address, length)) = usual_address(&text[start..]) {
            *shape = shape.then_address(&address);
            operands.extend(once_with(|| Operand::Address(AddressOperand::Based(address))));
            length
        } else if let Some((name, length)) = Name::lex_label(&text[start..])
            && text.get(start + length) == Some(&b';')
        {
            operands.extend(once_with(|| Operand::General(GeneralOperand::Name(name))));
            *shape = shape.then(Shape::NAME);
            length
        } else {
            break;
        };
        end = start + length + 1;
        if text.get(end - 1) == Some(&b';') {
            break;
        }
        start = end + usize::from(text.get(end) == Some(&b' '));
    }
    end
}

/// The `[%rd1]` or `[%rd1+8]` that starts `text` and its length, if a separator follows.
#[inline(always)]
fn usual_address(text: &[u8]) -> Option<(BasedAddress, usize)> {
    let inside = text.strip_prefix(b"[")?;
    let (base, length) = Name::lex_usual(inside)?;
    let (offset, rest) = match inside.get(length..)? {
        [b'+', digits @ ..] => {
            let (offset, length) = short_decimal(digits)?;
            (Some(offset), digits.get(length..)?)
        }
        rest => (None, rest),
    };
    let [b']', b',' | b';', ..] = rest else { return None };
    let (offset, explicit_zero) = (offset.unwrap_or(0), offset == Some(0));
    Some((BasedAddress { base, offset, explicit_zero }, text.len() - rest.len() + 1))
}

/// Empties the list. Dropping calls out of line for each operand, so usual ones are forgotten.
#[inline]
fn discard(operands: &mut Vec<Operand>, are_usual: bool) {
    if !are_usual {
        operands.clear();
    }
    while let Some(operand) = operands.pop() {
        std::mem::forget(operand);
    }
}
