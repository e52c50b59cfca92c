//! Describes a condition in words, without the parts that are constant within one form.

use std::fmt;

use crate::block::instances::space::Space;
use crate::collect::CollectVec;
use crate::rule::{Amount, Condition, Operator, Relation, Rule, Subject};
use crate::table::split_words;
use crate::vocabulary::class::Class;

pub(super) enum Phrase {
    /// Every instruction of the form satisfies the condition, or none does.
    Settled(bool),
    /// What an instruction has, such as "`.v4` and no `.b64`", and the word that joins its parts.
    Words(String, &'static str),
}

/// Says when a rule applies, unless it always does.
pub(super) fn when(space: &Space<'_>, rule: &Rule) -> Option<String> {
    match phrase(space, &rule.when, true) {
        Phrase::Words(words, _) if space.is_possible(&|probe| !probe.is(&rule.when, true)) => {
            Some(words)
        }
        _ => None,
    }
}

/// Describes the instructions for which `condition` has the value `wanted`.
pub(super) fn phrase(space: &Space<'_>, condition: &Condition, wanted: bool) -> Phrase {
    match condition {
        Condition::Not(inner) => phrase(space, inner, !wanted),
        Condition::All(parts) => joined(space, parts, wanted, wanted),
        Condition::Any(parts) => joined(space, parts, !wanted, wanted),
        _ => {
            let usual = space.origin().is(condition, wanted);
            match space.is_possible(&|probe| probe.is(condition, wanted) != usual) {
                true => Phrase::Words(atom(space, condition, wanted), ""),
                false => Phrase::Settled(usual),
            }
        }
    }
}

fn joined(space: &Space<'_>, parts: &[Condition], needs_all: bool, wanted: bool) -> Phrase {
    let joiner = if needs_all { " and " } else { " or " };
    let mut open = Vec::new();
    for part in parts {
        match phrase(space, part, wanted) {
            Phrase::Settled(value) if value == needs_all => {}
            Phrase::Settled(value) => return Phrase::Settled(value),
            Phrase::Words(words, inner) => open.push((words, inner)),
        }
    }
    if open.len() < 2 {
        return open
            .pop()
            .map_or(Phrase::Settled(needs_all), |(words, inner)| Phrase::Words(words, inner));
    }
    let grouped = |(words, inner): (String, &str)| {
        if inner.is_empty() || inner == joiner { words } else { format!("({words})") }
    };
    Phrase::Words(open.into_iter().map(grouped).collect_vec().join(joiner), joiner)
}

/// Names a subject as the form's line does: `type[1]` is `.atype` in `cvt.dtype.atype`.
pub(super) fn subject_name(space: &Space<'_>, subject: Subject) -> String {
    if let Subject::Nth(class, index) = subject {
        let (slots, index) = (space.slots_of(class).collect_vec(), usize::from(index));
        // Only the last slot may be optional. An earlier one would shift the positions after it.
        let holds_one = |slot: &usize| {
            let is_one =
                |value: &str| Class::of(value) == Some(class) && value.rfind('.') == Some(0);
            space.slots[*slot]
                .values
                .iter()
                .all(|value| is_one(value) || (value.is_empty() && slots.last() == Some(slot)))
        };
        if slots.get(..=index).is_some_and(|slots| slots.iter().all(holds_one)) {
            return space.table.modifiers[slots[index]].word.to_owned();
        }
    }
    subject.to_string()
}

fn atom(space: &Space<'_>, condition: &Condition, wanted: bool) -> String {
    let pick = |if_wanted: &'static str, otherwise: &'static str| {
        if wanted { if_wanted } else { otherwise }
    };
    let name = |subject| subject_name(space, subject);
    match *condition {
        Condition::Present(subject) => format!("{}`{}`", pick("", "no "), name(subject)),
        Condition::Has(word) | Condition::Operand(word) | Condition::Form(word) => {
            format!("{}`{word}`", pick("", "no "))
        }
        Condition::Guarded => pick("a guard", "no guard").to_owned(),
        Condition::InKernel => pick("a kernel around it", "a `.func` around it").to_owned(),
        Condition::In(subject, [value]) => {
            format!("`{}` {} `{value}`", name(subject), pick("=", "≠"))
        }
        Condition::In(subject, values) => {
            let mut values = values.to_vec();
            values.retain(|value| split_words(value).all(|word| space.slots_with(word) != 0));
            format!("`{}` {} `{}`", name(subject), pick("among", "not among"), values.join("`, `"))
        }
        Condition::Same(left, right) => {
            format!("`{}` {} `{}`", name(left), pick("=", "≠"), name(right))
        }
        Condition::Is(operand, test) => match test.noun().split_once(' ') {
            Some((_, noun)) if !wanted => format!("no {noun} as `{operand}`"),
            _ => format!("{} as `{operand}`", test.noun()),
        },
        Condition::Version(version) => {
            format!("{} {version}", pick("at least PTX", "a version before PTX"))
        }
        Condition::Target(target) => {
            format!("{}the features of `{target}`", pick("", "a target without "))
        }
        Condition::IndependentSamplers => format!("{}`texmode_independent`", pick("", "no ")),
        Condition::Compare(left, relation, right) => comparison(left, relation, right, wanted),
        // `phrase` takes these apart.
        Condition::Not(_) | Condition::All(_) | Condition::Any(_) => String::new(),
    }
}

fn comparison(left: &Amount, relation: Relation, right: &Amount, wanted: bool) -> String {
    let (sign, opposite) = match relation {
        Relation::Less => ("<", "≥"),
        Relation::AtMost => ("≤", ">"),
        Relation::Equal => ("=", "≠"),
        Relation::NotEqual => ("≠", "="),
        Relation::AtLeast => ("≥", "<"),
        Relation::Greater => (">", "≤"),
    };
    format!("`{left} {} {right}`", if wanted { sign } else { opposite })
}

/// Writes a subject as a `where` block does.
impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(word) | Self::Word(word) => formatter.write_str(word),
            Self::Nth(Class::Shape, _) => formatter.write_str("shape"),
            Self::Nth(class, index) => write!(formatter, "{}[{index}]", class.keyword()),
        }
    }
}

/// Writes an amount as a `where` block does.
impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Digits(Subject::Nth(Class::Shape, _), index @ 0..3) => {
                write!(formatter, "shape.{}", ["m", "n", "k"][usize::from(index)])
            }
            Self::Digits(subject, 0) => write!(formatter, "{subject}"),
            Self::Digits(subject, index) => write!(formatter, "digits({subject}, {index})"),
            Self::Bits(subject) => write!(formatter, "bits({subject})"),
            Self::Value(operand) => formatter.write_str(operand),
            Self::Length(operand) => write!(formatter, "length({operand})"),
            Self::Width(operand) => write!(formatter, "bits({operand})"),
            Self::Binary(left, Operator::Max, right) => write!(formatter, "max({left}, {right})"),
            Self::Binary(left, Operator::Add, right) => write!(formatter, "{left} + {right}"),
            Self::Binary(left, operator, right) => {
                let sign = match operator {
                    Operator::Subtract => '-',
                    Operator::Multiply => '*',
                    _ => '/',
                };
                match left {
                    Self::Binary(_, Operator::Add | Operator::Subtract, _) if sign != '-' => {
                        write!(formatter, "({left}) {sign} ")?
                    }
                    _ => write!(formatter, "{left} {sign} ")?,
                }
                match right {
                    Self::Binary(..) => write!(formatter, "({right})"),
                    _ => write!(formatter, "{right}"),
                }
            }
            Self::Unknown => formatter.write_str("unknown"),
        }
    }
}
