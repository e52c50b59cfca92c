//! Constant expressions, evaluated as they are read. Nothing here recurses.

use super::constant::Constant;
use super::evaluate::{Binary, Unary, Undefined, choose};
use crate::base::diagnostic::Code;
use crate::base::error::{Parsed, PtxParseError};
use crate::base::limits::MAX_NESTING;
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;

impl PtxParser for Constant {
    #[inline]
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        let value = match stream.rest() {
            [b'0'..=b'9', ..] => stream.literal("a number")?,
            [b'-', b'1'..=b'9', ..] => {
                stream.advance(1);
                match stream.literal("a number")? {
                    Self::Signed(value) => Self::Signed(value.wrapping_neg()),
                    _ => {
                        stream.resume_at(start);
                        return Expression::default().read(stream);
                    }
                }
            }
            _ => return Expression::default().read(stream),
        };
        if matches!(stream.peek(), b',' | b';' | b']' | b'}') {
            return Ok(value);
        }
        stream.resume_at(start);
        Expression::default().read(stream)
    }
}

impl PtxTokenStream<'_> {
    /// Reads an expression whose value must be an integer. An unsigned one keeps its bits.
    pub(crate) fn integer_expression(&mut self, what: &str) -> Parsed<i64> {
        let start = self.position();
        Constant::parse(self)?.as_i64().ok_or_else(|| {
            let message = format!("{what} must be an integer");
            self.error(Code::InvalidConstant, self.span_from(start), message)
        })
    }
}

/// An operator that waits for the value on its right.
#[derive(Clone, Copy)]
enum Pending {
    Unary(Unary),
    Binary(Binary),
    Parenthesis,
    /// After `?`.
    Then,
    /// After `:`.
    Otherwise,
}

#[derive(Default)]
struct Expression {
    pending: Vec<(Pending, Span)>,
    /// The values on the left of the pending operators.
    values: Vec<Constant>,
    depth: usize,
}

impl Expression {
    fn read(mut self, stream: &mut PtxTokenStream<'_>) -> Parsed<Constant> {
        let mut value = self.operand(stream)?;
        loop {
            let (operator, length) = if let Some((binary, length)) = Binary::scan(stream.rest()) {
                value = self.reduce(value, binary.precedence(), stream)?;
                (Pending::Binary(binary), length)
            } else if stream.peek() == b'?' {
                value = self.reduce(value, 1, stream)?;
                (Pending::Then, 1)
            } else {
                value = self.reduce(value, 0, stream)?;
                match (self.pending.pop(), stream.rest()) {
                    (_, [b'%', b'0'..=b'9', ..]) => return Err(remainder_as_name(stream)),
                    (None, _) => return Ok(value),
                    (Some((Pending::Then, _)), [b':', ..]) => (Pending::Otherwise, 1),
                    (Some((Pending::Then, _)), _) => return Err(stream.unexpected("`:`")),
                    (Some(_), _) => {
                        stream.expect(b')')?;
                        self.depth -= 1;
                        continue;
                    }
                }
            };
            self.values.push(value);
            self.push(operator, length, stream);
            value = self.operand(stream)?;
        }
    }

    fn push(&mut self, operator: Pending, length: usize, stream: &mut PtxTokenStream<'_>) {
        let start = stream.position();
        self.pending.push((operator, Span::new(start, start + length)));
        stream.advance(length);
    }

    /// Reads prefix operators and opening parentheses, and the literal after them.
    fn operand(&mut self, stream: &mut PtxTokenStream<'_>) -> Parsed<Constant> {
        loop {
            let unary = match stream.peek() {
                b'+' => Unary::Plus,
                b'-' => Unary::Minus,
                b'!' => Unary::Not,
                b'~' => Unary::Complement,
                b'(' => {
                    self.parenthesis(stream)?;
                    continue;
                }
                _ => return self.literal(stream),
            };
            self.push(Pending::Unary(unary), 1, stream);
        }
    }

    fn parenthesis(&mut self, stream: &mut PtxTokenStream<'_>) -> Parsed<()> {
        let start = stream.position();
        stream.advance(1);
        let operator = if stream.peek() == b'.' && !stream.is_at_literal() {
            let cast = stream.eat_keyword(|word| match word {
                ".s64" => Some(Unary::ToSigned),
                ".u64" => Some(Unary::ToUnsigned),
                _ => None,
            });
            let cast = cast.ok_or_else(|| stream.unexpected("`.s64` or `.u64`, the only casts"))?;
            stream.expect(b')')?;
            Pending::Unary(cast)
        } else if self.depth == MAX_NESTING {
            stream.resume_at(start);
            return Err(stream.too_deep("parentheses"));
        } else {
            self.depth += 1;
            Pending::Parenthesis
        };
        self.pending.push((operator, stream.span_from(start)));
        Ok(())
    }

    fn literal(&self, stream: &mut PtxTokenStream<'_>) -> Parsed<Constant> {
        let start = stream.position();
        let value = stream.literal("a number")?;
        let stands_alone = || match self.pending.last() {
            None => Binary::scan(stream.rest()).is_none(),
            Some((operator, _)) => {
                matches!(operator, Pending::Parenthesis) && stream.peek() == b')'
            }
        };
        match value {
            Constant::F32(bits) if !stands_alone() => Err(self.misplaced_f32(bits, start, stream)),
            _ => Ok(value),
        }
    }

    #[cold]
    fn misplaced_f32(&self, bits: u32, start: usize, stream: &PtxTokenStream<'_>) -> PtxParseError {
        let (message, help) = match self.pending.last() {
            Some((Pending::Unary(Unary::Minus), _)) => (
                "a `0f` literal cannot be negated",
                format!("flip its sign bit: `0f{:08X}`", bits ^ (1 << 31)),
            ),
            _ => (
                "a `0f` literal cannot be part of an expression",
                format!("write it in decimal: `{:?}`", f32::from_bits(bits)),
            ),
        };
        let error = stream.error(Code::InvalidConstant, stream.span_from(start), message);
        error.with_help(help)
    }

    /// Applies the pending operators that bind at least as tightly as `precedence`.
    fn reduce(
        &mut self,
        mut value: Constant,
        precedence: u8,
        stream: &PtxTokenStream<'_>,
    ) -> Parsed<Constant> {
        while let Some(&(operator, span)) = self.pending.last() {
            let (result, used) = match (operator, &self.values[..]) {
                (Pending::Unary(unary), _) => (unary.apply(value), 0),
                (Pending::Binary(binary), &[.., left]) if binary.precedence() >= precedence => {
                    (binary.apply(left, value), 1)
                }
                (Pending::Otherwise, &[.., condition, then]) if precedence == 0 => {
                    (choose(condition, then, value), 2)
                }
                _ => break,
            };
            value = result.map_err(|(message, help): Undefined| {
                let error = stream.error(Code::InvalidConstant, span, message);
                error.with_help(help)
            })?;
            self.values.truncate(self.values.len() - used);
            self.pending.pop();
        }
        Ok(value)
    }
}

#[cold]
fn remainder_as_name(stream: &PtxTokenStream<'_>) -> PtxParseError {
    let message = format!("{} is a name, not a remainder", quoted(stream.peek_word()));
    stream.refuse(message, "put a space after `%`")
}
