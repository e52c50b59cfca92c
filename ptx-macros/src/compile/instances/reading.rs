//! Whether one form reads the text of another's instruction. This follows the matcher of `ptx-core`.

use super::{Formula, Outcome, Point, Space, Values};
use crate::compile::family::split_words;
use crate::compile::notation::OperandKind;
use crate::compile::spelling::Class;

/// Past this many instructions of a form, the search for one that only it reads gives up.
const MAX_INSTRUCTIONS: usize = 4096;

/// Past this many steps, a form is taken not to read a text.
const MAX_STEPS: usize = 2000;

/// An instruction, with as much of its operands as the parser looks at.
pub(super) struct Text<'a> {
    pub(super) words: Vec<&'a str>,
    pub(super) parts: Vec<Part<'a>>,
}

/// An operand, or one part of `d|p` or `[a, b]`.
pub(super) struct Part<'a> {
    /// The index of the operand in its form.
    pub(super) operand: usize,
    pub(super) lead: Lead,
    pub(super) kind: OperandKind,
    /// The selector or, for a number, the value.
    pub(super) spelling: &'a str,
}

/// What separates a part from the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lead {
    Comma,
    Pipe,
    OpensBracket,
    InBracket,
}

/// An attempt to read a text as a form.
struct Reader<'r, 'a> {
    space: &'r Space<'a>,
    text: &'r Text<'a>,
    is_taken: Vec<bool>,
    point: Point,
    steps_left: usize,
}

impl<'a> Space<'a> {
    fn lead(&self, operand: usize, open_bracket: usize) -> Lead {
        let slot = &self.form.operands[operand];
        match slot.bracket {
            0 if slot.follows_pipe => Lead::Pipe,
            0 => Lead::Comma,
            bracket if bracket == open_bracket => Lead::InBracket,
            _ => Lead::OpensBracket,
        }
    }

    /// Returns the instruction at `point`, as the form prints it.
    pub(super) fn text_at(&self, point: &[usize]) -> Text<'a> {
        let spelling = |slot: usize| self.slots[slot].values[point[slot]];
        let words =
            (0..self.form.head.len()).flat_map(|slot| split_words(spelling(slot))).collect();
        let (mut parts, mut open_bracket) = (Vec::new(), 0);
        for (operand, slot) in self.form.operands.iter().enumerate() {
            if self.is_present_at(operand, point) {
                parts.push(Part {
                    operand,
                    lead: self.lead(operand, open_bracket),
                    kind: slot.kind,
                    spelling: self.selector_of(operand).map_or("", spelling),
                });
                open_bracket = slot.bracket;
            }
        }
        Text { words, parts }
    }

    /// Whether the form reads `text`, whatever its operands are named or declared as.
    pub(super) fn reads(&self, text: &Text<'a>) -> bool {
        if text.words.iter().any(|word| self.places_of(word).is_empty()) {
            return false;
        }
        let (is_taken, point) = (vec![false; text.words.len()], vec![0; self.written_dimensions()]);
        Reader { space: self, text, is_taken, point, steps_left: MAX_STEPS }.fill(0)
    }

    /// Whether an operand takes `part`. If the operand has a slot, this sets its value in `point`.
    fn takes(&self, operand: usize, part: &Part<'_>, point: &mut [usize]) -> bool {
        use OperandKind::{Address, General, List, Number, Predicate, Signed, Vector};
        let kind = self.form.operands[operand].kind;
        let has_kind = match (kind, part.kind) {
            (General | Predicate | Signed, theirs) => !matches!(theirs, Address | List),
            (Vector(_), Vector(_)) => true,
            (ours, theirs) => ours == theirs,
        };
        let spelling = if part.kind == Number && kind != Number { "" } else { part.spelling };
        let Some(slot) = self.selector_of(operand) else { return has_kind && spelling.is_empty() };
        let value = self.slots[slot].values.iter().position(|value| *value == spelling);
        point[slot] = value.unwrap_or_default();
        has_kind && value.is_some()
    }

    /// Whether `formula` holds at a point of the text. `otherwise` answers the tests of anything else.
    fn holds_of_text(formula: &Formula, point: &[usize], otherwise: bool) -> bool {
        formula.outcome(&|dimension, values| {
            point.get(dimension).map_or(otherwise, |at| values.has(*at))
        })
    }

    /// Returns the forms among `earlier` that between them read every instruction of this one.
    pub(in crate::compile) fn hidden_by(&self, earlier: &[Self]) -> Option<Vec<usize>> {
        let reader = |point: &[usize]| {
            let text = self.text_at(point);
            earlier.iter().position(|other| other.reads(&text))
        };
        // Mostly the plainest instruction settles it.
        let Outcome::Found(plainest) = self.search(&[&self.is_matched]) else { return None };
        let mut readers = vec![reader(&plainest)?];

        let samples: Vec<Vec<usize>> = (0..self.written_dimensions())
            .map(|dimension| self.samples(dimension, earlier))
            .collect();
        let total =
            samples.iter().try_fold(1_usize, |total, values| total.checked_mul(values.len()))?;
        for mut number in 0..total.min(MAX_INSTRUCTIONS) {
            let digit = |values: &Vec<usize>| {
                let value = values[number % values.len()];
                number /= values.len();
                value
            };
            let point: Point = samples.iter().map(digit).collect();
            if self.structure.holds_at(&point)
                && Self::holds_of_text(&self.is_matched, &point, true)
            {
                readers.push(reader(&point)?);
            }
        }
        readers.sort_unstable();
        readers.dedup();
        (total <= MAX_INSTRUCTIONS).then_some(readers)
    }

    /// Returns one value of a dimension for each way in which `others` treat its values.
    fn samples(&self, dimension: usize, others: &[Self]) -> Vec<usize> {
        let Some(slot) = self.slots.get(dimension) else {
            return (0..self.count(dimension)).collect();
        };
        let (mut treatments, mut samples) = (Vec::new(), Vec::new());
        for (value, spelling) in slot.values.iter().enumerate() {
            // Each slot that has the word, and what the `match` entries say of it there.
            let mut places = Vec::new();
            let mut is_simple = split_words(spelling).len() == 1;
            for (form, space) in others.iter().chain([self]).enumerate() {
                for &(_, slot, value) in space.places_of(spelling) {
                    is_simple &= space.slots[slot].values[value] == *spelling;
                    places.push((form, slot, space.answers_to_matches(slot, value)));
                }
            }
            let treatment = (Class::of(spelling), places);
            if !is_simple || !treatments.contains(&treatment) {
                samples.push(value);
            }
            if is_simple {
                treatments.push(treatment);
            }
        }
        samples
    }

    /// Returns the answer of a value to each test that the `match` entries make of its dimension.
    fn answers_to_matches(&self, dimension: usize, value: usize) -> Vec<bool> {
        let mut answers = Vec::new();
        self.is_matched.assuming(&mut |tested, values| {
            answers.extend((tested == dimension).then(|| values.has(value)));
            None
        });
        answers
    }

    /// Whether some instruction with the optional operands of `second` is read as having those of `first`.
    pub(in crate::compile) fn confuses(&self, first: &[usize], second: &[usize]) -> bool {
        let (ours, theirs) = (self.text_at(first).parts, self.text_at(second).parts);
        let mut selectors = first.to_vec();
        let is_alike = ours.len() == theirs.len()
            && ours.iter().zip(&theirs).all(|(ours, theirs)| {
                ours.lead == theirs.lead && self.takes(ours.operand, theirs, &mut selectors)
            });
        let with_operands = |point: &[usize], otherwise: Option<bool>| {
            self.is_matched.assuming(&mut |dimension, values: Values| match point.get(dimension) {
                _ if dimension < self.slots.len() => None,
                Some(value) => Some(values.has(*value)),
                None => otherwise,
            })
        };
        // A `match` on what an operand looks like may tell them apart, so `first` must not need one.
        is_alike && {
            let goals = [with_operands(first, Some(false)), with_operands(second, None)];
            matches!(self.search(&[&goals[0], &goals[1]]), Outcome::Found(_))
        }
    }
}

impl Reader<'_, '_> {
    /// Tries to share the words that are left among the modifier slots from `slot` on.
    fn fill(&mut self, slot: usize) -> bool {
        if slot == self.space.form.head.len() {
            return !self.is_taken.contains(&false) && self.place(0, 0, 0);
        }
        let Some(left) = self.steps_left.checked_sub(1) else { return false };
        self.steps_left = left;
        let (space, text) = (self.space, self.text);
        let places = text.words.iter().flat_map(|word| space.places_of(word));
        let mut values: Vec<usize> =
            places.filter(|place| place.1 == slot).map(|place| place.2).collect();
        values.extend(space.slots[slot].values[0].is_empty().then_some(0));
        for value in values {
            let before = self.is_taken.clone();
            self.point[slot] = value;
            let words = split_words(space.slots[slot].values[value]);
            if words.iter().all(|word| self.take(word, slot)) && self.fill(slot + 1) {
                return true;
            }
            self.is_taken = before;
        }
        false
    }

    /// Takes a word if it is free and in order: in the opcode all words keep it, elsewhere those of a class.
    fn take(&mut self, word: &str, slot: usize) -> bool {
        let (class, is_in_opcode) = (Class::of(word), slot < self.space.form.opcode_length);
        for (other, is_taken) in self.text.words.iter().zip(&mut self.is_taken) {
            if *is_taken {
                continue;
            }
            if *other == word {
                *is_taken = true;
                return true;
            }
            if is_in_opcode || (class.is_some() && Class::of(other) == class) {
                return false;
            }
        }
        false
    }

    /// Tries to share the parts from `part` on among the operands from `operand` on.
    fn place(&mut self, operand: usize, part: usize, open_bracket: usize) -> bool {
        let (space, operands) = (self.space, &self.space.form.operands);
        let Some(slot) = operands.get(operand) else {
            return part == self.text.parts.len()
                && space.structure.holds_at(&self.point)
                && Space::holds_of_text(&space.is_matched, &self.point, false);
        };
        let Some(left) = self.steps_left.checked_sub(1) else { return false };
        self.steps_left = left;
        let presence = space.presence_of(operand);
        let is_first_of_group = presence == Some(space.slots.len() + operand);
        let choices: &[bool] = if is_first_of_group {
            &[true, false]
        } else {
            &[space.is_present_at(operand, &self.point)]
        };
        for &is_present in choices {
            if let Some(dimension) = presence {
                self.point[dimension] = is_present.into();
            }
            let is_placed = if is_present {
                self.text.parts.get(part).is_some_and(|found| {
                    found.lead == space.lead(operand, open_bracket)
                        && space.takes(operand, found, &mut self.point)
                }) && self.place(operand + 1, part + 1, slot.bracket)
            } else {
                if let Some(selector) = space.selector_of(operand) {
                    self.point[selector] = 0;
                }
                self.place(operand + 1, part, open_bracket)
            };
            if is_placed {
                return true;
            }
        }
        false
    }
}
