//! The adder of a tensor core.
//!
//! It takes a block of exact products and the sum so far, aligns them to the largest exponent,
//! cuts each toward zero, adds them exactly, and rounds once. Products are not normalised first.

use std::ops::Range;

use super::element::{PRODUCT_BITS, Term, WIDTH, is_finite};
use super::factors::{Decoded, Scales};
use crate::run::define::*;

/// What differs between adders.
#[derive(Clone, Copy)]
pub(super) struct Adder {
    /// The number of products that are added at once.
    pub block: usize,
    /// The bits that each term keeps below the largest exponent. At most 25.
    pub kept_bits: i32,
    /// Terms are aligned to this exponent if theirs are all less.
    pub least_exponent: i32,
    /// Whether sums are rounded to the nearest `.f16`. Otherwise they are cut to an `.f32`.
    pub is_half: bool,
}

const SINGLE_BITS: i32 = Format::F32.fraction_bits as i32;

/// The most aligned products whose sum fits in an `i32`.
const MOST_IN_A_WORD: usize = 16;

/// Drops the bits of a term that lie below `unit`, an exponent above its own.
#[inline(always)]
fn cut(term: Term, unit: i32) -> i32 {
    let magnitude = term.significand.unsigned_abs() >> (unit - term.exponent).min(31);
    let sign = term.significand >> 31;
    (magnitude as i32 ^ sign) - sign
}

/// Rounds toward zero, to some fraction bits. Unlike in IEEE 754, an overflow gives infinity.
#[inline(always)]
fn truncated(sum: f64, fraction_bits: i32) -> u32 {
    let kept = f64::from_bits(sum.to_bits() & u64::MAX << (52 - fraction_bits));
    let nearest = kept as f32;
    // Only a subnormal result can have been rounded up.
    let has_grown = (f64::from(nearest).abs() > kept.abs()) & nearest.is_finite();
    nearest.to_bits() - u32::from(has_grown)
}

/// Rounds to the nearest `.f16`, and gives the bits of that number as an `f32`.
#[inline(always)]
pub(super) fn nearest_half(sum: f64) -> u32 {
    let binade = f64::from_bits(sum.to_bits() & f64::INFINITY.to_bits());
    // Adding and subtracting this rounds, since its last place equals that of the `.f16` result.
    let large = binade.clamp(power_of_two(-14), power_of_two(16)) * (1.5 * power_of_two(42));
    let rounded = (sum + large - large).abs();
    let rounded = if rounded > 65504.0 { f64::INFINITY } else { rounded };
    (rounded.copysign(sum) as f32).to_bits()
}

/// Splits a running sum into significand and exponent.
#[inline(always)]
fn term_of(sum: u32) -> Term {
    Term::new(f32::from_bits(sum), Format::F32.min_exponent(), PRODUCT_BITS)
}

/// What the passes over a block hand on, for each element of D.
#[derive(Default)]
pub(super) struct Scratch {
    /// The largest exponent of the terms.
    largest: Vec<i32>,
    /// The aligned products, in two sums so that neither overflows.
    parts: [Vec<i32>; 2],
}

impl Adder {
    /// Adds all products to `sums`, which are the bits of an `f32` each.
    #[inline(always)]
    pub fn add(self, factors: &Decoded, scratch: &mut Scratch, sums: &mut [u32]) {
        for start in (0..factors.stored).step_by(self.block) {
            let block = start..factors.stored.min(start + self.block);
            self.find_largest(factors, block.clone(), sums, &mut scratch.largest);
            self.sum_products(factors, block.clone(), scratch);
            self.round(scratch, sums);
            if !is_finite(scratch.largest.iter().fold(0, |most, &it| most.max(it))) {
                add_infinite(factors, block, &scratch.largest, sums);
            }
        }
    }

    /// Returns the exponent at which a term's significand counts in units of the last kept bit.
    #[inline(always)]
    fn unit(self, largest: i32) -> i32 {
        largest + PRODUCT_BITS - self.kept_bits
    }

    // Each pass is a plain loop that ends in memory, which the compiler turns into vector code.

    #[inline(always)]
    fn find_largest(
        self,
        factors: &Decoded,
        block: Range<usize>,
        sums: &[u32],
        largest: &mut Vec<i32>,
    ) {
        largest.resize(sums.len(), 0);
        for (largest, &sum) in largest.iter_mut().zip(sums) {
            *largest = term_of(sum).exponent.max(self.least_exponent);
        }
        factors.for_each_strip(
            block,
            largest,
            #[inline(always)]
            |_, products, largest| {
                let mut most = *largest;
                for (a, b) in products.pairs() {
                    for (most, b) in most.iter_mut().zip(&b.exponents) {
                        *most = (*most).max(a.exponent + b);
                    }
                }
                *largest = most;
            },
        );
    }

    #[inline(always)]
    fn sum_products(self, factors: &Decoded, mut block: Range<usize>, scratch: &mut Scratch) {
        let largest = scratch.largest.as_chunks::<WIDTH>().0;
        for parts in &mut scratch.parts {
            let some = block.start..block.end.min(block.start + MOST_IN_A_WORD);
            block.start = some.end;
            parts.clear();
            parts.resize(scratch.largest.len(), 0);
            if some.is_empty() {
                break;
            }
            factors.for_each_strip(
                some,
                parts,
                #[inline(always)]
                |index, products, parts| {
                    let (largest, mut sums) = (largest[index], [0; WIDTH]);
                    for (a, b) in products.pairs() {
                        for (column, sum) in sums.iter_mut().enumerate() {
                            *sum += cut(a.times(b.term(column)), self.unit(largest[column]));
                        }
                    }
                    *parts = sums;
                },
            );
        }
    }

    /// Finishes the sums whose terms are all finite.
    #[inline(always)]
    fn round(self, Scratch { largest, parts: [first, second] }: &Scratch, sums: &mut [u32]) {
        let parts = largest.iter().zip(first.iter().zip(second));
        for (sum, (&largest, (&first, &second))) in sums.iter_mut().zip(parts) {
            let c = cut(term_of(*sum), self.unit(largest));
            let units = f64::from(first) + f64::from(second) + f64::from(c);
            let total = units * power_of_two(largest - self.kept_bits);
            let rounded = match self.is_half {
                true => nearest_half(total),
                false => truncated(total, self.kept_bits.min(SINGLE_BITS)),
            };
            *sum = if is_finite(largest) { rounded } else { *sum };
        }
    }
}

/// Finishes the sums that have an infinity or a NaN among their terms, as IEEE 754 does.
#[cold]
fn add_infinite(factors: &Decoded, block: Range<usize>, largest: &[i32], sums: &mut [u32]) {
    factors.for_each_strip(block, sums, |index, products, sums| {
        for (column, sum) in sums.iter_mut().enumerate() {
            if !is_finite(largest[index * WIDTH + column]) {
                let terms = products.terms(column).chain([term_of(*sum)]);
                let total: f64 = terms.map(|term| term.value(PRODUCT_BITS)).sum();
                *sum = Value::to_bits(total as f32) as u32;
            }
        }
    });
}

/// Adds scaled products of 4-bit floats, whose significands are twice their values.
///
/// Each group of them is summed exactly and scaled. Then the groups are aligned, by the exponents of
/// their scales.
#[inline(always)]
pub(super) fn add_groups(factors: &Decoded, scales: Scales<'_>, sums: &mut [u32]) {
    const GROUP: usize = 16;
    const MOST_GROUPS: usize = 8;
    const KEPT_BITS: i32 = 35;
    let exponent = |value: f64, format: Format| match value == 0.0 {
        true => Format::F32.min_exponent(),
        false => ((value.abs().to_bits() >> 52) as i32 - 1023).clamp(format.min_exponent(), 128),
    };
    let format = Format::of(scales.type_).unwrap_or(Format::F32);
    let [a_scales, b_scales] = [scales.a, scales.b].map(|codes| {
        let values = codes.iter().map(|&code| format.decode(code.into()));
        Vec::from_iter(values.map(|value| (value, exponent(value, format))))
    });
    let (n, groups, blocks) = (factors.n, factors.stored / GROUP, scales.b.len() / factors.n);
    for (index, sums) in sums.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
        let (row, first) = (index * WIDTH / n, index * WIDTH % n);
        let c = sums.map(|sum| f64::from(f32::from_bits(sum)));
        let mut largest = c.map(|c| exponent(c, Format::F32));
        let mut terms = [[0.0; WIDTH]; MOST_GROUPS];
        for (group, terms) in terms[..groups].iter_mut().enumerate() {
            let products = factors.products(row, first / WIDTH, group * GROUP..(group + 1) * GROUP);
            let block = group * blocks / groups;
            let (a, a_exponent) = a_scales[row * blocks + block];
            for (column, sum) in products.integer_sums().into_iter().enumerate() {
                let (b, b_exponent) = b_scales[block * n + first + column];
                terms[column] = f64::from(sum) / 4.0 * a * b;
                largest[column] = largest[column].max(a_exponent + b_exponent);
            }
        }
        for (column, sum) in sums.iter_mut().enumerate() {
            let unit = power_of_two(largest[column] - KEPT_BITS);
            let terms = terms[..groups].iter().map(|terms| terms[column]).chain([c[column]]);
            let total = terms.fold(0.0, |total, term| total + (term / unit).trunc()) * unit;
            *sum = Value::to_bits(f32::from_bits(truncated(total, SINGLE_BITS))) as u32;
        }
    }
}
