//! The dimensions of one form's instructions.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::block::family::{Family, Form};
use crate::block::problem::add_new;
use crate::evaluate::each_slot;
use crate::rule::{Amount, Condition};
use crate::table::{self, MAX_SLOTS, OperandKind, split_words};
use crate::vocabulary::class::Class;
use crate::vocabulary::target::{Architecture, Version};

/// The modifier slots are the first dimensions. Each operand's presence and the questions follow.
pub(super) const FIRST_OPERAND: usize = MAX_SLOTS;
pub(super) const FIRST_QUESTION: usize = 2 * MAX_SLOTS;
pub(super) const DIMENSIONS: usize = 128;

/// The most tests that all searches in one block make. `ld`, which needs most, makes about 22,000.
const MAX_WORK: usize = 1 << 20;

/// One bit for each dimension.
pub(super) type Dimensions = u128;

/// Enough versions, targets and numbers to make each of a family's conditions both true and false.
#[derive(Default)]
pub(in crate::block) struct Setting {
    /// The newest first, as are the targets.
    pub(super) versions: Vec<Version>,
    pub(super) targets: Vec<Architecture>,
    /// Those that conditions compare with, and their neighbours.
    pub(super) numbers: Vec<i64>,
    /// The tests made so far.
    work: Cell<usize>,
}

impl Setting {
    /// Counts `tests` more, and returns whether the block has used up its work.
    pub fn is_exhausted_after(&self, tests: usize) -> bool {
        self.work.set(self.work.get() + tests);
        self.work.get() > MAX_WORK
    }

    pub fn new(family: &Family) -> Self {
        let (mut setting, mut named) = (Self::default(), Vec::new());
        let rules = family.entries.iter().map(|entry| &entry.rule);
        for condition in rules.flat_map(|rule| rule.needed().into_iter().chain([&rule.when])) {
            condition.any_atom(&mut |atom| {
                match *atom {
                    Condition::Version(version) => add_new(&mut setting.versions, [version]),
                    Condition::Target(target) => add_new(&mut named, [target]),
                    Condition::Compare(_, _, &Amount::Number(number)) => {
                        add_new(
                            &mut setting.numbers,
                            [-1, 0, 1].map(|step| number.saturating_add(step)),
                        );
                    }
                    _ => {}
                }
                false
            });
        }
        setting.versions.push(Version::new(1, 0));
        setting.versions.sort_by(|one, other| other.cmp(one));
        for target in Architecture::known().rev().chain(named.iter().copied()) {
            let is_alike = |other: &Architecture| {
                named.iter().all(|&each| other.supports(each) == target.supports(each))
            };
            if !setting.targets.iter().any(is_alike) {
                setting.targets.push(target);
            }
        }
        setting
    }
}

/// Something that rules ask and the modifiers do not settle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    Version,
    Target,
    /// Which of the shapes that exclude each other an operand has.
    Shape(&'static str),
    /// An operand's value, length or width.
    Measure(Amount),
    /// Any other condition, taken as a whole.
    Whether(Condition),
}

/// A modifier slot as a dimension.
pub(in crate::block) struct Slot {
    /// The spellings, the plainest first. An absent modifier is the empty one.
    pub values: Vec<&'static str>,
    /// The dimension that decides whether the slot is present: its group's first slot, or its operand.
    pub(super) leader: Option<usize>,
}

/// The instructions of one form.
pub(in crate::block) struct Space<'a> {
    pub form: &'a Form,
    pub table: &'static table::Form,
    pub slots: Vec<Slot>,
    /// For each rule, false only if it is certain that it applies to no instruction of the form.
    pub may_apply: Vec<bool>,
    pub(super) setting: &'a Setting,
    /// For each single modifier, and for each class, a bit for each slot that can hold it.
    words: BTreeMap<&'static str, u32>,
    pub(super) classes: [u32; Class::EvictionPriority as usize + 1],
    /// Each with its number of answers, in the order in which rules first ask them.
    pub(super) questions: RefCell<Vec<(Question, usize)>>,
}

impl<'a> Space<'a> {
    pub(super) fn new(
        form: &'a Form,
        table: &'static table::Form,
        setting: &'a Setting,
        has_tolerated: bool,
    ) -> Self {
        let (slots, may_apply, words, classes, questions) = Default::default();
        let mut space = Self { form, table, slots, may_apply, setting, words, classes, questions };
        for (index, (slot, written)) in table.modifiers.iter().zip(form.modifiers()).enumerate() {
            let mut values = Vec::from_iter(slot.choices().map(|(_, spelling)| spelling));
            values.retain(|value| {
                has_tolerated || !written.tolerated.iter().any(|other| other == value)
            });
            for word in values.iter().flat_map(|value| split_words(value)) {
                *space.words.entry(word).or_default() |= 1 << index;
                if let Some(class) = Class::of(word).filter(|_| index < table.head().len()) {
                    space.classes[class as usize] |= 1 << index;
                }
            }
            let operand =
                table.operands.iter().position(|operand| operand.modifier == Some(index as u8));
            let leader = match operand {
                Some(operand) => space.presence_of(operand),
                None => table.head()[..index]
                    .iter()
                    .position(|other| slot.group > 0 && other.group == slot.group),
            };
            let goes_with_leader = leader.is_some()
                && operand.is_none_or(|at| table.operands[at].kind == OperandKind::Number);
            if (slot.group > 0 && !goes_with_leader) || values.is_empty() {
                values.push("");
            }
            // A search prefers the first values, which makes for plain examples.
            for plain in [".b32", ".s32", ".u32", ".f32", ".global", ""] {
                if let Some(index) = values.iter().position(|value| *value == plain) {
                    values[..=index].rotate_right(1);
                }
            }
            space.slots.push(Slot { values, leader });
        }
        space
    }

    /// Returns a bit for each slot that can hold the single modifier `word`.
    pub fn slots_with(&self, word: &str) -> u32 {
        self.words.get(word).copied().unwrap_or(0)
    }

    /// Returns the slots of the head that can hold a modifier of `class`.
    pub fn slots_of(&self, class: Class) -> impl Iterator<Item = usize> {
        each_slot(self.classes[class as usize], self.slots.len())
    }

    /// Returns the dimension that is 1 if an optional operand is present. A group shares one.
    pub(super) fn presence_of(&self, operand: usize) -> Option<usize> {
        let operands = self.table.operands;
        let group = Some(operands[operand].group).filter(|group| *group > 0)?;
        Some(FIRST_OPERAND + operands.iter().position(|other| other.group == group)?)
    }

    /// Returns the first operand of each optional group.
    pub fn optional_operands(&self) -> Vec<usize> {
        let is_first =
            |&operand: &usize| self.presence_of(operand) == Some(FIRST_OPERAND + operand);
        (0..self.table.operands.len()).filter(is_first).collect()
    }

    /// Returns the dimensions that an instruction's own text settles.
    pub(super) fn written_dimensions(&self) -> Vec<usize> {
        let operands = self.optional_operands().into_iter().map(|operand| FIRST_OPERAND + operand);
        (0..self.slots.len()).chain(operands).collect()
    }

    /// Returns how many values a dimension has.
    pub(super) fn count(&self, dimension: usize) -> usize {
        match dimension {
            ..FIRST_OPERAND => self.slots[dimension].values.len(),
            FIRST_OPERAND..FIRST_QUESTION => 2,
            _ => self.questions.borrow()[dimension - FIRST_QUESTION].1,
        }
    }
}
