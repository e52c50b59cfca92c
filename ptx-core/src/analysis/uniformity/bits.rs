//! What is known of each bit of a value: whether it is constant, and else which threads agree on it.
//!
//! The lanes of a warp differ only in the low five bits of their index. Following single bits thus
//! covers all the ways to pick a warp, such as `>> 5`, `& ~31` and `< 32`, without a pattern for each.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::level::Uniform;
use crate::analysis::formulas::number;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::types::TypeKind;

/// A number of 64 bits. One of a narrower type is extended as that type is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits {
    zeros: u64,
    ones: u64,
    /// The bits that may differ within a warp, a warpgroup, a block and the grid. Each includes those before it.
    varying: [u64; 4],
}

/// Returns a mask of the bits from `position` up.
fn from_bit(position: u32) -> u64 {
    u64::MAX.checked_shl(position).unwrap_or(0)
}

impl Bits {
    pub const UNKNOWN: Self = Self { zeros: 0, ones: 0, varying: [u64::MAX; 4] };

    /// Takes the bits that vary in each group from `varying`, which is given the group's position.
    pub fn new(zeros: u64, ones: u64, varying: impl Fn(usize) -> u64) -> Self {
        Self { zeros, ones, varying: std::array::from_fn(|group| varying(group) & !(zeros | ones)) }
    }

    pub fn constant(value: u64) -> Self {
        Self { zeros: !value, ones: value, varying: [0; 4] }
    }

    /// Returns a number of which nothing is known but who agrees on it.
    pub fn opaque(level: Uniform) -> Self {
        Self { zeros: 0, ones: 0, varying: [0; 4] }.limited_to(level)
    }

    pub fn level(self) -> Uniform {
        Uniform::ALL[self.varying.iter().take_while(|&&bits| bits == 0).count()]
    }

    pub fn as_constant(self) -> Option<u64> {
        (self.zeros | self.ones == u64::MAX).then_some(self.ones)
    }

    /// Lets every bit that is not constant differ in the groups wider than `level`.
    pub fn limited_to(self, level: Uniform) -> Self {
        let varying = |group| if group < level as usize { self.varying[group] } else { u64::MAX };
        Self::new(self.zeros, self.ones, varying)
    }

    /// Returns the value after one lane has passed it to its whole warp.
    pub fn broadcast(self) -> Self {
        Self::new(self.zeros, self.ones, |group| if group == 0 { 0 } else { self.varying[group] })
    }

    /// Returns what holds when all threads have `self`, or all have `other`.
    pub fn either(self, other: Self) -> Self {
        self.combined(other, self.zeros & other.zeros, self.ones & other.ones)
    }

    fn combined(self, other: Self, zeros: u64, ones: u64) -> Self {
        Self::new(zeros, ones, |group| self.varying[group] | other.varying[group])
    }

    /// Assumes that each change since `old` will spread to all higher bits, as in a loop's counter.
    pub fn widened_from(self, old: Self) -> Self {
        let spread = |now: u64, before: u64| from_bit((now ^ before).trailing_zeros());
        let kept = !spread(self.zeros | self.ones, old.zeros | old.ones);
        let mut varying = self.varying;
        let mut narrower = 0;
        for (bits, before) in varying.iter_mut().zip(old.varying) {
            *bits |= spread(*bits, before) | narrower;
            narrower = *bits;
        }
        Self::new(self.zeros & kept, self.ones & kept, |group| varying[group])
    }

    /// Moves the bits as `shuffle` does, which must make each of them a copy of one bit, or zero.
    fn moved(self, shuffle: impl Fn(u64) -> u64) -> Self {
        Self::new(!shuffle(!self.zeros), shuffle(self.ones), |group| shuffle(self.varying[group]))
    }

    /// Cuts the number to the width of `type_`, and extends it again.
    pub fn as_type(self, type_: DataType) -> Self {
        self.moved(|bits| number(bits, type_) as u64)
    }

    pub fn shifted_left(self, amount: Self) -> Self {
        match amount.as_constant() {
            Some(amount) => self.moved(|bits| bits.unbounded_shl(amount.min(64) as u32)),
            None => self.mixed(amount) & Self::constant(from_bit(self.zeros.trailing_ones())),
        }
    }

    pub fn shifted_right(self, amount: Self, type_: DataType) -> Self {
        match (amount.as_constant(), type_.kind()) {
            (Some(amount), TypeKind::Signed) => {
                self.moved(|bits| (bits as i64 >> amount.min(63)) as u64)
            }
            (Some(amount), _) => self.moved(|bits| bits.unbounded_shr(amount.min(64) as u32)),
            (None, _) => self.mixed(amount),
        }
    }

    /// Returns some function of all the bits of both numbers.
    pub fn mixed(self, other: Self) -> Self {
        Self::opaque(self.level().min(other.level()))
    }

    pub fn plus(self, other: Self) -> Self {
        self.sum(other, 0)
    }

    pub fn minus(self, other: Self) -> Self {
        self.sum(!other, 1)
    }

    fn sum(self, other: Self, carry: u64) -> Self {
        let total = |a: u64, b: u64| a.wrapping_add(b).wrapping_add(carry);
        let carries = |a, b| total(a, b) ^ a ^ b;
        // A carry is known where the least and the greatest operands give the same one.
        let open = carries(!self.zeros, !other.zeros) ^ carries(self.ones, other.ones);
        let known = (self.zeros | self.ones) & (other.zeros | other.ones) & !open;
        let least = total(self.ones, other.ones);
        Self::new(known & !least, known & least, |group| {
            let varying = self.varying[group] | other.varying[group];
            // A carry that varies goes on to the end of its run of open carries.
            let starts = varying << 1 & open;
            varying | starts | (open.wrapping_add(starts) ^ open) & open
        })
    }

    pub fn times(self, other: Self) -> Self {
        for (factor, rest) in [(self, other), (other, self)] {
            if let Some(mut factor) = factor.as_constant().filter(|it| it.count_ones() <= 4) {
                let mut total = Self::constant(0);
                while factor != 0 {
                    total = total.plus(rest.moved(|bits| bits << factor.trailing_zeros()));
                    factor &= factor - 1;
                }
                return total;
            }
        }
        if let Some((a, b)) = self.as_constant().zip(other.as_constant()) {
            return Self::constant(a.wrapping_mul(b));
        }
        let (our_zeros, their_zeros) = (self.zeros.trailing_ones(), other.zeros.trailing_ones());
        let greatest = (!self.zeros).saturating_mul(!other.zeros);
        let zeros = !from_bit(our_zeros + their_zeros) | from_bit(64 - greatest.leading_zeros());
        Self::new(zeros, 0, |group| {
            from_bit(self.varying[group].trailing_zeros() + their_zeros)
                | from_bit(other.varying[group].trailing_zeros() + our_zeros)
        })
    }

    fn is_natural(self) -> bool {
        self.zeros >> 63 == 1
    }

    pub fn divided_by(self, divisor: Self) -> Self {
        match divisor.as_constant().filter(|&it| it != 0 && divisor.is_natural()) {
            Some(by) if self.is_natural() => {
                let shifted = self.moved(|bits| bits >> by.trailing_zeros());
                if by.is_power_of_two() { shifted } else { Self::opaque(shifted.level()) }
            }
            _ => self.mixed(divisor),
        }
    }

    pub fn remainder(self, divisor: Self) -> Self {
        match divisor.as_constant().filter(|it| it.is_power_of_two() && divisor.is_natural()) {
            Some(by) if self.is_natural() => self & Self::constant(by - 1),
            _ => self.mixed(divisor),
        }
    }

    /// Returns 1 if `self` is less than `other`, and else 0.
    pub fn is_less(self, other: Self) -> Self {
        if self.is_natural() && other.is_natural() {
            if !self.zeros < other.ones {
                return Self::constant(1);
            } else if self.ones >= !other.zeros {
                return Self::constant(0);
            }
        }
        // Low bits cannot decide where `other` has only zeros, or `self` only ones. The sign always counts.
        let idle = other.zeros.trailing_ones().max(self.ones.trailing_ones()).min(63);
        let high = Self::constant(from_bit(idle));
        (self & high).mixed(other & high) & Self::constant(1)
    }

    /// Returns 1 if the numbers are equal, and else 0.
    pub fn is_equal(self, other: Self) -> Self {
        match self ^ other {
            difference if difference.ones != 0 => Self::constant(0),
            difference if difference.zeros == u64::MAX => Self::constant(1),
            _ => self.mixed(other) & Self::constant(1),
        }
    }
}

impl Not for Bits {
    type Output = Self;

    fn not(self) -> Self {
        Self { zeros: self.ones, ones: self.zeros, ..self }
    }
}

impl BitAnd for Bits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, self.zeros | other.zeros, self.ones & other.ones)
    }
}

impl BitOr for Bits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, self.zeros & other.zeros, self.ones | other.ones)
    }
}

impl BitXor for Bits {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self & !other | !self & other
    }
}
