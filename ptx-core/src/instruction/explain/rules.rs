//! Putting a `where` entry into words.

use super::modifiers::choices;
use crate::base::diagnostic::Code;
use crate::base::suggest::listed;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::rule::{
    Amount, Condition, DeclaredAs, Effect, OperandShape, OperandTest, Operator, Relation, Rule,
    Subject,
};
use crate::instruction::table::{Form, split_words};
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
}

/// Why a condition holds for one instruction.
#[derive(Default)]
struct Reasons {
    /// What the instruction has.
    present: Vec<(String, Focus)>,
    /// What it lacks.
    absent: Vec<String>,
    /// The version or target of the module.
    setting: Vec<String>,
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
            Condition::Any(parts) if outcome => parts
                .iter()
                .filter(|part| facts.holds(part) == Some(true))
                .take(1)
                .for_each(|part| self.gather(part, true, facts)),
            Condition::Form(_) => {}
            Condition::Version(version) if outcome => {
                self.setting.push(format!("from PTX {version} on"))
            }
            Condition::Version(version) => self.setting.push(format!("before PTX {version}")),
            Condition::Target(target) if outcome => {
                self.setting.push(format!("on targets with the features of {target}"))
            }
            Condition::Target(target) => {
                self.setting.push(format!("on targets without the features of {target}"))
            }
            Condition::IndependentSamplers => {
                let word = if outcome { "with" } else { "without" };
                self.setting.push(format!("{word} `texmode_independent`"))
            }
            _ if !outcome => self.absent.push(describe(condition, facts.form)),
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
        let mut present: Vec<&str> = self.present.iter().map(|(text, _)| text.as_str()).collect();
        present.dedup();
        match present.split_first() {
            None => format!("`{opcode}`"),
            Some((first, [])) => format!("{first} on `{opcode}`"),
            Some((first, others)) => format!("{first} with {} on `{opcode}`", others.join(" and ")),
        }
    }
}

impl Breach {
    /// Describes how the instruction breaks `rule`. For a gate, the message names the feature.
    pub(crate) fn of(rule: &Rule, facts: &Facts<'_, '_>) -> Self {
        let mut reasons = Reasons::default();
        reasons.gather(&rule.when, true, facts);
        let opcode = facts.form.opcode(&facts.codes);
        let (subject, absent) = (reasons.subject(&opcode), reasons.absent.join(" or "));
        let without = if absent.is_empty() { String::new() } else { format!(" without {absent}") };
        let setting: String = reasons.setting.iter().map(|setting| format!(" {setting}")).collect();
        let message = match rule.effect {
            Effect::Require(_, Some(message)) | Effect::Forbid(Some(message)) => message.to_owned(),
            Effect::Require(needed, None) | Effect::Match(needed) => {
                format!("{subject}{without} needs {}{setting}", describe(&needed, facts.form))
            }
            Effect::Forbid(None) if !absent.is_empty() => {
                format!("{subject} needs {absent}{setting}")
            }
            Effect::Forbid(None) => match reasons.present.split_first() {
                Some(((first, _), others)) if !others.is_empty() => {
                    let others: Vec<&str> = others.iter().map(|(text, _)| text.as_str()).collect();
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
        Self { code, message, focus: reasons.focus() }
    }
}

/// A condition as a noun phrase.
pub(super) fn describe(condition: &Condition, form: &Form) -> String {
    let joined = |parts: &[Condition], conjunction: &str| {
        let parts = parts.iter().map(|part| describe(part, form)).map(|text| {
            if text.contains(" or ") || text.contains(" and ") { format!("({text})") } else { text }
        });
        parts.collect::<Vec<_>>().join(conjunction)
    };
    match *condition {
        Condition::Has(word) => format!("`{word}`"),
        Condition::Present(Subject::Variable(word)) => {
            match form.modifiers.iter().find(|slot| slot.word == word) {
                Some(slot) => listed(&choices(slot), "or"),
                None => format!("a `{word}`"),
            }
        }
        Condition::Present(subject) => name(subject),
        Condition::In(subject, words) => format!("{} as {}", listed(words, "or"), name(subject)),
        Condition::Same(left, right) => format!("the same {} and {}", name(left), name(right)),
        Condition::Operand(word) => format!("the operand `{word}`"),
        Condition::Is(word, test) => format!("{} as `{word}`", passing(test)),
        Condition::Form(name) => format!("the form {name}"),
        Condition::Guarded => "a guard".to_owned(),
        Condition::InKernel => "a kernel around it".to_owned(),
        Condition::Version(version) => format!("PTX {version} or newer"),
        Condition::Target(target) => target.to_string(),
        Condition::IndependentSamplers => "`texmode_independent` in the `.target`".to_owned(),
        Condition::Compare(left, relation, right) => {
            let relation = match relation {
                Relation::Less => "below",
                Relation::AtMost => "at most",
                Relation::AtLeast => "at least",
                Relation::Greater => "above",
                Relation::NotEqual => "other than",
                Relation::Equal => "equal to",
            };
            format!("{} {relation} {}", amount(left), amount(right))
        }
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

/// What passes an `is` test, as a noun phrase.
fn passing(test: OperandTest) -> String {
    let phrase = match test {
        OperandTest::Shape(shape) => match shape {
            OperandShape::Vector => "a vector",
            OperandShape::Constant => "a constant",
            OperandShape::Float => "a float",
            OperandShape::Sink => "a sink",
            OperandShape::Name => "a name",
            OperandShape::Negated => "a negated register",
            OperandShape::Selected => "a register with a selector",
            OperandShape::Bare => "an address without brackets",
            OperandShape::Element => "an array element",
            OperandShape::Offset => "a name with an offset",
        },
        OperandTest::Declared(what) => match what {
            DeclaredAs::Register => "a register",
            DeclaredAs::Variable => "a variable",
            DeclaredAs::Array => "an array",
            DeclaredAs::Function => "a function",
            DeclaredAs::Kernel => "a kernel",
            DeclaredAs::Special => "a special register",
            DeclaredAs::KernelParameter => "a kernel parameter",
            DeclaredAs::FunctionParameter => "a function parameter",
            DeclaredAs::ReturnParameter => "a return parameter",
            DeclaredAs::CallParameter => "a call parameter",
            DeclaredAs::Unified => "a `.unified` variable",
            DeclaredAs::Type(type_) => return format!("a `{type_}` name"),
            DeclaredAs::Space(space) => return format!("a `{space}` name"),
        },
    };
    phrase.to_owned()
}

fn name(subject: Subject) -> String {
    match subject {
        Subject::Variable(word) | Subject::Word(word) => format!("`{word}`"),
        Subject::Nth(class, index) => {
            let class = match class {
                Class::Type => "type",
                Class::Space => "state space",
                Class::Vector => "vector size",
                _ => "shape",
            };
            let ordinal =
                ["first", "second", "third", "fourth"].get(usize::from(index)).unwrap_or(&"last");
            format!("the {ordinal} {class}")
        }
    }
}

fn amount(value: &Amount) -> String {
    match *value {
        Amount::Number(number) => number.to_string(),
        Amount::Digits(Subject::Nth(Class::Shape, _), index) => {
            ["M", "N", "K"].get(usize::from(index)).copied().unwrap_or_default().to_owned()
        }
        Amount::Digits(subject, _) => name(subject),
        Amount::Bits(subject) => format!("the bits of {}", name(subject)),
        Amount::Value(word) => format!("`{word}`"),
        Amount::Length(word) => format!("the length of `{word}`"),
        Amount::Width(word) => format!("the bits of `{word}`"),
        Amount::Binary(left, operator, right) => {
            let (left, right) = (amount(left), amount(right));
            match operator {
                Operator::Add => format!("{left} + {right}"),
                Operator::Multiply => format!("{left} times {right}"),
                Operator::Divide => format!("{left} / {right}"),
                Operator::Max => format!("the greater of {left} and {right}"),
            }
        }
        Amount::Unknown => "an unknown amount".to_owned(),
    }
}
