//! What is known of an integer: its range and its low bits.

use crate::analysis::formulas::number;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::types::TypeKind;

/// The low bits of an integer, as far as they are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LowBits {
    pub count: u32,
    /// Zero from bit `count` up.
    pub bits: u64,
}

impl LowBits {
    pub const NONE: Self = Self { count: 0, bits: 0 };

    pub fn new(count: u32, bits: u64) -> Self {
        let count = count.min(64);
        Self { count, bits: bits & mask(count) }
    }

    /// Forgets all but the lowest `count` bits.
    pub fn lowest(self, count: u32) -> Self {
        Self::new(self.count.min(count), self.bits)
    }

    /// Returns how many of the lowest bits are surely zero.
    pub fn zeros(self) -> u32 {
        self.bits.trailing_zeros().min(self.count)
    }

    /// Returns the low bits that both have.
    pub fn join(self, other: Self) -> Self {
        self.lowest(other.count.min((self.bits ^ other.bits).trailing_zeros()))
    }

    /// Keeps the bits below the first that is not in `known`.
    fn where_known(known: u64, bits: u64) -> Self {
        Self::new(known.trailing_ones(), bits)
    }
}

fn mask(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

/// The integers from `min` to `max` that have certain low bits.
///
/// A register of `n` bits holds one of them modulo `2^n`. Sums and products can therefore ignore
/// wrapping, which only [`Number::within`] has to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub min: i64,
    pub max: i64,
    pub low: LowBits,
}

impl Number {
    pub const ANY: Self = Self::with(LowBits::NONE);

    pub fn exactly(value: i64) -> Self {
        Self { min: value, max: value, low: LowBits { count: 64, bits: value as u64 } }
    }

    pub fn between(min: i64, max: i64) -> Self {
        Self::new(min.into(), max.into(), LowBits::NONE)
    }

    /// Returns a number of which only the low bits are known.
    pub const fn with(low: LowBits) -> Self {
        Self { min: i64::MIN, max: i64::MAX, low }
    }

    /// Wraps a range to 64 bits.
    fn new(min: i128, max: i128, low: LowBits) -> Self {
        let start = min as i64;
        match max.checked_sub(min).and_then(|width| start.checked_add(width.try_into().ok()?)) {
            Some(end) if end == start => Self::exactly(start),
            Some(end) => Self { min: start, max: end, low },
            None => Self::with(low),
        }
    }

    /// Returns the least and the greatest value that a register holding the number has as a `type_`.
    pub fn bounds(self, type_: DataType) -> (i128, i128) {
        let span = 1_i128 << type_.bits();
        if self.low.count >= type_.bits() {
            let value = number(self.low.bits, type_);
            return (value, value);
        }
        let least = if type_.kind() == TypeKind::Signed { -span / 2 } else { 0 };
        let min = number(self.min as u64, type_);
        let max = min + i128::from(self.max) - i128::from(self.min);
        if max < least + span { (min, max) } else { (least, least + span - 1) }
    }

    /// Returns the value as a `type_`, which can then be extended to any width.
    pub fn within(self, type_: DataType) -> Self {
        let (min, max) = self.bounds(type_);
        Self::new(min, max, self.low.lowest(type_.bits()))
    }

    pub fn join(self, other: Self) -> Self {
        let low = self.low.join(other.low);
        Self { min: self.min.min(other.min), max: self.max.max(other.max), low }
    }

    pub fn add(self, other: Self) -> Self {
        let sum = |a: i64, b: i64| i128::from(a) + i128::from(b);
        let count = self.low.count.min(other.low.count);
        let low = LowBits::new(count, self.low.bits.wrapping_add(other.low.bits));
        Self::new(sum(self.min, other.min), sum(self.max, other.max), low)
    }

    pub fn negate(self) -> Self {
        let low = LowBits::new(self.low.count, self.low.bits.wrapping_neg());
        Self::new(-i128::from(self.max), -i128::from(self.min), low)
    }

    pub fn multiply(self, other: Self) -> Self {
        let (mut min, mut max) = (i128::MAX, i128::MIN);
        for a in [self.min, self.max] {
            for b in [other.min, other.max] {
                let product = i128::from(a) * i128::from(b);
                (min, max) = (min.min(product), max.max(product));
            }
        }
        let (a, b) = (self.low, other.low);
        let count = (a.count + b.zeros()).min(b.count + a.zeros());
        Self::new(min, max, LowBits::new(count, a.bits.wrapping_mul(b.bits)))
    }

    pub fn shift_left(self, amount: Option<u32>) -> Self {
        match amount {
            Some(amount) => self.multiply(Self::exactly(1_i64.unbounded_shl(amount))),
            None => Self::with(self.low.lowest(self.low.zeros())),
        }
    }

    pub fn shift_right(self, amount: Option<u32>, type_: DataType) -> Self {
        let ((min, max), low) = (self.bounds(type_), self.low.lowest(type_.bits()));
        let Some(amount) = amount.map(|amount| amount.min(64)) else {
            return Self::new(min.min(0), max.max(0), LowBits::NONE);
        };
        let low = LowBits::new(low.count.saturating_sub(amount), low.bits.unbounded_shr(amount));
        Self::new(min >> amount, max >> amount, low)
    }

    pub fn divide(self, divisor: Self, type_: DataType) -> Self {
        let ((min, max), (least @ 1.., most)) = (self.bounds(type_), divisor.bounds(type_)) else {
            return Self::ANY;
        };
        Self::new((min / least).min(min / most), (max / least).max(max / most), LowBits::NONE)
    }

    pub fn remainder(self, divisor: Self, type_: DataType) -> Self {
        let ((min, max), (1.., most)) = (self.bounds(type_), divisor.bounds(type_)) else {
            return Self::ANY;
        };
        let low = self.low.lowest(divisor.low.zeros().min(type_.bits()));
        Self::new(min.clamp(1 - most, 0), max.clamp(0, most - 1), low)
    }

    /// Returns the one of two numbers that `pick` picks, which is `min` or `max`.
    pub fn extreme(self, other: Self, type_: DataType, pick: fn(i128, i128) -> i128) -> Self {
        let (a, b) = (self.bounds(type_), other.bounds(type_));
        Self::new(pick(a.0, b.0), pick(a.1, b.1), self.low.join(other.low).lowest(type_.bits()))
    }

    pub fn and(self, other: Self, type_: DataType) -> Self {
        let (a, b) = (self.low.lowest(type_.bits()), other.low.lowest(type_.bits()));
        let zeros = mask(a.count) & !a.bits | mask(b.count) & !b.bits;
        let low = LowBits::where_known(mask(a.count) & mask(b.count) | zeros, a.bits & b.bits);
        let (a, b) = (self.bounds(unsigned(type_)), other.bounds(unsigned(type_)));
        // The high bits that are always set in one operand stay as they are in the other.
        let floor =
            |kept: i128, filter: i128| kept & !below(i128::from(mask(type_.bits())) - filter);
        Self::new(floor(a.0, b.0).max(floor(b.0, a.0)), a.1.min(b.1), low)
    }

    pub fn or(self, other: Self, type_: DataType) -> Self {
        let (a, b) = (self.bounds(unsigned(type_)), other.bounds(unsigned(type_)));
        let (x, y) = (self.low.lowest(type_.bits()), other.low.lowest(type_.bits()));
        // Compilers write a sum as `or` if its parts have no bit in common.
        if b.1 >> x.zeros() == 0 || a.1 >> y.zeros() == 0 {
            return self.add(other);
        }
        let ones = x.bits | y.bits;
        let low = LowBits::where_known(mask(x.count) & mask(y.count) | ones, ones);
        Self::new(a.0.max(b.0), a.1.max(b.1) | below(a.1.min(b.1)), low)
    }

    pub fn xor(self, other: Self, type_: DataType) -> Self {
        let (a, b) = (self.bounds(unsigned(type_)), other.bounds(unsigned(type_)));
        let count = self.low.count.min(other.low.count).min(type_.bits());
        let low = LowBits::new(count, self.low.bits ^ other.low.bits);
        let (wide, flipped) = if a.1 < b.1 { (b, below(a.1)) } else { (a, below(b.1)) };
        Self::new(wide.0 & !flipped, wide.1 | flipped, low)
    }
}

/// Returns the least number of the form `2^n - 1` that is at least `value`.
fn below(value: i128) -> i128 {
    (1 << (128 - value.leading_zeros())) - 1
}

fn unsigned(type_: DataType) -> DataType {
    match type_ {
        DataType::S8 => DataType::U8,
        DataType::S16 => DataType::U16,
        DataType::S32 => DataType::U32,
        DataType::S64 => DataType::U64,
        other => other,
    }
}
