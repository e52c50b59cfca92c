//! Reading numbers.

use super::constant::Constant;
use crate::base::diagnostic::Code;
use crate::base::error::{Parsed, PtxParseError};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::lex::bytes::{EACH_BYTE, decimal_value, is_word_byte};
use crate::lex::stream::PtxTokenStream;

const WARP_SIZE: i64 = 32;

/// The value and length of a decimal integer of up to 7 digits, which is what most literals are.
#[inline(always)]
pub(crate) fn short_decimal(text: &[u8]) -> Option<(i64, usize)> {
    short_digits(text).filter(|&(_, length)| (text[length] != b'.') & !is_word_byte(text[length]))
}

/// Does as [`short_decimal`], for a caller that checks what follows the digits.
///
/// It works on eight bytes at once, because the exit of a loop over digits cannot be predicted.
#[inline(always)]
pub(crate) fn short_digits(text: &[u8]) -> Option<(i64, usize)> {
    let bytes: &[u8; 8] = text.first_chunk()?;
    let digits = u64::from_le_bytes(*bytes) ^ (EACH_BYTE * u64::from(b'0'));
    let above_nine = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    let length = above_nine.trailing_zeros() as usize / 8;
    // With a leading zero, the number is octal.
    let longest = if bytes[0] == b'0' { 1 } else { 7 };
    (length.wrapping_sub(1) < longest)
        .then(|| (decimal_value(digits << (64 - 8 * length)).into(), length & 7))
}

/// The value of each byte as a hexadecimal digit, or 16.
static DIGIT_VALUES: [u8; 256] = {
    let mut values = [16; 256];
    let mut byte = 0;
    while byte < values.len() {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value as u8;
        }
        byte += 1;
    }
    values
};

#[inline]
fn count_digits(text: &[u8], radix: u8) -> usize {
    text.iter().take_while(|&&byte| DIGIT_VALUES[usize::from(byte)] < radix).count()
}

/// The value and length of the digits that start `text`.
///
/// Like `ptxas`, this lets the last digit wrap, and refuses only a digit after bit 63 is set.
#[inline(always)]
fn accumulate(text: &[u8], radix: u8) -> Option<(u64, usize)> {
    let mut value = 0_u64;
    for (length, &byte) in text.iter().enumerate() {
        let digit = DIGIT_VALUES[usize::from(byte)];
        if digit >= radix {
            return Some((value, length));
        } else if value >> 63 != 0 {
            return None;
        }
        value = value.wrapping_mul(radix.into()).wrapping_add(digit.into());
    }
    Some((value, text.len()))
}

/// Why a literal has no value: what is wrong with it, and what to change.
type Fault = (&'static str, &'static str);

/// The value and length of the literal that starts `text`.
pub(crate) fn scan(text: &[u8]) -> Result<(Constant, usize), Fault> {
    match text {
        [b'0', b'x' | b'X', ..] => integer(text, 2, 16),
        [b'0', b'b' | b'B', ..] => integer(text, 2, 2),
        [b'0', b'f' | b'F', digits @ ..] => match float_bits::<8>(digits) {
            Some(bits) => Ok((Constant::F32(bits as u32), 10)),
            None => Err(("is malformed", "`0f` takes exactly 8 hexadecimal digits")),
        },
        [b'0', b'd' | b'D', digits @ ..] => match float_bits::<16>(digits) {
            Some(bits) => Ok((Constant::F64(bits), 18)),
            None => Err(("is malformed", "`0d` takes exactly 16 hexadecimal digits")),
        },
        _ if matches!(text.get(count_digits(text, 10)), Some(b'.' | b'e' | b'E')) => float(text),
        [b'0', ..] if count_digits(text, 8) < count_digits(text, 10) => {
            Err(("is not an octal number", "remove the leading zero, which makes a number octal"))
        }
        [b'0', ..] => integer(text, 0, 8),
        _ => integer(text, 0, 10),
    }
}

/// The value of the hexadecimal digits that start `digits`, if they are `N` and no more.
#[inline(always)]
fn float_bits<const N: usize>(digits: &[u8]) -> Option<u64> {
    let value_of = |&byte: &u8| DIGIT_VALUES[usize::from(byte)];
    let (mut bits, mut all) = (0, 0);
    for digit in digits.first_chunk::<N>()?.iter().map(value_of) {
        (bits, all) = (bits << 4 | u64::from(digit), all | digit);
    }
    (all < 16 && digits.get(N).is_none_or(|next| value_of(next) == 16)).then_some(bits)
}

#[inline(always)]
fn integer(text: &[u8], prefix: usize, radix: u8) -> Result<(Constant, usize), Fault> {
    let (value, length) = accumulate(&text[prefix..], radix)
        .ok_or(("does not fit in 64 bits", "the largest integer is 0xFFFFFFFFFFFFFFFF"))?;
    if length == 0 {
        return Err(("is malformed", "write digits of its base after the prefix"));
    }
    let end = prefix + length;
    Ok(match text.get(end) {
        Some(b'U') => (Constant::Unsigned(value), end + 1),
        _ => (value.into(), end),
    })
}

fn float(text: &[u8]) -> Result<(Constant, usize), Fault> {
    let mut end = count_digits(text, 10);
    if text.get(end) == Some(&b'.') {
        end += 1 + count_digits(&text[end + 1..], 10);
    }
    let is_zero = !text[..end].iter().any(|byte| matches!(byte, b'1'..=b'9'));
    if let [b'e' | b'E', exponent @ ..] = &text[end..] {
        let sign = usize::from(matches!(exponent, [b'+' | b'-', ..]));
        end += 1 + sign + count_digits(&exponent[sign..], 10);
    }
    let value: f64 = str::from_utf8(&text[..end])
        .ok()
        .and_then(|text| text.parse().ok())
        .ok_or(("is malformed", "an exponent needs digits, as in `1e-3`"))?;
    if !is_zero && !value.is_normal() {
        return Err((
            "is out of range for a double-precision number",
            "write an infinity or a subnormal number as its bits, after `0d`",
        ));
    }
    Ok((value.into(), end))
}

impl PtxTokenStream<'_> {
    /// Whether a number or `WARP_SZ` is next.
    #[inline]
    pub(crate) fn is_at_literal(&self) -> bool {
        match self.rest() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => true,
            [b'W', ..] => self.peek_word() == "WARP_SZ",
            _ => false,
        }
    }

    /// Reads a number without a sign, or `WARP_SZ`.
    #[inline]
    pub(crate) fn literal(&mut self, expected: &str) -> Parsed<Constant> {
        let Some((value, length)) = short_decimal(self.rest()) else {
            return self.other_literal(expected);
        };
        self.advance(length);
        Ok(Constant::Signed(value))
    }

    fn other_literal(&mut self, expected: &str) -> Parsed<Constant> {
        if !self.is_at_literal() {
            return Err(self.unexpected(expected));
        }
        if self.eat_word("WARP_SZ") {
            return Ok(Constant::Signed(WARP_SIZE));
        }
        let text = self.rest();
        let (value, length) = scan(text).map_err(|fault| self.malformed(fault))?;
        if text.get(length).copied().is_some_and(is_word_byte) {
            let help = match value.as_i64() {
                Some(_) => "the only suffix of an integer is a capital `U`",
                None => {
                    "remove the suffix; write a single-precision value as `1.5` or `0f3FC00000`"
                }
            };
            return Err(self.malformed(("has a suffix that PTX does not know", help)));
        }
        self.advance(length);
        Ok(value)
    }

    #[cold]
    fn malformed(&self, (problem, help): Fault) -> PtxParseError {
        let text = self.peek_while(|byte| is_word_byte(byte) || byte == b'.');
        let span = Span::new(self.position(), self.position() + text.len());
        let message = format!("the number {} {problem}", quoted(text));
        self.error(Code::InvalidConstant, span, message).with_help(help)
    }

    /// Reads an integer where the grammar takes a literal and no expression.
    #[inline]
    pub(crate) fn plain_integer<T: TryFrom<u64>>(&mut self, what: &str) -> Parsed<T> {
        let start = self.position();
        let value = self.literal(what)?.as_i64();
        if let [b'*' | b'+' | b'-' | b'<', ..] | [b'/', b' ' | b'0'..=b'9', ..] = self.rest() {
            return Err(self.not_plain(what));
        }
        match value.map(|value| T::try_from(value.cast_unsigned())) {
            Some(Ok(value)) => Ok(value),
            _ => Err(self.unfit(start, what, 8 * size_of::<T>())),
        }
    }

    #[cold]
    fn not_plain(&self, what: &str) -> PtxParseError {
        let message = format!("{what} must be one number, not an expression");
        self.refuse(message, "work out the value and write that")
    }

    #[cold]
    fn unfit(&self, start: usize, what: &str, bits: usize) -> PtxParseError {
        let message = format!("{what} must be an integer of at most {bits} bits");
        self.error(Code::InvalidConstant, self.span_from(start), message)
    }
}
