//! What is known of one instruction, for the conditions of `where` entries.

use ptx_grammar::evaluate::Instance;

use super::rule::{
    Amount, Condition, DeclaredAs, Effect, OperandShape, OperandTest, Rule, Subject,
};
use crate::instruction::table::{Codes, Form};
use crate::instruction::view::operand_ref::OperandRef;
use crate::lex::name::Name;
use crate::operand::constant::Constant;
use crate::operand::types::{AddressOperand, GeneralOperand};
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
    /// Whether the operands are real. If not, they only show which slots are filled.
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

    /// Whether the condition of `rule` is known to hold.
    pub(crate) fn applies(&self, rule: &Rule) -> bool {
        self.holds(&rule.when) == Some(true)
    }

    /// The effects of the rules that are known to apply.
    pub(crate) fn effects(
        &self,
        is_wanted: fn(&Effect) -> bool,
    ) -> impl DoubleEndedIterator<Item = &'static Effect> {
        self.form
            .rules
            .iter()
            .filter(move |rule| is_wanted(&rule.effect) && self.applies(rule))
            .map(|rule| &rule.effect)
    }

    /// Whether the instruction is known to break `rule`.
    pub(crate) fn breaks(&self, rule: &Rule) -> bool {
        rule.is_broken(self)
    }

    pub(crate) fn value(&self, subject: Subject) -> Option<&'static str> {
        subject.value(self)
    }

    pub(crate) fn holds(&self, condition: &Condition) -> Option<bool> {
        condition.holds(self)
    }

    pub(crate) fn amount(&self, amount: &Amount) -> Option<i64> {
        amount.value(self)
    }

    /// Returns the operand, unless it only stands for a filled slot.
    fn known_operand(&self, word: &str) -> Option<OperandRef<'a>> {
        self.operand(word).filter(|_| self.knows_operands)
    }
}

impl Instance for Facts<'_, '_> {
    fn form(&self) -> &'static Form {
        self.form
    }

    fn spelling(&self, slot: usize) -> &'static str {
        self.form.modifiers[slot].spelling(self.codes.0[slot])
    }

    fn has_operand(&self, word: &str) -> bool {
        self.operand(word).is_some()
    }

    fn is_unknown(&self, word: &str) -> bool {
        let is_marked = |index| self.unknown_operands >> index & 1 == 1;
        self.unknown_operands != 0 && self.form.operand_index(word).is_some_and(is_marked)
    }

    fn answer(&self, atom: &Condition) -> Option<bool> {
        match *atom {
            Condition::Is(word, OperandTest::Shape(shape)) => {
                Some(has_shape(self.known_operand(word)?, shape))
            }
            Condition::Is(word, OperandTest::Declared(what)) => {
                let name = self.known_operand(word)?.first_name();
                name.map_or(Some(false), |name| self.declarations?.is(name, what))
            }
            Condition::Guarded => self.is_guarded,
            Condition::InKernel => self.is_in_kernel,
            Condition::Version(version) => Some(self.version? >= version),
            Condition::Target(target) => Some(self.target?.supports(target)),
            Condition::IndependentSamplers => self.has_independent_samplers,
            _ => None,
        }
    }

    fn measure(&self, term: &Amount) -> Option<i64> {
        let declared =
            |operand: OperandRef<'_>| self.declarations?.width_and_length(operand.first_name()?);
        match *term {
            Amount::Value(word) => self.known_operand(word)?.as_constant()?.as_i64(),
            Amount::Length(word) => match self.known_operand(word)? {
                OperandRef::General(GeneralOperand::Vector(elements)) => {
                    i64::try_from(elements.len()).ok()
                }
                OperandRef::General(GeneralOperand::Selected(selected)) => {
                    i64::try_from(selected.lanes().map_or(1, |(lanes, _)| lanes.len())).ok()
                }
                name @ OperandRef::General(GeneralOperand::Name(_)) => Some(declared(name)?.1),
                _ => Some(1),
            },
            Amount::Width(word) => Some(declared(self.known_operand(word)?)?.0),
            _ => None,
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
