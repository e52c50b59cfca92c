//! Making up one instruction of a form for its docs: one that keeps every rule and that no earlier form reads.

use std::fmt::Write;

use super::conditions::Question;
use super::reading::{Lead, Text};
use super::subjects::evaluate;
use super::{Formula, Outcome, Point, Space};
use crate::compile::entry::{Amount, Condition, Effect, Expectation, Subject};
use crate::compile::notation::OperandKind;
use crate::compile::spelling::{Class, nth_number, type_bits};

/// A longer vector would make no example.
const MAX_ELEMENTS: i64 = 256;

/// What stands in an operand, or in each of its elements.
#[derive(Clone, Copy, PartialEq)]
enum Value {
    Register(&'static Bank),
    Integer(i64),
    Float,
    /// A name, and what it is declared as.
    Name(&'static str, &'static str),
}

/// The registers of one type, named as compilers name them.
#[derive(PartialEq)]
struct Bank {
    prefix: &'static str,
    type_: &'static str,
}

const BANKS: [Bank; 8] = [
    Bank { prefix: "%p", type_: ".pred" },
    Bank { prefix: "%b", type_: ".b8" },
    Bank { prefix: "%h", type_: ".b16" },
    Bank { prefix: "%r", type_: ".b32" },
    Bank { prefix: "%rd", type_: ".b64" },
    Bank { prefix: "%q", type_: ".b128" },
    Bank { prefix: "%f", type_: ".f32" },
    Bank { prefix: "%fd", type_: ".f64" },
];

/// The operand of an example.
#[derive(Clone, Copy, PartialEq)]
struct Sample {
    value: Value,
    /// The number of elements, if it has braces.
    length: Option<i64>,
}

fn register_for(type_: &str) -> Value {
    let bits = type_bits(type_).unwrap_or(32);
    let exact = BANKS.iter().find(|bank| bank.type_ == type_);
    let wide_enough = || BANKS[1..].iter().find(|bank| type_bits(bank.type_) >= Some(bits));
    Value::Register(exact.or_else(wide_enough).unwrap_or(&BANKS[3]))
}

impl<'a> Space<'a> {
    /// Returns a line of PTX that is read as this form and keeps its rules, if one is found.
    pub(in crate::compile) fn example(&self, earlier: &[Self]) -> Option<String> {
        let limits: Vec<Formula> = self.limits().map(|(_, is_kept)| is_kept).collect();
        let attempt = |wish: Formula| {
            let goals: Vec<&Formula> = [&wish].into_iter().chain(&limits).collect();
            let Outcome::Found(point) = self.search(&goals) else { return None };
            self.example_at(point, &limits, earlier)
        };
        let wishes = (0..self.written_dimensions()).flat_map(|dimension| {
            (1..self.count(dimension)).map(move |value| self.fixing(dimension, value))
        });
        [self.is_newest_version(), Formula::Constant(true)]
            .into_iter()
            .chain(wishes)
            .find_map(attempt)
    }

    /// Looks for operands to go with the modifiers at `point`.
    fn example_at(&self, mut point: Point, limits: &[Formula], earlier: &[Self]) -> Option<String> {
        let count = self.form.operands.len();
        let choices_at = |point: &[usize]| -> Vec<Vec<Sample>> {
            (0..count).map(|operand| self.samples_for(operand, point)).collect()
        };
        // What an operand must be can depend on what it is, so this settles in two rounds.
        let mut choices = choices_at(&point);
        let firsts =
            |choices: &[Vec<Sample>]| choices.iter().map(|samples| samples[0]).collect::<Vec<_>>();
        if self.answer(&firsts(&choices), &mut point) {
            choices = choices_at(&point);
        }
        let usual = firsts(&choices);
        let variations = choices.iter().enumerate().flat_map(|(operand, samples)| {
            samples[1..].iter().map(move |sample| Some((operand, *sample)))
        });
        [None].into_iter().chain(variations).find_map(|variation| {
            let mut samples = usual.clone();
            if let Some((operand, sample)) = variation {
                samples[operand] = sample;
            }
            self.answer(&samples, &mut point);
            let mut text = self.text_at(&point);
            for part in text.parts.iter_mut().filter(|part| samples[part.operand].length.is_some())
            {
                part.kind = OperandKind::Vector(0);
            }
            let is_valid = limits.iter().all(|limit| limit.holds_at(&point))
                && !earlier.iter().any(|other| other.reads(&text));
            is_valid.then(|| print(&text, &samples))
        })
    }

    /// Returns what an operand could be at `point`, the most usual first. There is at least one.
    fn samples_for(&self, operand: usize, point: &[usize]) -> Vec<Sample> {
        let slot = &self.form.operands[operand];
        let mut entries: Vec<&'a Expectation> = Vec::new();
        for applied in self.rules.iter().filter(|applied| applied.may_apply) {
            if let Effect::Expect(names, entry) = &applied.rule.effect
                && names.iter().any(|name| name.text == slot.word)
                && applied.applies.holds_at(point)
            {
                if !entry.bases.is_empty() {
                    entries.clear();
                }
                entries.push(entry);
            }
        }
        let may_be = |kind: &str, by_default: bool| {
            entries.iter().fold(by_default, |may_be, entry| {
                (may_be || entry.with.iter().any(|word| word.text == kind))
                    && !entry.without.iter().any(|word| word.text == kind)
            })
        };
        let first_of = |class| {
            let words = (1..self.form.head.len()).map(|slot| self.slots[slot].values[point[slot]]);
            words.into_iter().find(|word| Class::of(word) == Some(class))
        };
        let stated = entries.first().filter(|entry| !entry.bases.is_empty());
        let is_address = slot.kind == OperandKind::Address;
        let is_predicate = slot.follows_pipe || slot.kind == OperandKind::Predicate;
        let (type_, is_doubled) = match stated.map(|entry| &entry.bases[0]) {
            Some((Subject::Word(word), is_doubled)) if !self.is_variable(&word.text) => {
                (word.text.as_str(), *is_doubled)
            }
            Some((subject, is_doubled)) => {
                (self.subject_at(subject, point).unwrap_or("any"), *is_doubled)
            }
            None if is_address => (".b64", false),
            None if is_predicate => (".pred", false),
            None => (first_of(Class::Type).unwrap_or("any"), false),
        };
        let length = match (stated, slot.kind) {
            (Some(Expectation { length: Some(length), .. }), _) => {
                evaluate(length, self, point, &|_| None)
            }
            (_, OperandKind::Vector(length)) => Some(length.into()),
            (None, OperandKind::General) if !is_predicate => {
                first_of(Class::Vector).and_then(|word| nth_number(word, 0))
            }
            _ => None,
        };
        let has_braces = matches!(slot.kind, OperandKind::Vector(_)) || !may_be("scalar", true);
        let length = length.unwrap_or(1).clamp(1, MAX_ELEMENTS);
        let length = (length > 1 || has_braces).then_some(length);

        let register = match type_bits(type_).filter(|_| is_doubled) {
            Some(bits) => register_for(&format!(".b{}", bits.saturating_mul(2))),
            None => register_for(type_),
        };
        let ranges =
            entries.iter().rev().map(|entry| &entry.values).find(|ranges| !ranges.is_empty());
        let mut values = match type_ {
            "label" => vec![Value::Name("L1", "label")],
            "branch_targets" => vec![Value::Name("targets", "label")],
            ".texref" => vec![Value::Name("tex0", ".texref")],
            ".surfref" => vec![Value::Name("surf0", ".surfref")],
            ".samplerref" => vec![Value::Name("sampler0", ".samplerref")],
            _ if may_be("register", true) => vec![register],
            _ => Vec::new(),
        };
        if may_be("constant", !is_address) {
            match ranges {
                Some(ranges) => values.extend(
                    ranges.iter().flat_map(|range| &range[..2]).map(|end| Value::Integer(*end)),
                ),
                None if matches!(type_, ".f32" | ".f64") => values.push(Value::Float),
                None => values.extend([0, 1, 16, 32].map(Value::Integer)),
            }
        }
        values.push(Value::Name("gvar", "variable"));
        let mut samples: Vec<Sample> =
            values.into_iter().map(|value| Sample { value, length }).collect();
        if may_be("packed", false) {
            let half = format!(".b{}", type_bits(type_).unwrap_or(64) / 2);
            samples.push(Sample { value: register_for(&half), length: Some(2) });
        }
        samples
    }

    /// Sets what rules ask of the operands to what is true of `samples`, and tells whether any answer changed.
    fn answer(&self, samples: &[Sample], point: &mut [usize]) -> bool {
        let sample = |name: &str| self.operand_index(name).map(|index| samples[index]);
        let measure = |term: &Amount| {
            let Sample { value, length } = sample(&term.operand()?.text)?;
            match (term, value) {
                (Amount::Length(_), _) => Some(length.unwrap_or(1)),
                (Amount::Value(_), Value::Integer(number)) => Some(number),
                (Amount::Width(_), Value::Register(bank)) => type_bits(bank.type_),
                _ => None,
            }
        };
        let mut has_changed = false;
        let questions = self.questions.borrow().clone();
        for (dimension, (question, _)) in (self.written_dimensions()..point.len()).zip(questions) {
            let Question::Whether(condition) = question else { continue };
            let answer = match condition {
                Condition::Is(operand, kind) => {
                    sample(&operand.text).map(|sample| sample.is(&kind.text))
                }
                Condition::Compare(left, relation, right) => {
                    let value = |amount| evaluate(amount, self, point, &measure);
                    value(left).zip(value(right)).map(|(left, right)| relation.holds(left, right))
                }
                Condition::Named(word) => Some(word.text == "in_kernel"),
                _ => Some(false),
            };
            let value = answer.map_or(2, usize::from);
            has_changed |= std::mem::replace(&mut point[dimension], value) != value;
        }
        has_changed
    }
}

impl Sample {
    /// Answers `a is KIND`.
    fn is(self, kind: &str) -> bool {
        match (kind, self.value) {
            ("vector", _) => self.length.is_some(),
            ("name" | "constant" | "float", _) if self.length.is_some() => false,
            (_, Value::Register(bank)) => ["name", "register", bank.type_].contains(&kind),
            (_, Value::Integer(_)) => kind == "constant",
            (_, Value::Float) => matches!(kind, "constant" | "float"),
            (_, Value::Name(_, declared)) => ["name", declared].contains(&kind),
        }
    }
}

fn print(text: &Text<'_>, samples: &[Sample]) -> String {
    let mut line = text.words.concat();
    let mut used: Vec<&str> = Vec::new();
    let mut element = |value: Value| match value {
        Value::Register(bank) => {
            used.push(bank.prefix);
            format!("{}{}", bank.prefix, used.iter().filter(|other| **other == bank.prefix).count())
        }
        Value::Integer(number) => number.to_string(),
        Value::Float => "0.5".to_owned(),
        Value::Name(name, _) => name.to_owned(),
    };
    for (index, part) in text.parts.iter().enumerate() {
        let Sample { value, length } = samples[part.operand];
        line += match part.lead {
            Lead::Pipe => "|",
            _ if index == 0 => " ",
            _ => ", ",
        };
        if part.lead == Lead::OpensBracket {
            line.push('[');
        }
        // Writing to a string cannot fail.
        let _ = match (part.kind, length) {
            (OperandKind::Number, _) => Ok(()),
            (OperandKind::Sink, _) => write!(line, "_"),
            (OperandKind::List, _) => write!(line, "()"),
            (OperandKind::Sum, _) => write!(line, "gvar+4"),
            (OperandKind::Address, _) => write!(line, "[{}]", element(value)),
            (_, Some(length)) => {
                let elements: Vec<String> = (0..length).map(|_| element(value)).collect();
                write!(line, "{{{}}}", elements.join(", "))
            }
            (_, None) => write!(line, "{}", element(value)),
        };
        line += part.spelling;
        let is_in_bracket = matches!(part.lead, Lead::OpensBracket | Lead::InBracket);
        if is_in_bracket
            && text.parts.get(index + 1).is_none_or(|next| next.lead != Lead::InBracket)
        {
            line.push(']');
        }
    }
    line + ";"
}
