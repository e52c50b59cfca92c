//! Putting a `where` entry into words.

use ptx_grammar::collect::{CollectVec, PushEach};

use crate::base::diagnostic::Code;
use crate::base::suggest::listed;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::rule::{
    Amount, Condition, Effect, Operator, Relation, Rule, Subject,
};
use crate::instruction::table::{Form, ModifierSlot, split_words};
use crate::vocabulary::class::Class;

/// The part of an instruction that a message points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Focus {
    Head,
    Modifier(String),
    Operand(usize),
}

/// A broken rule, in words.
#[derive(Clone)]
pub(crate) struct Breach {
    pub(crate) code: Code,
    pub(crate) message: String,
    pub(crate) focus: Focus,
    /// The modifiers of which the rule asks for one, as the message lists them.
    pub(super) wanted: Vec<&'static str>,
}

/// Why a condition holds for one instruction.
#[derive(Default)]
struct Reasons {
    /// What the instruction has.
    present: Vec<(String, Focus)>,
    /// What it lacks.
    absent: Vec<String>,
    /// The modifiers among what it lacks.
    absent_modifiers: Vec<&'static str>,
    /// The version or target of the module, with a space before each phrase.
    setting: String,
}

impl Reasons {
    /// Gathers the atoms that make `condition` come out as `outcome`.
    fn gather(&mut self, condition: &Condition, outcome: bool, facts: &Facts<'_, '_>) {
        let modifier = |spelling: &str| {
            (
                format!("`{spelling}`"),
                Focus::Modifier(split_words(spelling).next().unwrap_or_default().to_owned()),
            )
        };
        let operand =
            |word: &str| facts.form.operand_index(word).map_or(Focus::Head, Focus::Operand);
        match *condition {
            Condition::Not(inner) => self.gather(inner, !outcome, facts),
            Condition::All(parts) if outcome => {
                parts.iter().for_each(|part| self.gather(part, true, facts))
            }
            Condition::Any(parts) if outcome => {
                if let Some(part) = parts.iter().find(|part| facts.holds(part) == Some(true)) {
                    self.gather(part, true, facts);
                }
            }
            Condition::Form(_) => {}
            Condition::Version(version) if outcome => {
                self.setting += &format!(" from PTX {version} on")
            }
            Condition::Version(version) => self.setting += &format!(" before PTX {version}"),
            Condition::Target(target) if outcome => {
                self.setting += &format!(" on targets with the features of {target}")
            }
            Condition::Target(target) => {
                self.setting += &format!(" on targets without the features of {target}")
            }
            Condition::IndependentSamplers => {
                let word = if outcome { "with" } else { "without" };
                self.setting += &format!(" {word} `texmode_independent`")
            }
            _ if !outcome => {
                self.absent.push(describe(condition, facts.form));
                self.absent_modifiers
                    .extend(alternatives(condition, facts.form).unwrap_or_default());
            }
            // The user wrote modifiers, not the arithmetic that the rule does on them.
            Condition::Compare(..) if let Some(words) = compared_modifiers(condition, facts) => {
                self.present.push_each(words.into_iter().map(modifier));
            }
            Condition::Has(word) => self.present.push(modifier(word)),
            Condition::Present(subject) | Condition::In(subject, _) => {
                self.present.extend(facts.value(subject).map(modifier))
            }
            Condition::Operand(word)
            | Condition::Is(word, _)
            | Condition::Compare(
                &(Amount::Value(word) | Amount::Length(word) | Amount::Width(word)),
                ..,
            ) => {
                self.present.push((describe(condition, facts.form), operand(word)));
            }
            _ => self.present.push((describe(condition, facts.form), Focus::Head)),
        }
    }

    fn focus(&self) -> Focus {
        self.present.first().map_or(Focus::Head, |(_, focus)| focus.clone())
    }

    /// The features that are present, or else the opcode.
    fn subject(&self, opcode: &str) -> String {
        let mut present: Vec<&str> =
            self.present.iter().map(|(text, _)| text.as_str()).collect_vec();
        present.dedup();
        match present.split_first() {
            None => format!("`{opcode}`"),
            Some((first, [])) => format!("{first} on `{opcode}`"),
            Some((first, others)) => format!("{first} with {} on `{opcode}`", others.join(" and ")),
        }
    }
}

impl Breach {
    /// An invalid combination that no `where` entry describes.
    pub(crate) fn new(message: String, focus: Focus) -> Self {
        Self { code: Code::InvalidCombination, message, focus, wanted: Vec::new() }
    }

    /// Describes how the instruction breaks `rule`. For a gate, the message names the feature.
    pub(crate) fn of(rule: &Rule, facts: &Facts<'_, '_>) -> Self {
        let mut reasons = Reasons::default();
        reasons.gather(&rule.when, true, facts);
        let opcode = facts.form.opcode(&facts.codes);
        let (subject, absent) = (reasons.subject(&opcode), reasons.absent.join(" or "));
        let without = if absent.is_empty() { String::new() } else { format!(" without {absent}") };
        let setting = &reasons.setting;
        let message = match rule.effect {
            Effect::Require(_, Some(message)) | Effect::Forbid(Some(message)) => message.to_owned(),
            Effect::Require(needed, None)
                if let Some(words) = compared_modifiers(&needed, facts) =>
            {
                format!("`{opcode}` does not take {} together{setting}", listed(&words, "and"))
            }
            Effect::Require(needed, None) | Effect::Match(needed) => {
                reasons.absent_modifiers = alternatives(&needed, facts.form).unwrap_or_default();
                format!("{subject}{without} needs {}{setting}", describe(&needed, facts.form))
            }
            Effect::Forbid(None) if !absent.is_empty() => {
                format!("{subject} needs {absent}{setting}")
            }
            Effect::Forbid(None) => match reasons.present.split_first() {
                Some(((first, _), others)) if !others.is_empty() => {
                    let others: Vec<&str> =
                        others.iter().map(|(text, _)| text.as_str()).collect_vec();
                    format!(
                        "{first} cannot be combined with {} on `{opcode}`{setting}",
                        others.join(" and ")
                    )
                }
                _ => format!("{subject} is not allowed{setting}"),
            },
            _ => format!("{subject}{without}"),
        };
        let code = if setting.is_empty() { Code::InvalidCombination } else { Code::RemovedFeature };
        Self { code, message, focus: reasons.focus(), wanted: reasons.absent_modifiers }
    }
}

/// The modifiers that a comparison is about, unless it is about operands too.
fn compared_modifiers(condition: &Condition, facts: &Facts<'_, '_>) -> Option<Vec<&'static str>> {
    fn gather(amount: &Amount, facts: &Facts<'_, '_>) -> Option<Vec<&'static str>> {
        match *amount {
            Amount::Number(_) => Some(Vec::new()),
            Amount::Digits(subject, _) | Amount::Bits(subject) => {
                let word = facts.value(subject);
                word.is_none_or(|word| word.starts_with('.')).then(|| Vec::from_iter(word))
            }
            Amount::Binary(left, _, right) => {
                Some([gather(left, facts)?, gather(right, facts)?].concat())
            }
            _ => None,
        }
    }
    let Condition::Compare(left, _, right) = *condition else { return None };
    Some([gather(left, facts)?, gather(right, facts)?].concat()).filter(|words| !words.is_empty())
}

/// The modifiers of which any one meets `condition`, if it asks for nothing else.
fn alternatives(condition: &Condition, form: &Form) -> Option<Vec<&'static str>> {
    match *condition {
        Condition::Has(word) => Some(vec![word]),
        Condition::In(subject, words) if type_position(subject, form).is_none() => {
            Some(words.to_vec())
        }
        Condition::Present(Subject::Variable(word)) => {
            form.modifiers.iter().find(|slot| slot.word == word).map(ModifierSlot::values)
        }
        Condition::Any(parts) => {
            let mut words = Vec::new();
            for part in parts {
                words.append(&mut alternatives(part, form)?);
            }
            Some(words)
        }
        _ => None,
    }
}

/// Which of the form's types `subject` is, if it is one of several.
fn type_position(subject: Subject, form: &Form) -> Option<usize> {
    let is_type = |slot: &&ModifierSlot| {
        slot.values().first().and_then(|word| Class::of(word)) == Some(Class::Type)
    };
    let mut types = form.head().iter().filter(is_type);
    types.clone().nth(1)?;
    match subject {
        Subject::Variable(word) => types.position(|slot| slot.word == word),
        Subject::Nth(Class::Type, index) => Some(index.into()),
        _ => None,
    }
}

/// A condition as a noun phrase.
pub(super) fn describe(condition: &Condition, form: &Form) -> String {
    let joined = |parts: &[Condition], conjunction: &str| {
        let parts = parts.iter().map(|part| describe(part, form)).map(|text| {
            if text.contains(" or ") || text.contains(" and ") { format!("({text})") } else { text }
        });
        parts.collect_vec().join(conjunction)
    };
    if let Some(words) = alternatives(condition, form).filter(|words| !words.is_empty()) {
        return listed(&words, "or");
    }
    let name = |subject| name(subject, form);
    match *condition {
        Condition::Has(word) => format!("`{word}`"),
        Condition::Present(Subject::Variable(word)) => format!("a `{word}`"),
        Condition::Present(subject) => name(subject),
        Condition::In(subject, words) => format!("{} as {}", listed(words, "or"), name(subject)),
        Condition::Same(left, right) => format!("{} to equal {}", name(left), name(right)),
        Condition::Operand(word) => format!("the operand `{word}`"),
        Condition::Is(word, test) => format!("{} as operand `{word}`", test.noun()),
        Condition::Form(name) => format!("the form {name}"),
        Condition::Guarded => "a guard".to_owned(),
        Condition::InKernel => "a kernel around it".to_owned(),
        Condition::Version(version) => format!("PTX {version} or newer"),
        Condition::Target(target) => target.to_string(),
        Condition::IndependentSamplers => "`texmode_independent` in the `.target`".to_owned(),
        Condition::Compare(left, relation, right) => comparison(left, relation, right, form),
        Condition::Not(Condition::Present(Subject::Nth(Class::Space, 0))) => {
            "no state space".to_owned()
        }
        Condition::Not(inner @ (Condition::Has(_) | Condition::Present(_) | Condition::In(..))) => {
            format!("no {}", describe(inner, form))
        }
        Condition::Not(inner) => format!("not ({})", describe(inner, form)),
        Condition::All(parts) => joined(parts, " and "),
        Condition::Any(parts) => joined(parts, " or "),
    }
}

/// Returns the word for a place that is counted from 0.
pub(super) fn ordinal(index: usize) -> &'static str {
    ["first", "second", "third", "fourth"].get(index).unwrap_or(&"last")
}

fn name(subject: Subject, form: &Form) -> String {
    match (subject, type_position(subject, form)) {
        (_, Some(index)) => format!("the {} type", ordinal(index)),
        (Subject::Variable(word) | Subject::Word(word), _) => format!("`{word}`"),
        (Subject::Nth(class, 0), _) => format!("a {}", class.noun()),
        (Subject::Nth(class, index), _) => format!("a {} {}", ordinal(index.into()), class.noun()),
    }
}

/// A comparison as a noun phrase, such as "a vector of 256 bits".
fn comparison(left: &Amount, relation: Relation, right: &Amount, form: &Form) -> String {
    let relation = match relation {
        Relation::Less => "under ",
        Relation::AtMost => "at most ",
        Relation::AtLeast => "at least ",
        Relation::Greater => "over ",
        Relation::NotEqual => "other than ",
        Relation::Equal => "",
    };
    let bound = format!("{relation}{}", amount(right, form));
    match (left, right) {
        (
            Amount::Binary(
                Amount::Digits(Subject::Variable(".vec"), _),
                Operator::Multiply,
                Amount::Bits(_),
            ),
            Amount::Number(_),
        ) => {
            format!("a vector of {bound} bits")
        }
        (&Amount::Bits(subject), Amount::Number(_)) => {
            format!("{bound} bits in {}", name(subject, form))
        }
        (Amount::Width(word), Amount::Number(_)) => format!("{bound} bits in operand `{word}`"),
        (Amount::Length(word), Amount::Number(_)) => {
            format!("{bound} elements in operand `{word}`")
        }
        _ => format!("{} of {bound}", amount(left, form)),
    }
}

fn amount(value: &Amount, form: &Form) -> String {
    match *value {
        Amount::Number(number) => number.to_string(),
        Amount::Digits(Subject::Nth(Class::Shape, _), index) => {
            ["an M", "an N", "a K"].get(usize::from(index)).copied().unwrap_or_default().to_owned()
        }
        Amount::Digits(subject, _) => name(subject, form),
        Amount::Bits(subject) => format!("the width of {}", name(subject, form)),
        Amount::Value(word) => format!("an operand `{word}`"),
        Amount::Length(word) => format!("the length of `{word}`"),
        Amount::Width(word) => format!("the width of `{word}`"),
        Amount::Binary(left, operator, right) => {
            let (left, right) = (amount(left, form), amount(right, form));
            match operator {
                Operator::Add => format!("{left} + {right}"),
                Operator::Subtract => format!("{left} - {right}"),
                Operator::Multiply => format!("{left} times {right}"),
                Operator::Divide => format!("{left} / {right}"),
                Operator::Max => format!("the greater of {left} and {right}"),
            }
        }
        Amount::Unknown => "an unknown amount".to_owned(),
    }
}
