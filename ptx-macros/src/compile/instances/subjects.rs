//! Which modifier a subject such as `.type` or `type[1]` stands for, and the amounts made of such.

use std::rc::Rc;

use super::{Formula, Space, Values};
use crate::compile::entry::{Amount, Operator, Subject};
use crate::compile::family::split_words;
use crate::compile::spelling::{Class, nth_number, type_bits};

/// With more optional slots of one class than this, the formula for a position grows too large.
const MAX_UNSTEADY_SLOTS: usize = 8;

/// A slot that may supply a subject's modifier.
pub(super) struct Source<'a> {
    /// The slots before it leave the subject to this one.
    guard: Formula,
    dimension: usize,
    /// The modifier that each value of the slot supplies, or nothing.
    words: Vec<&'a str>,
}

type Sources<'a> = Rc<Vec<Source<'a>>>;

/// The sources of the subjects met so far.
pub(super) type Cache<'a> = Vec<(&'a Subject, Option<Sources<'a>>)>;

fn is_same(left: &Subject, right: &Subject) -> bool {
    match (left, right) {
        (Subject::Word(left), Subject::Word(right)) => left.text == right.text,
        (Subject::Nth(class, index, _), Subject::Nth(other, other_index, _)) => {
            class == other && index == other_index
        }
        _ => false,
    }
}

impl<'a> Space<'a> {
    /// Returns the slots that may supply `subject`, unless they are too many to follow.
    fn sources(&self, subject: &'a Subject) -> Option<Sources<'a>> {
        let mut cache = self.subjects.borrow_mut();
        if let Some((_, known)) = cache.iter().find(|(other, _)| is_same(other, subject)) {
            return known.clone();
        }
        let sources = match subject {
            Subject::Word(variable) => Some(self.variable_sources(&variable.text)),
            Subject::Nth(class, index, _) => self.position_sources(*class, usize::from(*index)),
        };
        let sources = sources.map(Rc::new);
        cache.push((subject, sources.clone()));
        sources
    }

    fn variable_sources(&self, variable: &str) -> Vec<Source<'a>> {
        let (mut sources, mut guard) = (Vec::new(), Formula::Constant(true));
        for (dimension, slot) in self.slots.iter().enumerate() {
            if slot.modifier.label == variable {
                sources.push(Source {
                    guard: guard.clone(),
                    dimension,
                    words: slot.values.clone(),
                });
                guard = guard.and(self.is_filled(dimension).negated());
            }
        }
        sources
    }

    fn position_sources(&self, class: Class, index: usize) -> Option<Vec<Source<'a>>> {
        let (mut sources, mut unsteady_slots) = (Vec::new(), 0);
        // The formula at `n` says that the slots so far have `n` modifiers of the class.
        let mut counted = vec![Formula::Constant(true)];
        for (dimension, slot) in self.slots[..self.form.head.len()].iter().enumerate().skip(1) {
            let of_class = |spelling: &&'a str| {
                let mut words = split_words(spelling);
                words.retain(|word| Class::of(word) == Some(class));
                words
            };
            let supplied: Vec<Vec<&'a str>> = slot.values.iter().map(of_class).collect();
            let most = supplied.iter().map(Vec::len).max().unwrap_or_default();
            if most == 0 {
                continue;
            }
            unsteady_slots += usize::from(supplied.iter().any(|words| words.len() < most)) * most;
            if unsteady_slots > MAX_UNSTEADY_SLOTS {
                return None;
            }
            let mut next = vec![Formula::Constant(false); (counted.len() + most).min(index + 1)];
            for (before, guard) in counted.into_iter().enumerate() {
                for (added, total) in next.iter_mut().skip(before).take(most + 1).enumerate() {
                    let adds = self.choosing(dimension, &|value| supplied[value].len() == added);
                    *total = total.clone().or(guard.clone().and(adds));
                }
                if index - before < most && guard.constant() != Some(false) {
                    let word = |words: &Vec<&'a str>| *words.get(index - before).unwrap_or(&"");
                    let words = supplied.iter().map(word).collect();
                    sources.push(Source { guard, dimension, words });
                }
            }
            counted = next;
        }
        Some(sources)
    }

    /// Says that a modifier slot has one of the values that pass `test`.
    fn choosing(&self, dimension: usize, test: &dyn Fn(usize) -> bool) -> Formula {
        let (count, mut values) = (self.slots[dimension].values.len(), Values::NONE);
        for value in 0..count {
            if test(value) {
                values = values.or(Values::only(value));
            }
        }
        Formula::among(dimension, values, count)
    }

    /// Says that `subject` is a modifier that passes `test`.
    pub(in crate::compile) fn subject_is(
        &self,
        subject: &'a Subject,
        test: &dyn Fn(&str) -> bool,
    ) -> Option<Formula> {
        let mut any = Formula::Constant(false);
        for Source { guard, dimension, words } in self.sources(subject)?.iter() {
            let passes = |value: usize| !words[value].is_empty() && test(words[value]);
            any = any.or(guard.clone().and(self.choosing(*dimension, &passes)));
        }
        Some(any)
    }

    /// Sorts the instructions by what `measure` gives for the subject's modifier, or for its absence.
    pub(super) fn cases<T: PartialEq>(
        &self,
        subject: &'a Subject,
        measure: &dyn Fn(Option<&'a str>) -> T,
    ) -> Option<Vec<(T, Formula)>> {
        let mut cases = vec![(measure(None), self.subject_is(subject, &|_| true)?.negated())];
        for Source { guard, dimension, words } in self.sources(subject)?.iter() {
            for (value, word) in words.iter().enumerate().filter(|(_, word)| !word.is_empty()) {
                let formula = guard.clone().and(self.fixing(*dimension, value));
                add_case(&mut cases, measure(Some(word)), formula);
            }
        }
        cases.retain(|(_, formula)| formula.constant() != Some(false));
        Some(cases)
    }

    /// Sorts the instructions by the value of an amount, unless operands matter or there are too many.
    pub(super) fn amount_cases(&self, amount: &'a Amount) -> Option<Vec<(Option<i64>, Formula)>> {
        match amount {
            Amount::Number(number) => Some(vec![(Some(*number), Formula::Constant(true))]),
            Amount::Unknown => Some(vec![(None, Formula::Constant(true))]),
            Amount::Digits(subject, _) | Amount::Bits(subject) => {
                self.cases(subject, &|word| measure(amount, word))
            }
            Amount::Value(_) | Amount::Length(_) | Amount::Width(_) => None,
            Amount::Binary(left, operator, right) => {
                let (left, right) = (self.amount_cases(left)?, self.amount_cases(right)?);
                if !is_small_product(&left, &right) {
                    return None;
                }
                let mut cases = Vec::new();
                for (left, if_left) in &left {
                    for (right, if_right) in &right {
                        let value = left.zip(*right).and_then(|pair| combine(pair, *operator));
                        add_case(&mut cases, value, if_left.clone().and(if_right.clone()));
                    }
                }
                Some(cases)
            }
        }
    }

    /// Returns the value of an amount that is the same for every instruction of the form.
    pub(in crate::compile) fn constant_amount(&self, amount: &'a Amount) -> Option<i64> {
        match self.amount_cases(amount)?[..] {
            [(value, _)] => value,
            _ => None,
        }
    }

    /// Returns the word of the line that a position such as `type[1]` stands for, if it is always one.
    pub(in crate::compile) fn label_of(&self, subject: &'a Subject) -> Option<&'a str> {
        let [source] = &self.sources(subject)?[..] else { return None };
        let slot = &self.slots[source.dimension];
        (slot.values == source.words).then_some(&slot.modifier.label)
    }

    /// Returns the modifier that `subject` stands for in one instruction.
    pub(super) fn subject_at(&self, subject: &'a Subject, point: &[usize]) -> Option<&'a str> {
        let sources = self.sources(subject)?;
        let applying = sources.iter().filter(|source| source.guard.holds_at(point));
        applying.map(|source| source.words[point[source.dimension]]).find(|word| !word.is_empty())
    }
}

/// Whether the formula for all pairs of these cases is small enough to build.
pub(super) fn is_small_product<T>(left: &[(T, Formula)], right: &[(T, Formula)]) -> bool {
    const MAX_SIZE: usize = 4096;
    let size = |cases: &[(T, Formula)]| cases.iter().map(|(_, case)| case.size()).sum::<usize>();
    size(left) * right.len() + size(right) * left.len() <= MAX_SIZE
}

fn add_case<T: PartialEq>(cases: &mut Vec<(T, Formula)>, value: T, formula: Formula) {
    match cases.iter_mut().find(|(known, _)| *known == value) {
        Some((_, known)) => *known = std::mem::replace(known, Formula::Constant(false)).or(formula),
        None => cases.push((value, formula)),
    }
}

/// Returns the value of `bits(…)` or of a number in a modifier, given the modifier.
fn measure(term: &Amount, word: Option<&str>) -> Option<i64> {
    match term {
        Amount::Digits(_, index) => word.map_or(Some(1), |word| nth_number(word, (*index).into())),
        _ => type_bits(word?),
    }
}

fn combine((left, right): (i64, i64), operator: Operator) -> Option<i64> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide => left.checked_add(right.checked_sub(1)?)?.checked_div(right),
        Operator::Max => Some(left.max(right)),
    }
}

/// Returns the value of `amount` in one instruction. `of_operand` measures the terms that name operands.
pub(super) fn evaluate<'a>(
    amount: &'a Amount,
    space: &Space<'a>,
    point: &[usize],
    of_operand: &dyn Fn(&Amount) -> Option<i64>,
) -> Option<i64> {
    match amount {
        Amount::Number(number) => Some(*number),
        Amount::Unknown => None,
        Amount::Digits(subject, _) | Amount::Bits(subject) => {
            measure(amount, space.subject_at(subject, point))
        }
        Amount::Value(_) | Amount::Length(_) | Amount::Width(_) => of_operand(amount),
        Amount::Binary(left, operator, right) => {
            let value = |amount| evaluate(amount, space, point, of_operand);
            combine((value(left)?, value(right)?), *operator)
        }
    }
}
