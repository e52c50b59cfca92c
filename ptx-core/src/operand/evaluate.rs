//! The operators of constant expressions, with the results that `ptxas` gives.

use std::cmp::Ordering;

use super::constant::Constant;

/// Why an operation has no value: what is wrong, and what to change.
pub(super) type Undefined = (&'static str, &'static str);

const NEEDS_INTEGER: Undefined = (
    "this operator takes only integers",
    "floating-point numbers can be added, subtracted, multiplied, divided and compared",
);
const MIXED: Undefined = (
    "this operator has an integer on one side and a floating-point number on the other",
    "PTX converts neither: write `2.0` for `2`",
);
const BY_ZERO: Undefined = (
    "division by zero in a constant expression",
    "every part of an expression is evaluated, even one that `?:` or `&&` does not need",
);
const OVERFLOW: Undefined = (
    "the quotient does not fit in a signed 64-bit integer",
    "write 0x8000000000000000 if that is the value you mean",
);

#[derive(Clone, Copy)]
pub(super) enum Unary {
    Plus,
    Minus,
    Not,
    Complement,
    ToSigned,
    ToUnsigned,
}

#[derive(Clone, Copy)]
pub(super) enum Binary {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
}

fn bits(value: Constant) -> Result<u64, Undefined> {
    value.as_i64().map(i64::cast_unsigned).ok_or(NEEDS_INTEGER)
}

fn integer(bits: u64, is_signed: bool) -> Constant {
    if is_signed { Constant::Signed(bits.cast_signed()) } else { Constant::Unsigned(bits) }
}

fn truth(holds: bool) -> Constant {
    Constant::Signed(holds.into())
}

fn is_signed(value: Constant) -> bool {
    matches!(value, Constant::Signed(_))
}

/// `ptxas` does not widen a `0f` literal in an expression: it reads the same bits as a double.
fn double(value: Constant) -> Option<f64> {
    match value {
        Constant::F32(bits) => Some(f64::from_bits(bits.into())),
        Constant::F64(bits) => Some(f64::from_bits(bits)),
        Constant::Signed(_) | Constant::Unsigned(_) => None,
    }
}

impl Unary {
    #[inline]
    pub(super) fn apply(self, value: Constant) -> Result<Constant, Undefined> {
        Ok(match self {
            Self::Plus => value,
            Self::Minus => match double(value) {
                Some(number) => (-number).into(),
                None => integer(bits(value)?.wrapping_neg(), is_signed(value)),
            },
            Self::Not => truth(bits(value)? == 0),
            Self::Complement => Constant::Unsigned(!bits(value)?),
            Self::ToSigned => integer(bits(value)?, true),
            Self::ToUnsigned => integer(bits(value)?, false),
        })
    }
}

/// `condition ? then : otherwise`. The result keeps the signedness of the value chosen.
pub(super) fn choose(
    condition: Constant,
    then: Constant,
    otherwise: Constant,
) -> Result<Constant, Undefined> {
    bits(then)?;
    bits(otherwise)?;
    Ok(if bits(condition)? != 0 { then } else { otherwise })
}

impl Binary {
    /// The operator that starts `text`, and its length.
    pub(super) fn scan(text: &[u8]) -> Option<(Self, usize)> {
        Some(match text {
            [b'<', b'<', ..] => (Self::ShiftLeft, 2),
            [b'>', b'>', ..] => (Self::ShiftRight, 2),
            [b'<', b'=', ..] => (Self::LessOrEqual, 2),
            [b'>', b'=', ..] => (Self::GreaterOrEqual, 2),
            [b'=', b'=', ..] => (Self::Equal, 2),
            [b'!', b'=', ..] => (Self::NotEqual, 2),
            [b'&', b'&', ..] => (Self::And, 2),
            [b'|', b'|', ..] => (Self::Or, 2),
            // A comment that is never closed, and a name.
            [b'/', b'*', ..] => return None,
            [b'%', next, ..] if crate::lex::bytes::is_word_byte(*next) => return None,
            [b'*', ..] => (Self::Multiply, 1),
            [b'/', ..] => (Self::Divide, 1),
            [b'%', ..] => (Self::Remainder, 1),
            [b'+', ..] => (Self::Add, 1),
            [b'-', ..] => (Self::Subtract, 1),
            [b'<', ..] => (Self::Less, 1),
            [b'>', ..] => (Self::Greater, 1),
            [b'&', ..] => (Self::BitAnd, 1),
            [b'^', ..] => (Self::BitXor, 1),
            [b'|', ..] => (Self::BitOr, 1),
            _ => return None,
        })
    }

    /// As in C. A higher number binds tighter, and 0 is that of `?:`.
    pub(super) fn precedence(self) -> u8 {
        match self {
            Self::Multiply | Self::Divide | Self::Remainder => 10,
            Self::Add | Self::Subtract => 9,
            Self::ShiftLeft | Self::ShiftRight => 8,
            Self::Less | Self::Greater | Self::LessOrEqual | Self::GreaterOrEqual => 7,
            Self::Equal | Self::NotEqual => 6,
            Self::BitAnd => 5,
            Self::BitXor => 4,
            Self::BitOr => 3,
            Self::And => 2,
            Self::Or => 1,
        }
    }

    pub(super) fn apply(self, left: Constant, right: Constant) -> Result<Constant, Undefined> {
        match (double(left), double(right)) {
            (None, None) => self.on_integers(left, right),
            (Some(left), Some(right)) => self.on_doubles(left, right),
            _ => Err(MIXED),
        }
    }

    fn on_integers(self, left: Constant, right: Constant) -> Result<Constant, Undefined> {
        let (a, b) = (bits(left)?, bits(right)?);
        let (signed_a, signed_b) = (a.cast_signed(), b.cast_signed());
        let are_signed = is_signed(left) && is_signed(right);
        let common = |bits| integer(bits, are_signed);
        Ok(match self {
            Self::Multiply => common(a.wrapping_mul(b)),
            Self::Divide | Self::Remainder if b == 0 => return Err(BY_ZERO),
            Self::Divide if are_signed => signed_a.checked_div(signed_b).ok_or(OVERFLOW)?.into(),
            Self::Divide => common(a / b),
            Self::Remainder => Constant::Unsigned(a % b),
            Self::Add => common(a.wrapping_add(b)),
            Self::Subtract => common(a.wrapping_sub(b)),
            Self::ShiftLeft => integer(a << (b % 64), is_signed(left)),
            Self::ShiftRight if is_signed(left) => Constant::Signed(signed_a >> (b % 64)),
            Self::ShiftRight => Constant::Unsigned(a >> (b % 64)),
            Self::BitAnd => common(a & b),
            Self::BitXor => common(a ^ b),
            Self::BitOr => common(a | b),
            Self::And => truth(a != 0 && b != 0),
            Self::Or => truth(a != 0 || b != 0),
            _ if are_signed => self.compare(Some(signed_a.cmp(&signed_b)))?,
            _ => self.compare(Some(a.cmp(&b)))?,
        })
    }

    fn on_doubles(self, a: f64, b: f64) -> Result<Constant, Undefined> {
        let (result, operands) = match self {
            Self::Multiply => (a * b, [b, a]),
            Self::Divide if b == 0.0 => return Err(BY_ZERO),
            Self::Divide => (a / b, [a, b]),
            Self::Add => (a + b, [b, a]),
            Self::Subtract => (a - b, [a, b]),
            _ => return self.compare(a.partial_cmp(&b)),
        };
        if !result.is_nan() {
            return Ok(result.into());
        }
        // Rust leaves the bits of a NaN open. These are the ones that `ptxas` gives on x86-64.
        const QUIET: u64 = 0x7FF8 << 48;
        let inherited = operands.into_iter().find(|operand| operand.is_nan());
        Ok(Constant::F64(inherited.unwrap_or(-0.0).to_bits() | QUIET))
    }

    fn compare(self, order: Option<Ordering>) -> Result<Constant, Undefined> {
        Ok(truth(match self {
            Self::Less => order.is_some_and(Ordering::is_lt),
            Self::Greater => order.is_some_and(Ordering::is_gt),
            Self::LessOrEqual => order.is_some_and(Ordering::is_le),
            Self::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
            Self::Equal => order.is_some_and(Ordering::is_eq),
            Self::NotEqual => !order.is_some_and(Ordering::is_eq),
            _ => return Err(NEEDS_INTEGER),
        }))
    }
}
