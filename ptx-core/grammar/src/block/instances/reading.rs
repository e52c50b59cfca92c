//! Whether one form reads the text of another's instruction.

use super::probe::Probe;
use super::space::Space;
use crate::collect::CollectVec;
use crate::evaluate::{Instance, each_slot};
use crate::matcher::{MAX_WORDS, Matcher, Order, UNFILTERED};
use crate::rule::Effect;
use crate::table::{Lead, OperandKind, split_words};
use crate::vocabulary::class::Class;

/// Past this many instructions of a form, the search for one that only it reads gives up.
const MAX_INSTRUCTIONS: usize = 4096;

/// With more optional operands than this, their combinations are too many to compare.
const MAX_OPTIONAL_GROUPS: usize = 7;

/// An instruction, with as much of its operands as the parser looks at.
pub(super) struct Text {
    pub words: Vec<&'static str>,
    pub parts: Vec<Part>,
}

/// An operand, or one part of `d|p` or `[a, b]`.
pub(super) struct Part {
    /// The index of the operand in its form.
    pub operand: usize,
    pub lead: Lead,
    pub kind: OperandKind,
    /// The selector or, for a number, the value.
    pub spelling: &'static str,
}

impl Probe<'_> {
    /// Returns the instruction as its form prints it.
    pub(super) fn text(&self) -> Text {
        let head = (0..self.form().head().len()).flat_map(|slot| split_words(self.spelling(slot)));
        Text { words: head.collect_vec(), parts: self.parts() }
    }

    fn parts(&self) -> Vec<Part> {
        let (mut parts, mut open_bracket) = (Vec::new(), 0);
        for (operand, slot) in self.form().operands.iter().enumerate() {
            if self.is_present(operand) {
                let spelling = slot.modifier.map_or("", |slot| self.spelling(slot.into()));
                parts.push(Part {
                    operand,
                    lead: slot.lead(open_bracket),
                    kind: slot.kind,
                    spelling,
                });
                open_bracket = slot.bracket;
            }
        }
        parts
    }

    /// Gives a modifier slot a spelling, and returns whether it can have that.
    fn spell(&mut self, slot: usize, spelling: &str) -> bool {
        let value = self.space.slots[slot].values.iter().position(|value| *value == spelling);
        self.point[slot] = value.unwrap_or(0) as u16;
        value.is_some()
    }

    /// Returns whether the operands that are present take `parts`, whose selectors and numbers they then have.
    fn takes(&mut self, parts: &[Part]) -> bool {
        use OperandKind::{Address, General, List, Number, Predicate, Signed, Vector};
        let own = self.parts();
        own.len() == parts.len()
            && own.iter().zip(parts).all(|(ours, theirs)| {
                let has_kind = match (ours.kind, theirs.kind) {
                    (General | Predicate | Signed, kind) => !matches!(kind, Address | List),
                    (Vector(_), Vector(_)) => true,
                    (ours, theirs) => ours == theirs,
                };
                let spelling =
                    if theirs.kind == Number && ours.kind != Number { "" } else { theirs.spelling };
                let selector = self.form().operands[ours.operand].modifier;
                has_kind
                    && ours.lead == theirs.lead
                    && selector
                        .map_or(spelling.is_empty(), |slot| self.spell(slot.into(), spelling))
            })
    }
}

impl Space<'_> {
    /// Returns each choice of optional operands, with a bit for the first of each group that is present.
    ///
    /// The parser tries each operand as present first, and so tries these from the last to the first.
    pub fn operand_choices(&self) -> Vec<u32> {
        let mut choices = vec![0];
        for operand in self.optional_operands().into_iter().take(MAX_OPTIONAL_GROUPS).rev() {
            choices.extend(choices.iter().map(|others| others | 1 << operand).collect_vec());
        }
        choices
    }

    /// Whether the form reads `text`, whatever its operands are named or declared as.
    pub(super) fn reads(&self, text: &Text) -> bool {
        let Text { words, parts } = text;
        if self.setting.is_exhausted_after(1)
            || words.len() > MAX_WORDS
            || words.iter().any(|word| self.slots_with(word) == 0)
        {
            return false;
        }
        let mut matcher = Matcher::new(words, words.len(), Order::Exact);
        let Some(codes) = matcher.fit(self.table, UNFILTERED) else { return false };
        let mut probe = self.origin();
        for (index, slot) in self.table.head().iter().enumerate() {
            probe.spell(index, slot.spelling(codes.0[index]));
        }
        self.operand_choices().into_iter().any(|present| {
            probe.with_operands(present, |probe| {
                probe.takes(parts) && probe.is_matched() == Some(true)
            })
        })
    }

    /// Returns the forms among `earlier` that between them read every instruction of this one.
    pub fn hidden_by(&self, earlier: &[Space<'_>]) -> Option<Vec<usize>> {
        let reader = |probe: &Probe<'_>| {
            let text = probe.text();
            earlier.iter().position(|other| other.reads(&text))
        };
        let may_match = |probe: &Probe<'_>| probe.is_matched() != Some(false);
        // Mostly the plainest instruction settles it.
        let mut probe = self.find(&may_match)?;
        let mut readers = vec![reader(&probe)?];

        let dimensions = self.written_dimensions();
        let samples = dimensions
            .iter()
            .map(|&dimension| self.distinct_values(dimension, earlier))
            .collect_vec();
        let total =
            samples.iter().try_fold(1_usize, |total, values| total.checked_mul(values.len()));
        for mut number in 0..total.filter(|total| *total <= MAX_INSTRUCTIONS)? {
            for (&dimension, values) in dimensions.iter().zip(&samples) {
                probe.point[dimension] = values[number % values.len()];
                number /= values.len();
            }
            if may_match(&probe) {
                readers.push(reader(&probe)?);
            }
        }
        Some((0..earlier.len()).filter(|index| readers.contains(index)).collect_vec())
    }

    /// Returns one value of a dimension from each set of values that this form and `others` match alike.
    fn distinct_values(&self, dimension: usize, others: &[Space<'_>]) -> Vec<u16> {
        let all = 0..self.count(dimension) as u16;
        let has_match = self.table.rules.iter().any(|rule| matches!(rule.effect, Effect::Match(_)));
        let Some(slot) = self.slots.get(dimension).filter(|_| !has_match) else {
            return all.collect();
        };
        let mut treatments = Vec::new();
        let is_new = |value: &u16| {
            let word = slot.values[usize::from(*value)];
            let places =
                others.iter().chain([self]).map(|space| space.slots_with(word)).collect_vec();
            let is_whole = |(space, slots): (&Space<'_>, &u32)| {
                each_slot(*slots, space.slots.len())
                    .all(|slot| !space.table.modifiers[slot].is_compound)
            };
            let is_simple =
                split_words(word).count() == 1 && others.iter().zip(&places).all(is_whole);
            let treatment = (Class::of(word), places, (!is_simple).then_some(word));
            let is_new = !treatments.contains(&treatment);
            treatments.push(treatment);
            is_new
        };
        all.filter(is_new).collect_vec()
    }

    /// Whether some instruction with the optional operands `meant` is read as having those of `read`.
    pub fn confuses(&self, read: u32, meant: u32) -> bool {
        let parts = self.origin().with_operands(meant, |probe| probe.parts());
        // A `match` on an operand's shape may tell them apart, so `read` must match for certain.
        let is_confused = |probe: &Probe<'_>| {
            probe.with_operands(read, |probe| probe.is_matched() == Some(true))
                && probe.with_operands(meant, |probe| probe.is_matched() != Some(false))
        };
        self.origin().with_operands(read, |probe| probe.takes(&parts))
            && self.find(&is_confused).is_some()
    }
}
