//! The instruction at one point of a space, and the search for one that passes a test.

use std::cell::Cell;

use super::sample::Sample;
use super::space::{DIMENSIONS, Dimensions, FIRST_OPERAND, FIRST_QUESTION, Question, Space};
use crate::evaluate::Instance;
use crate::rule::{Amount, Condition, Effect, OperandShape, OperandTest, Rule};
use crate::table::Form;
use crate::vocabulary::class::Class;

/// A search gives up after this many points, so that no block stalls the compiler.
const MAX_TRIALS: usize = 3000;

/// An operand has at most one of these shapes.
const EXCLUSIVE_SHAPES: [OperandShape; 5] = {
    use OperandShape::{Constant, Name, Negated, Sink, Vector};
    [Vector, Constant, Sink, Name, Negated]
};

#[derive(Clone)]
pub(in crate::block) struct Probe<'s> {
    pub(super) space: &'s Space<'s>,
    /// The value of each dimension, as an index.
    pub(super) point: [u16; DIMENSIONS],
    /// If there are any, these are the operands, and answer the questions about them.
    pub(super) samples: Vec<Sample>,
    /// The dimensions that the test has looked at. Only a change to one of them can mend a failure.
    seen: Cell<Dimensions>,
}

pub(in crate::block) type Test<'t> = &'t dyn Fn(&Probe<'_>) -> bool;

/// Why a search found nothing.
enum Failure {
    /// No point passes that agrees with this one in these dimensions.
    Conflict(Dimensions),
    TooLong,
}

impl Space<'_> {
    /// Returns the instruction that has the plainest value in each dimension.
    pub fn origin(&self) -> Probe<'_> {
        Probe { space: self, point: [0; DIMENSIONS], samples: Vec::new(), seen: Cell::new(0) }
    }

    /// Returns a plain instruction that passes `test`, if one is found.
    pub fn find(&self, test: Test<'_>) -> Option<Probe<'_>> {
        let mut probe = self.origin();
        probe.search(test, 0, None, &mut 0).is_ok().then_some(probe)
    }

    /// Returns whether some instruction may pass `test`. A search that gives up counts as yes.
    pub fn is_possible(&self, test: Test<'_>) -> bool {
        let outcome = self.origin().search(test, 0, None, &mut 0);
        !matches!(outcome, Err(Failure::Conflict(_)))
            || self.questions.borrow().len() == DIMENSIONS - FIRST_QUESTION
    }

    /// Returns whether `condition` has the value `wanted` for some instruction.
    pub fn may_be(&self, condition: &Condition, wanted: bool) -> bool {
        match condition {
            Condition::All([]) => wanted,
            _ => self.is_possible(&|probe| probe.is(condition, wanted)),
        }
    }

    /// Returns whether an instruction may break `rule`.
    pub fn may_break(&self, rule: &Rule) -> bool {
        self.is_possible(&|probe| probe.breaks(rule))
    }

    /// Returns the rules that may apply to an instruction of the form, each with its index.
    pub fn rules(&self) -> impl Iterator<Item = (usize, &'static Rule)> {
        self.table.rules.iter().enumerate().filter(|(index, _)| self.may_apply[*index])
    }
}

impl Probe<'_> {
    /// Changes dimensions other than `fixed` until `test` passes. `seen` is given if it is known to fail here.
    fn search(
        &mut self,
        test: Test<'_>,
        fixed: Dimensions,
        seen: Option<Dimensions>,
        trials: &mut usize,
    ) -> Result<(), Failure> {
        if seen.is_none() {
            self.seen.set(0);
            *trials += 1;
            if self.space.setting.is_exhausted_after(1) {
                return Err(Failure::TooLong);
            } else if test(self) {
                return Ok(());
            } else if *trials > MAX_TRIALS {
                return Err(Failure::TooLong);
            }
        }
        let seen = seen.unwrap_or(self.seen.get());
        // The dimension chosen first is changed last, so modifiers change before questions do.
        let dimension = (seen & !fixed).checked_ilog2().ok_or(Failure::Conflict(seen))? as usize;
        let (bit, mut conflict) = (1 << dimension, 0);
        for value in 0..self.space.count(dimension) {
            self.point[dimension] = value as u16;
            match self.search(test, fixed | bit, (value == 0).then_some(seen), trials) {
                Err(Failure::Conflict(blamed)) if blamed & bit == 0 => {
                    conflict = blamed;
                    break;
                }
                Err(Failure::Conflict(blamed)) => conflict |= blamed & !bit,
                outcome => return outcome,
            }
        }
        self.point[dimension] = 0;
        Err(Failure::Conflict(conflict))
    }

    /// Returns whether all `parts` pass `test`. If one fails, only the dimensions that it read count as seen.
    pub fn all<T>(&self, parts: &[T], test: &dyn Fn(&T) -> bool) -> bool {
        let (before, mut total) = (self.seen.get(), self.seen.get());
        for part in parts {
            self.seen.set(before);
            if !test(part) {
                return false;
            }
            total |= self.seen.get();
        }
        self.seen.set(total);
        true
    }

    /// Returns whether `condition` is known to be `wanted`.
    pub fn is(&self, condition: &Condition, wanted: bool) -> bool {
        match (condition, wanted) {
            (Condition::All(parts), true) | (Condition::Any(parts), false) => {
                self.all(parts, &|part| self.is(part, wanted))
            }
            _ => condition.holds(self) == Some(wanted),
        }
    }

    /// Returns whether the instruction is known to break `rule`. It narrows `seen` as `all` does.
    pub fn breaks(&self, rule: &Rule) -> bool {
        match rule.needed() {
            Some(needed) => {
                self.all(&[(&rule.when, true), (needed, false)], &|part| self.is(part.0, part.1))
            }
            None => matches!(rule.effect, Effect::Forbid(_)) && self.is(&rule.when, true),
        }
    }

    /// Returns whether the instruction breaks none of `rules`.
    pub fn keeps(&self, rules: &[&Rule]) -> bool {
        !self.space.setting.is_exhausted_after(rules.len())
            && self.all(rules, &|rule| !rule.is_broken(self))
    }

    /// Returns whether the `match` entries hold, unless that depends on more than the instruction's words.
    pub(super) fn is_matched(&self) -> Option<bool> {
        let mut outcome = Some(true);
        for (_, rule) in
            self.space.rules().filter(|(_, rule)| matches!(rule.effect, Effect::Match(_)))
        {
            let before = self.seen.replace(0);
            let is_broken = rule.is_broken(self);
            if self.seen.replace(before | self.seen.get()) >> FIRST_QUESTION != 0 {
                outcome = None;
            } else if is_broken {
                return Some(false);
            }
        }
        outcome
    }

    /// Calls `work` with a copy of this instruction that has the optional operands whose bits are set.
    pub(super) fn with_operands<T>(&self, present: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut other = self.clone();
        for operand in 0..self.space.table.operands.len() {
            other.point[FIRST_OPERAND + operand] = (present >> operand & 1) as u16;
        }
        let outcome = work(&mut other);
        self.seen.set(self.seen.get() | other.seen.get() & ((1 << FIRST_OPERAND) - 1));
        outcome
    }

    /// Returns the modifier slots that the last test looked at.
    pub fn slots_seen(&self) -> u32 {
        self.seen.get() as u32
    }

    pub(super) fn value(&self, dimension: usize) -> usize {
        self.seen.set(self.seen.get() | 1 << dimension);
        self.point[dimension].into()
    }

    pub(super) fn is_present(&self, operand: usize) -> bool {
        self.space.presence_of(operand).is_none_or(|dimension| self.value(dimension) == 1)
    }

    /// Returns which of the `count` answers to `question` holds.
    fn ask(&self, question: Question, count: usize) -> usize {
        let mut questions = self.space.questions.borrow_mut();
        let index = questions.iter().take_while(|(known, _)| *known != question).count();
        if FIRST_QUESTION + index == DIMENSIONS {
            return 0;
        } else if index == questions.len() {
            questions.push((question, count));
        }
        self.value(FIRST_QUESTION + index)
    }

    /// Like `ask`, but with one more answer, `None`, for an instruction of which this is unknown.
    fn guess(&self, question: Question, count: usize) -> Option<usize> {
        self.ask(question, count + 1).checked_sub(1)
    }

    fn sample(&self, operand: &str) -> Option<Sample> {
        let index = self.space.table.operand_index(operand)?;
        self.samples.get(index).copied().filter(|_| self.is_present(index))
    }
}

impl Instance for Probe<'_> {
    fn form(&self) -> &'static Form {
        self.space.table
    }

    fn spelling(&self, index: usize) -> &'static str {
        let slot = &self.space.slots[index];
        match slot.leader {
            Some(leader) if self.value(leader) == 0 => "",
            _ if slot.values.len() == 1 => slot.values[0],
            _ => slot.values[self.value(index)],
        }
    }

    fn has_operand(&self, word: &str) -> bool {
        self.space.table.operand_index(word).is_some_and(|operand| self.is_present(operand))
    }

    fn measure(&self, term: &Amount) -> Option<i64> {
        self.sample(term.operands().first()?)?.measure(term)
    }

    fn answer(&self, atom: &Condition) -> Option<bool> {
        let setting = self.space.setting;
        match *atom {
            Condition::Version(first) => {
                Some(setting.versions[self.ask(Question::Version, setting.versions.len())] >= first)
            }
            Condition::Target(first) => Some(
                setting.targets[self.ask(Question::Target, setting.targets.len())].supports(first),
            ),
            _ if !self.samples.is_empty() => match *atom {
                Condition::Is(operand, test) => Some(self.sample(operand)?.passes(test)),
                Condition::Compare(..) => None,
                _ => Some(*atom == Condition::InKernel),
            },
            Condition::Is(operand, OperandTest::Shape(shape))
                if EXCLUSIVE_SHAPES.contains(&shape) =>
            {
                let answer = self.guess(Question::Shape(operand), EXCLUSIVE_SHAPES.len() + 1)?;
                Some(EXCLUSIVE_SHAPES.get(answer) == Some(&shape))
            }
            Condition::Compare(left, relation, right) => {
                let operands = [left.operands(), right.operands()].concat();
                if operands.is_empty() || !operands.iter().all(|word| self.has_operand(word)) {
                    return None;
                }
                match (left, right) {
                    (
                        Amount::Value(_) | Amount::Length(_) | Amount::Width(_),
                        &Amount::Number(bound),
                    ) => {
                        let answer = self.guess(Question::Measure(*left), setting.numbers.len())?;
                        Some(relation.holds(setting.numbers[answer], bound))
                    }
                    _ => Some(self.guess(Question::Whether(*atom), 2)? == 1),
                }
            }
            _ => Some(self.guess(Question::Whether(*atom), 2)? == 1),
        }
    }

    fn slots_with_word(&self, word: &str) -> u32 {
        self.space.slots_with(word)
    }

    fn slots_with_class(&self, class: Class) -> u32 {
        self.space.classes[class as usize]
    }
}
