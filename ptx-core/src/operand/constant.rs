//! The values of literals and constant expressions.

use crate::lex::buffer::Buffer;
use crate::lex::traits::Print;

/// The value of a literal or a constant expression.
///
/// Expressions are evaluated as they are read, as `ptxas` evaluates them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constant {
    /// A signed integer, which is what a literal without `U` is if it fits.
    Signed(i64),
    /// An unsigned integer.
    Unsigned(u64),
    /// The bits of a single-precision number, written `0f3F800000`.
    F32(u32),
    /// The bits of a double-precision number, which is what a decimal literal is.
    F64(u64),
}

impl Constant {
    /// The value, if it is an integer. An unsigned one keeps its bits.
    pub fn as_i64(self) -> Option<i64> {
        match self {
            Self::Signed(value) => Some(value),
            Self::Unsigned(value) => Some(value.cast_signed()),
            Self::F32(_) | Self::F64(_) => None,
        }
    }
}

impl Print for Constant {
    #[inline]
    fn print(&self, out: &mut Buffer) {
        match *self {
            Self::Signed(value) => value.print(out),
            Self::Unsigned(value) => {
                value.print(out);
                out.push('U');
            }
            Self::F32(bits) => print_bits("0f", &[bits], out),
            Self::F64(bits) => print_bits("0d", &[(bits >> 32) as u32, bits as u32], out),
        }
    }
}

fn print_bits(prefix: &str, words: &[u32], out: &mut Buffer) {
    out.push_str(prefix);
    for word in words {
        let digit = |index| b"0123456789ABCDEF"[(word >> (28 - 4 * index) & 0xF) as usize];
        out.push_padded::<8>(&std::array::from_fn(digit), 8);
    }
}

syntax_node!(Constant);

macro_rules! constant_from {
    ($($number:ty => $convert:expr,)+) => {$(
        impl From<$number> for Constant {
            #[inline]
            fn from(number: $number) -> Self {
                $convert(number)
            }
        }

        impl From<$number> for crate::operand::types::GeneralOperand {
            #[inline]
            fn from(number: $number) -> Self {
                Self::Constant(number.into())
            }
        }
    )+};
}

constant_from! {
    i32 => |number| Constant::Signed(i64::from(number)),
    u32 => |number| Constant::Signed(i64::from(number)),
    i64 => Constant::Signed,
    u64 => |number| i64::try_from(number).map_or(Constant::Unsigned(number), Constant::Signed),
    f32 => |number| Constant::F32(f32::to_bits(number)),
    f64 => |number| Constant::F64(f64::to_bits(number)),
}
