//! The stages that video instructions share: selecting parts, saturating, and merging with `c`.

use super::compare::Relation;
use super::integer::{extend, range};
use crate::run::define::*;

/// Returns whether a type variable such as `.atype` is signed. One that the form lacks is not.
pub(crate) fn is_signed(head: &Head<'_>, variable: &str) -> bool {
    head.modifier(variable) == Some(".s32")
}

/// Returns the digits of a selector such as `.b3210`, from the last to the first.
fn digits(selector: &str) -> Vec<u32> {
    selector.chars().rev().filter_map(|digit| digit.to_digit(10)).collect()
}

/// The byte, half or whole of a word that a scalar instruction selects.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    start: u32,
    bits: u32,
    is_signed: bool,
}

impl Part {
    /// Takes the variables for an operand's selector and type.
    pub fn of(head: &Head<'_>, selector: &str, type_: &str) -> Self {
        let is_signed = is_signed(head, type_);
        let Some(selector) = head.modifier(selector) else {
            return Self { start: 0, bits: 32, is_signed };
        };
        let bits = if selector.starts_with(".b") { 8 } else { 16 };
        Self { start: digits(selector)[0] * bits, bits, is_signed }
    }

    pub fn read(self, word: u64) -> i128 {
        extend(word >> self.start, self.bits, self.is_signed)
    }

    pub fn saturate(self, value: i128) -> i128 {
        let (least, most) = range(self.bits, self.is_signed);
        value.clamp(least, most)
    }

    /// Returns `word` with the low bits of `value` in this part.
    fn merge(self, value: i128, word: u64) -> u64 {
        let mask = !(u64::MAX << self.bits) << self.start;
        word & !mask | (value as u64) << self.start & mask
    }
}

/// Returns the operation of `vset`, `vset2` or `vset4`.
pub(crate) fn comparison(
    head: &Head<'_>,
) -> Result<impl Fn(i128, i128) -> i128 + use<>, Unsupported> {
    let relation = Relation::of(head)?;
    Ok(move |a: i128, b: i128| relation.holds(a, b).into())
}

/// Defines an instruction that works on one part of `a` and one of `b`.
pub(crate) fn scalar(
    head: &Head<'_>,
    operation: impl Fn(i128, i128) -> i128 + Send + Sync + 'static,
) -> Defined {
    let [first, second, result] = [(".asel", ".atype"), (".bsel", ".btype"), (".dsel", ".dtype")]
        .map(|(selector, type_)| Part::of(head, selector, type_));
    let combine: fn(i128, i128) -> i128 = match head.modifier(".op2") {
        Some(".add") => |value, c| value + c,
        Some(".min") => i128::min,
        Some(_) => i128::max,
        None => |value, _| value,
    };
    let saturates = head.has(".sat");
    each_lane(head, move |[a, b, c]| {
        let value = operation(first.read(a), second.read(b));
        let value = if saturates { result.saturate(value) } else { value };
        [result.merge(combine(value, extend(c, 32, result.is_signed)), c)]
    })
}

/// Defines an instruction that works on `count` pairs of parts, each taken from `a` or `b`.
pub(crate) fn simd(
    head: &Head<'_>,
    count: u32,
    operation: impl Fn(i128, i128) -> i128 + Send + Sync + 'static,
) -> Defined {
    let bits = 32 / count;
    let parts = |selector: Option<&str>, first_default: u32, type_: &str| -> Vec<Part> {
        let default = || (first_default..first_default + count).collect();
        let is_signed = is_signed(head, type_);
        let part = |index: u32| Part { start: index % (2 * count) * bits, bits, is_signed };
        selector.map_or_else(default, digits).into_iter().map(part).collect()
    };
    let firsts = parts(head.modifier(".asel").or(head.selector("a")), 0, ".atype");
    let seconds = parts(head.modifier(".bsel").or(head.selector("b")), count, ".btype");
    let results = parts(head.modifier(".mask"), 0, ".dtype");
    if firsts.len() != count as usize || seconds.len() != count as usize {
        return Err("a selector does not give every part".into());
    }
    let (saturates, accumulates) = (head.has(".sat"), head.has(".add"));
    each_lane(head, move |[a, b, c]| {
        let sources = b << 32 | a;
        [results.iter().fold(c, |d, result| {
            let index = (result.start / bits) as usize;
            let value = operation(firsts[index].read(sources), seconds[index].read(sources));
            let value = if saturates { result.saturate(value) } else { value };
            if accumulates { d.wrapping_add(value as u64) } else { result.merge(value, d) }
        })]
    })
}
