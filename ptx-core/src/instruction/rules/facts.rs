//! Evaluating the conditions of `where` entries for one instruction.

use super::rule::{
    Amount, Condition, DeclaredAs, Effect, OperandShape, OperandTest, Operator, Relation, Rule,
    Subject,
};
use crate::instruction::table::{Codes, Form, has_word, split_words};
use crate::instruction::view::OperandRef;
use crate::lex::name::Name;
use crate::operand::constant::Constant;
use crate::operand::types::{AddressOperand, GeneralOperand};
use crate::vocabulary::class::{Class, nth_number, type_bits};
use crate::vocabulary::target::{Architecture, Version};

/// What declarations say of a name. Each answer is `None` if the name is undeclared.
pub(crate) trait Declarations {
    /// Whether the name is declared as `what`.
    fn is(&self, name: &Name, what: DeclaredAs) -> Option<bool>;
    /// The width in bits of an element, and the number of elements.
    fn width_and_length(&self, name: &Name) -> Option<(i64, i64)>;
}

/// What is known of an instruction. A condition that asks for more comes out as `None`.
#[derive(Clone, Copy)]
pub(crate) struct Facts<'f, 'a> {
    pub(crate) form: &'static Form,
    pub(crate) codes: Codes,
    operand: &'f dyn Fn(usize) -> Option<OperandRef<'a>>,
    /// Whether more of the operands may be used than which are present.
    pub(crate) knows_operands: bool,
    /// A bit for each operand slot that holds a constant of unknown value.
    pub(crate) unknown_operands: u32,
    pub(crate) declarations: Option<&'f dyn Declarations>,
    pub(crate) is_guarded: Option<bool>,
    pub(crate) is_in_kernel: Option<bool>,
    pub(crate) version: Option<Version>,
    pub(crate) target: Option<Architecture>,
    pub(crate) has_independent_samplers: Option<bool>,
}

impl<'f, 'a> Facts<'f, 'a> {
    pub(crate) fn new(
        form: &'static Form,
        codes: Codes,
        operand: &'f dyn Fn(usize) -> Option<OperandRef<'a>>,
    ) -> Self {
        Self {
            form,
            codes,
            operand,
            knows_operands: true,
            unknown_operands: 0,
            declarations: None,
            is_guarded: None,
            is_in_kernel: None,
            version: None,
            target: None,
            has_independent_samplers: None,
        }
    }

    /// Copies what `other` knows of the declarations and the module around an instruction.
    pub(crate) fn copy_setting(&mut self, other: &Facts<'f, '_>) {
        (self.declarations, self.unknown_operands) = (other.declarations, other.unknown_operands);
        (self.is_guarded, self.is_in_kernel) = (other.is_guarded, other.is_in_kernel);
        (self.version, self.target) = (other.version, other.target);
        self.has_independent_samplers = other.has_independent_samplers;
    }

    pub(crate) fn operand(&self, word: &str) -> Option<OperandRef<'a>> {
        (self.operand)(self.form.operand_index(word)?)
    }

    /// The effects of the rules that are known to apply.
    pub(crate) fn effects(
        &self,
        is_wanted: fn(&Effect) -> bool,
    ) -> impl DoubleEndedIterator<Item = &'static Effect> {
        self.form
            .rules
            .iter()
            .filter(move |rule| is_wanted(&rule.effect) && self.holds(&rule.when) == Some(true))
            .map(|rule| &rule.effect)
    }

    /// Whether the instruction is known to break `rule`.
    pub(crate) fn breaks(&self, rule: &Rule) -> bool {
        self.holds(&rule.when) == Some(true)
            && match &rule.effect {
                Effect::Match(needed) | Effect::Require(needed, _) => {
                    self.holds(needed) == Some(false)
                }
                effect => matches!(effect, Effect::Forbid(_)),
            }
    }

    fn spellings(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.form
            .modifiers
            .iter()
            .zip(self.codes.0)
            .map(|(slot, code)| (slot.word, slot.spelling(code)))
    }

    pub(crate) fn value(&self, subject: Subject) -> Option<&'static str> {
        match subject {
            Subject::Variable(word) => self
                .spellings()
                .find(|&(slot, spelling)| slot == word && !spelling.is_empty())
                .map(|(_, spelling)| spelling),
            Subject::Nth(class, index) => self
                .form
                .words(self.codes)
                .filter(|word| Class::of(word) == Some(class))
                .nth(index.into()),
            Subject::Word(word) => Some(word),
        }
    }

    /// Whether the operand `word` holds a constant of unknown value.
    fn is_unknown(&self, word: &str) -> bool {
        let is_marked = |index| self.unknown_operands >> index & 1 == 1;
        self.unknown_operands != 0 && self.form.operand_index(word).is_some_and(is_marked)
    }

    pub(crate) fn holds(&self, condition: &Condition) -> Option<bool> {
        Some(match *condition {
            // An operand that takes one of a few numbers is a variable too.
            Condition::In(Subject::Variable(word), _) if self.is_unknown(word) => return None,
            Condition::Has(words) => split_words(words)
                .all(|word| self.spellings().any(|(_, spelling)| has_word(spelling, word))),
            Condition::Present(subject) => self.value(subject).is_some(),
            Condition::In(subject, words) => {
                self.value(subject).is_some_and(|value| words.contains(&value))
            }
            Condition::Same(left, right) => self.value(left) == self.value(right),
            Condition::Operand(word) => self.operand(word).is_some(),
            Condition::Is(word, test) => match self.operand(word) {
                Some(operand) => return self.is(operand, test),
                None => false,
            },
            Condition::Form(name) => self.form.name == name,
            Condition::Guarded => self.is_guarded?,
            Condition::InKernel => self.is_in_kernel?,
            Condition::Version(version) => self.version? >= version,
            Condition::Target(target) => self.target?.supports(target),
            Condition::IndependentSamplers => self.has_independent_samplers?,
            Condition::Compare(left, relation, right) => {
                let (left, right) = (self.amount(left)?, self.amount(right)?);
                match relation {
                    Relation::Less => left < right,
                    Relation::AtMost => left <= right,
                    Relation::Equal => left == right,
                    Relation::NotEqual => left != right,
                    Relation::AtLeast => left >= right,
                    Relation::Greater => left > right,
                }
            }
            Condition::Not(inner) => !self.holds(inner)?,
            Condition::All(parts) => return self.settle(parts, false),
            Condition::Any(parts) => return self.settle(parts, true),
        })
    }

    /// One part that comes out as `decisive` settles the whole, whatever is unknown of the others.
    fn settle(&self, parts: &[Condition], decisive: bool) -> Option<bool> {
        let mut outcome = Some(!decisive);
        for part in parts {
            match self.holds(part) {
                Some(found) if found == decisive => return Some(decisive),
                Some(_) => {}
                None => outcome = None,
            }
        }
        outcome
    }

    fn is(&self, operand: OperandRef<'_>, test: OperandTest) -> Option<bool> {
        if !self.knows_operands {
            return None;
        }
        match (test, operand.first_name()) {
            (OperandTest::Shape(shape), _) => Some(has_shape(operand, shape)),
            (OperandTest::Declared(what), Some(name)) => self.declarations?.is(name, what),
            (OperandTest::Declared(_), None) => Some(false),
        }
    }

    pub(crate) fn amount(&self, amount: &Amount) -> Option<i64> {
        let operand = |word| self.operand(word).filter(|_| self.knows_operands);
        let declared =
            |operand: OperandRef<'_>| self.declarations?.width_and_length(operand.first_name()?);
        match *amount {
            Amount::Number(number) => Some(number),
            Amount::Value(word) | Amount::Digits(Subject::Variable(word), _)
                if self.is_unknown(word) =>
            {
                None
            }
            Amount::Digits(subject, index) => {
                self.value(subject).map_or(Some(1), |word| nth_number(word, index.into()))
            }
            Amount::Bits(subject) => type_bits(self.value(subject)?),
            Amount::Value(word) => operand(word)?.as_constant()?.as_i64(),
            Amount::Length(word) => match operand(word)? {
                OperandRef::General(GeneralOperand::Vector(elements)) => {
                    i64::try_from(elements.len()).ok()
                }
                OperandRef::General(GeneralOperand::Selected(selected)) => {
                    i64::try_from(selected.lanes().map_or(1, |(lanes, _)| lanes.len())).ok()
                }
                name @ OperandRef::General(GeneralOperand::Name(_)) => Some(declared(name)?.1),
                _ => Some(1),
            },
            Amount::Width(word) => Some(declared(operand(word)?)?.0),
            Amount::Binary(left, operator, right) => {
                let (left, right) = (self.amount(left)?, self.amount(right)?);
                match operator {
                    Operator::Add => left.checked_add(right),
                    Operator::Multiply => left.checked_mul(right),
                    Operator::Divide => left.checked_add(right.checked_sub(1)?)?.checked_div(right),
                    Operator::Max => Some(left.max(right)),
                }
            }
            Amount::Unknown => None,
        }
    }
}

fn has_shape(operand: OperandRef<'_>, shape: OperandShape) -> bool {
    use GeneralOperand as General;
    let general = operand.as_general();
    match shape {
        OperandShape::Vector => matches!(general, Some(General::Vector(_))),
        OperandShape::Constant => {
            operand.as_constant().is_some()
                || matches!(operand, OperandRef::Address(AddressOperand::Absolute(_)))
        }
        OperandShape::Float => {
            matches!(operand.as_constant(), Some(Constant::F32(_) | Constant::F64(_)))
        }
        OperandShape::Sink => matches!(general, Some(General::Sink)),
        OperandShape::Name => matches!(general, Some(General::Name(_))),
        OperandShape::Negated => matches!(general, Some(General::Negated(_) | General::Not(_))),
        OperandShape::Selected => matches!(general, Some(General::Selected(_))),
        OperandShape::Bare => matches!(operand, OperandRef::Address(AddressOperand::Bare(_))),
        OperandShape::Element => {
            matches!(general, Some(General::Element(_)))
                || matches!(operand, OperandRef::Address(AddressOperand::Element(_)))
        }
        OperandShape::Offset => {
            matches!(general, Some(General::Offset(_)))
                || matches!(operand, OperandRef::Address(AddressOperand::Based(based)) if based.offset != 0)
        }
    }
}
