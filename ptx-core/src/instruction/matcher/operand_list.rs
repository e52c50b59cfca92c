//! Reading the operands of an instruction into a list that is used again for the next.

use std::hint::cold_path;
use std::iter::once_with;

use super::shape::Shape;
use crate::base::error::Parsed;
use crate::instruction::explain::operands::separator_error;
use crate::lex::bytes::is_word_byte;
use crate::lex::short_name::ShortName;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::lex::window::Window;
use crate::operand::constant::Constant;
use crate::operand::literal::{scan, short_decimal};
use crate::operand::types::{AddressOperand, BasedAddress, GeneralOperand, Operand};

/// The operands of the instruction that was read last.
#[derive(Default)]
pub(super) struct OperandList {
    operands: Vec<Operand>,
    /// Whether some operand may own heap memory, and so has to be dropped.
    needs_drop: bool,
}

impl OperandList {
    pub(super) fn as_slice(&self) -> &[Operand] {
        &self.operands
    }

    /// Not a slice, whose pointer and length would be stored and reloaded for every instruction.
    #[inline(always)]
    pub(super) fn as_mut_vec(&mut self) -> &mut Vec<Operand> {
        &mut self.operands
    }

    /// Moves the operands out, and keeps the buffer.
    pub(super) fn take(&mut self) -> Vec<Operand> {
        self.operands.drain(..).collect()
    }

    /// Reads the operands and the semicolon.
    pub(super) fn read(&mut self, stream: &mut PtxTokenStream<'_>) -> Parsed<Shape> {
        self.clear();
        if matches!(stream.peek(), b'}' | b'@' | 0) {
            return Err(separator_error(stream));
        }
        if stream.eat(b';') { Ok(Shape::EMPTY) } else { self.read_rest(stream, Shape::EMPTY) }
    }

    /// Reads the operands and the semicolon, if a usual operand is at `start` in `window`, which is
    /// over the rest of `stream`. Otherwise nothing is consumed.
    #[inline(always)]
    pub(super) fn read_if_usual(
        &mut self,
        stream: &mut PtxTokenStream<'_>,
        window: Window<'_>,
        start: usize,
    ) -> Option<Parsed<Shape>> {
        self.clear();
        let mut shape = Shape::EMPTY;
        if self.read_usual(stream, window, start, &mut shape) {
            return Some(Ok(shape));
        }
        (shape != Shape::EMPTY).then(|| self.read_rest(stream, shape))
    }

    /// Dropping calls out of line for each operand, so those that own nothing are forgotten.
    #[inline(always)]
    fn clear(&mut self) {
        if self.needs_drop {
            self.operands.clear();
            self.needs_drop = false;
        }
        while let Some(operand) = self.operands.pop() {
            std::mem::forget(operand);
        }
    }

    /// Reads one or more operands and the semicolon, after operands of `shape`.
    #[inline(never)]
    fn read_rest(&mut self, stream: &mut PtxTokenStream<'_>, mut shape: Shape) -> Parsed<Shape> {
        loop {
            let window = Window::over(stream.rest());
            if window.is_some_and(|window| self.read_usual(stream, window, 0, &mut shape)) {
                return Ok(shape);
            }
            self.needs_drop = true;
            let operand = Operand::parse(stream)?;
            shape = shape.then_operand(&operand);
            self.operands.push(operand);
            if stream.eat(b';') {
                return Ok(shape);
            } else if !stream.eat(b',') {
                return Err(separator_error(stream));
            }
        }
    }

    /// Reads registers, numbers, addresses and labels as compilers lay them out, each with
    /// its separator, from `start` in `window`. Tells whether it reached the semicolon.
    #[inline(always)]
    fn read_usual(
        &mut self,
        stream: &mut PtxTokenStream<'_>,
        window: Window<'_>,
        mut start: usize,
        shape: &mut Shape,
    ) -> bool {
        let mut end = 0;
        while let Some(text) = window.at(start)
            && shape.has_room()
            && let Some((code, length)) = self.push_usual(text)
        {
            *shape = shape.then_in_room(code);
            end = start + length + 1;
            if text[length] == b';' {
                match text[length + 1..] {
                    [b'\n', b'\t', b'@'..=b'z', ..] => stream.advance_to(end, end + 2),
                    // Libraries store their code with no indentation.
                    [b'\n', b'@'..=b'z', ..] => stream.advance_to(end, end + 1),
                    _ => stream.advance(end),
                }
                return true;
            }
            start = end + 1;
            if text[length + 1] != b' ' {
                // As a branch, this lets the processor start on the next operand sooner.
                cold_path();
                start = end;
            }
        }
        if end > 0 {
            stream.advance(end);
        }
        false
    }

    /// Appends the operand that starts `text`, if it is a usual one and a separator follows.
    /// Gives the code of its shape and its length.
    #[inline(always)]
    fn push_usual(&mut self, text: &[u8; Window::STEP]) -> Option<(u64, usize)> {
        let ends_at = |length: usize| matches!(text[length], b',' | b';');
        if let Some((name, length)) = ShortName::lex_register(text)
            && ends_at(length)
        {
            self.push(|| GeneralOperand::Name(name.into()).into());
            Some((Shape::NAME, length))
        } else if text[0] == b'[' {
            let (base, offset, length) = usual_address(text).filter(|found| ends_at(found.2))?;
            let (offset, explicit_zero) = (offset.unwrap_or(0), offset == Some(0));
            let address = || BasedAddress { base: base.into(), offset, explicit_zero };
            self.push(|| AddressOperand::Based(address()).into());
            Some((Shape::of_address(offset), length))
        } else if let Some((name, length)) = ShortName::lex_any(text) {
            ends_at(length).then(|| self.push(|| GeneralOperand::Name(name.into()).into()))?;
            Some((Shape::NAME, length))
        } else if let Some((value, length)) = signed_decimal(text) {
            ends_at(length).then(|| self.push(|| GeneralOperand::from(value).into()))?;
            Some((Shape::INTEGER, length))
        } else {
            let (value, length) = long_literal(text)?;
            ends_at(length).then(|| self.push(|| GeneralOperand::Constant(value).into()))?;
            Some((Shape::of_constant(value), length))
        }
    }

    /// `extend` writes the operand in place, where `Vec::push` would copy it there.
    #[inline(always)]
    fn push(&mut self, operand: impl FnOnce() -> Operand) {
        self.operands.extend(once_with(operand));
    }
}

/// The value and length of the short decimal integer that starts `text`, with its minus sign.
#[inline(always)]
fn signed_decimal(text: &[u8]) -> Option<(i64, usize)> {
    match text {
        [b'-', digits @ ..] => short_decimal(digits).map(|(value, length)| (-value, length + 1)),
        _ => short_decimal(text),
    }
}

/// The value and length of the number that starts `text`, if there is room for its separator.
#[inline(never)]
fn long_literal(text: &[u8; Window::STEP]) -> Option<(Constant, usize)> {
    let number = text[0].is_ascii_digit().then(|| scan(text).ok())?;
    number.filter(|&(_, length)| length + 1 < Window::STEP)
}

/// The `[%rd1]` or `[%rd1+8]` that starts `text`: its base, any offset, and its length.
#[inline(always)]
fn usual_address(text: &[u8; Window::STEP]) -> Option<(ShortName, Option<i64>, usize)> {
    let register = ShortName::lex_register(&text[1..]).filter(|it| !is_word_byte(text[1 + it.1]));
    let (base, length) = register.or_else(|| ShortName::lex_any(&text[1..]))?;
    let (offset, close) = match text[1 + length] {
        b'+' => {
            let (offset, digits) = signed_decimal(&text[2 + length..])?;
            (Some(offset), 2 + length + digits)
        }
        _ => (None, 1 + length),
    };
    // The separator and the byte after it must lie in `text` too.
    (close + 2 < Window::STEP && text[close] == b']').then_some((base, offset, close + 1))
}
