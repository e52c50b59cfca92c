//! The elements of a matrix, taken apart for the multiplier.

use crate::run::define::*;

/// The number of neighbouring columns that are computed together.
pub(super) const WIDTH: usize = 8;

/// The fraction bits of a factor's significand. A product has twice as many.
pub(super) const FACTOR_BITS: i32 = 13;
pub(super) const PRODUCT_BITS: i32 = 2 * FACTOR_BITS;

/// The exponent of zero, which keeps a product with it below all others.
const ZERO: i32 = -1024;

/// The exponent of an infinity, whose significand is ±1, and of a NaN, whose significand is 0.
const NOT_FINITE: i32 = 4096;

/// A number as a signed significand in fixed point, and an exponent. An integer has only the first.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    pub significand: i32,
    pub exponent: i32,
}

impl Term {
    /// Splits a number into significand and exponent. Below `min_exponent` it is denormalised.
    #[inline(always)]
    pub fn new(value: f32, min_exponent: i32, fraction_bits: i32) -> Self {
        let bits = value.to_bits() as i32;
        let (field, fraction, sign) = (bits >> 23 & 0xFF, bits & 0x7F_FFFF, bits >> 31);
        let own = field.max(1) - 127;
        let exponent = own.max(min_exponent);
        let widest = (fraction | field.min(1) << 23) << (PRODUCT_BITS - 23);
        let magnitude = widest >> (PRODUCT_BITS - fraction_bits + exponent - own).min(31);
        let magnitude = if field == 0xFF { i32::from(fraction == 0) } else { magnitude };
        let exponent = if field == 0xFF { NOT_FINITE } else { exponent };
        let exponent = if bits << 1 == 0 { ZERO } else { exponent };
        Self { significand: (magnitude ^ sign) - sign, exponent }
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let significand = self.significand * other.significand;
        Self { significand, exponent: self.exponent + other.exponent }
    }

    /// Multiplies by a `.ue8m0`.
    pub fn scaled(self, code: u32) -> Self {
        match code & 0xFF {
            0xFF => Self { significand: 0, exponent: NOT_FINITE },
            field => Self { exponent: self.exponent + field as i32 - 127, ..self },
        }
    }

    /// Returns the number, given the fraction bits of its significand.
    #[inline(always)]
    pub fn value(self, fraction_bits: i32) -> f64 {
        let unit = match is_finite(self.exponent) {
            true => power_of_two((self.exponent - fraction_bits).max(-1022)),
            false => f64::INFINITY,
        };
        f64::from(self.significand) * unit
    }
}

/// Returns whether this is the exponent of a finite number, or of a product of two.
#[inline(always)]
pub(super) fn is_finite(exponent: i32) -> bool {
    exponent < NOT_FINITE / 2
}

/// The terms of neighbouring columns, laid out for the host's vector instructions.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Strip {
    pub significands: [i32; WIDTH],
    pub exponents: [i32; WIDTH],
}

impl Strip {
    #[inline(always)]
    pub fn from_fn(term: impl Fn(usize) -> Term) -> Self {
        let mut strip = Self::default();
        for column in 0..WIDTH {
            let Term { significand, exponent } = term(column);
            (strip.significands[column], strip.exponents[column]) = (significand, exponent);
        }
        strip
    }

    #[inline(always)]
    pub fn term(&self, column: usize) -> Term {
        Term { significand: self.significands[column], exponent: self.exponents[column] }
    }
}

/// A format of at most single precision, in a form that decodes without a branch.
#[derive(Clone, Copy)]
pub(super) struct Float {
    /// The bits of the exponent and the fraction.
    magnitude: u32,
    largest_finite: u32,
    /// The code of infinity, or one that no magnitude has.
    infinity: u32,
    /// How far the fraction lies below that of an `f32`.
    shift: u32,
    /// Makes up for the bias of the exponent.
    scale: f32,
    min_exponent: i32,
}

impl Float {
    #[inline]
    pub fn new(format: Format) -> Self {
        let code = |value, is_finite| format.encode(value, Rounding::NearestEven, is_finite);
        let (magnitude, infinity) = (code(f64::NAN, false) as u32, code(f64::INFINITY, false));
        Self {
            magnitude,
            largest_finite: code(f64::INFINITY, true) as u32,
            infinity: if format.decode(infinity).is_infinite() {
                infinity as u32
            } else {
                u32::MAX
            },
            shift: 23 - format.fraction_bits - magnitude.trailing_zeros(),
            scale: power_of_two(format.min_exponent() + 126) as f32,
            min_exponent: format.min_exponent(),
        }
    }

    /// Returns the format whose numbers are first converted to `.f16`.
    pub fn as_half(self) -> Self {
        Self { min_exponent: Format::F16.min_exponent(), ..self }
    }

    #[inline(always)]
    pub fn widen(self, code: u32) -> f32 {
        let magnitude = code & self.magnitude;
        let number = f32::from_bits(magnitude << self.shift) * self.scale;
        let other = f32::INFINITY.to_bits() | u32::from(magnitude != self.infinity) << 22;
        let bits = if magnitude > self.largest_finite { other } else { number.to_bits() };
        f32::from_bits(bits | code << (self.magnitude.leading_zeros() - 1) & 1 << 31)
    }

    #[inline(always)]
    fn term(self, code: u32) -> Term {
        Term::new(self.widen(code), self.min_exponent, FACTOR_BITS)
    }
}

/// How the code of an element becomes a term.
#[derive(Clone, Copy)]
pub(super) enum Element {
    Float(Float),
    /// `sign` is the bit that counts as negative, or 0.
    Integer {
        mask: u32,
        sign: u32,
    },
    /// A bit that stands for 1 or -1.
    Sign,
}

impl Element {
    pub fn of(type_: DataType) -> Result<Self, Unsupported> {
        use DataType::*;
        let mask = || (1 << type_.bits()) - 1;
        Ok(match (type_, Format::of(type_)) {
            (U8 | U4 | B1, _) => Self::Integer { mask: mask(), sign: 0 },
            (S8 | S4, _) => Self::Integer { mask: mask(), sign: mask() / 2 + 1 },
            (F16 | Bf16 | Tf32 | E4m3 | E5m2 | E3m2 | E2m3 | E2m1, Some(format)) => {
                Self::Float(Float::new(format))
            }
            _ => return Err(format!("no product of `{type_}` is known").into()),
        })
    }

    /// Makes the significand twice the number, which for `.e2m1` is an integer.
    pub fn doubled(self) -> Self {
        match self {
            Self::Float(float) => Self::Float(Float { min_exponent: FACTOR_BITS - 1, ..float }),
            _ => self,
        }
    }

    #[inline(always)]
    fn term(self, code: u32) -> Term {
        let significand = match self {
            Self::Float(float) => return float.term(code),
            Self::Integer { mask, sign } => (code & mask ^ sign) as i32 - sign as i32,
            Self::Sign => 1 - 2 * (code & 1) as i32,
        };
        Term { significand, exponent: 0 }
    }

    #[inline(always)]
    pub fn fill(self, terms: &mut [Term], codes: &[u32]) {
        // A loop of its own for floats becomes vector code.
        if let Self::Float(float) = self {
            for (term, &code) in terms.iter_mut().zip(codes) {
                *term = float.term(code);
            }
            return;
        }
        for (term, &code) in terms.iter_mut().zip(codes) {
            *term = self.term(code);
        }
    }

    #[inline(always)]
    pub fn strip(self, codes: &[u32; WIDTH]) -> Strip {
        match self {
            // An arm of its own keeps the choice out of the loop.
            Self::Float(float) => Strip::from_fn(
                #[inline(always)]
                |column| float.term(codes[column]),
            ),
            _ => Strip::from_fn(
                #[inline(always)]
                |column| self.term(codes[column]),
            ),
        }
    }
}
