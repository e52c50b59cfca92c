//! The instructions that a form stands for, as points in a space that can be searched.
//!
//! A form has a dimension for each modifier slot, one for each operand's presence, and more for what
//! its rules ask of the module and of the operands' text. A probe is the instruction at one point, to
//! which the evaluator of the tables applies the rules. Warnings ask whether any point passes some
//! test, and the docs ask for such a point.

mod example;
pub(super) mod probe;
mod reading;
mod sample;
pub(super) mod space;

use super::family::{Entry, Family};
use crate::collect::CollectVec;
use crate::table::Form;
use space::{Setting, Space};

/// Returns the space of the form at `index`, with or without the values that are only tolerated.
pub(super) fn space<'a>(
    family: &'a Family,
    tables: &'static [Form],
    setting: &'a Setting,
    index: usize,
    has_tolerated: bool,
) -> Space<'a> {
    let mut space = Space::new(&family.forms[index], &tables[index], setting, has_tolerated);
    let may_apply = |entry: &Entry| {
        let mut operands = entry.operands.iter();
        (entry.operands.is_empty()
            || operands.any(|word| space.table.operand_index(&word.text).is_some()))
            && space.may_be(&entry.rule.when, true)
    };
    space.may_apply = family.entries.iter().map(may_apply).collect_vec();
    space
}
