//! Reading any instruction without naming its type.

pub(crate) mod effects;

use std::fmt;

use super::node::DynInstruction;
use super::rules::facts::Facts;
use super::table::{Form, OperandSlot};
use super::untyped::UntypedInstruction;
use crate::base::span::{Span, Spanned};
use crate::lex::name::Name;
use crate::operand::constant::Constant;
use crate::operand::types::{AddressOperand, GeneralOperand};
use effects::Role;

/// The opcode, modifiers, operands and effects of an instruction of any form and set.
#[derive(Clone, Copy)]
pub struct InstructionView<'a> {
    pub(crate) node: &'a dyn DynInstruction,
}

/// An operand of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OperandRef<'a> {
    /// A register, constant, vector or the like.
    General(&'a GeneralOperand),
    /// An address.
    Address(&'a AddressOperand),
    /// The results or arguments of a call.
    List(&'a [GeneralOperand]),
    /// One of the few numbers that the form allows, such as the size of a `cp.async`.
    Number(i64),
}

/// An operand of an instruction, to change.
#[derive(Debug)]
#[non_exhaustive]
pub enum OperandMut<'a> {
    /// A register, constant, vector or the like.
    General(&'a mut GeneralOperand),
    /// An address.
    Address(&'a mut AddressOperand),
    /// The results or arguments of a call.
    List(&'a mut Vec<GeneralOperand>),
}

/// An operand with its name and role. Each part of `d|p` and `[a, b]` is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedOperand<'a> {
    /// The manual's word for it, which is empty in an unknown instruction.
    pub name: &'static str,
    /// What happens to the registers in it.
    pub role: Role,
    /// The operand.
    pub value: OperandRef<'a>,
}

impl<'a> InstructionView<'a> {
    #[inline]
    pub(crate) fn new(node: &'a dyn DynInstruction) -> Self {
        Self { node }
    }

    /// Whether a form gives the instruction a meaning. If not, its effects are the worst possible.
    pub fn is_known(self) -> bool {
        self.node.form().is_some()
    }

    /// The first word, such as `ld`, `mul` or `cp`.
    pub fn mnemonic(self) -> &'a str {
        match self.node.form() {
            Some(form) => form.words(self.node.codes()).next(),
            None => self.node.as_unknown().map(|unknown| unknown.mnemonic.as_str()),
        }
        .unwrap_or_default()
    }

    /// The words that `ptxas` reads as one, such as `ld`, `mul.lo` or `cp.async.bulk`.
    pub fn opcode(self) -> String {
        self.node
            .form()
            .map_or_else(|| self.mnemonic().to_owned(), |form| form.opcode(&self.node.codes()))
    }

    /// Each word after the mnemonic, with its dot, in the order printed.
    pub fn modifiers(self) -> impl Iterator<Item = &'a str> {
        let known = self
            .node
            .form()
            .into_iter()
            .flat_map(move |form| form.words(self.node.codes()).skip(1));
        let unknown = self.node.as_unknown().into_iter().flat_map(|unknown| &unknown.modifiers);
        known.map(|word| -> &'a str { word }).chain(unknown.map(|modifier| modifier.as_str()))
    }

    /// Whether the instruction has a modifier such as `.global`.
    pub fn has_modifier(self, modifier: &str) -> bool {
        self.modifiers().any(|found| found == modifier)
    }

    /// The value of one of the manual's variables: `.type` may give `.f32`.
    pub fn modifier(self, variable: &str) -> Option<&'static str> {
        let mut slots = self.node.form()?.modifiers.iter().zip(self.node.codes().0);
        slots
            .find(|(slot, _)| slot.word == variable)
            .map(|(slot, code)| slot.spelling(code))
            .filter(|spelling| !spelling.is_empty())
    }

    /// The operand that the manual calls `name`, if it is present.
    pub fn operand(self, name: &str) -> Option<OperandRef<'a>> {
        let form = self.node.form()?;
        self.slot_value(form, slot_named(form, name)?)
    }

    /// The operands that are present, in the order written.
    pub fn operands(self) -> Vec<NamedOperand<'a>> {
        let known = self.with_facts(|facts| {
            let named = |(index, slot): (usize, &OperandSlot)| {
                Some(NamedOperand {
                    name: slot.word,
                    value: self.slot_value(facts.form, index)?,
                    role: facts.role(index),
                })
            };
            facts.form.operands.iter().enumerate().filter_map(named).collect()
        });
        known.unwrap_or_else(|| {
            let role = |value| {
                if matches!(value, OperandRef::Address(_)) { Role::Read } else { Role::ReadWrite }
            };
            self.values().map(|value| NamedOperand { name: "", role: role(value), value }).collect()
        })
    }

    /// The operands alone, which is cheaper than [`operands`](Self::operands).
    pub fn values(self) -> impl Iterator<Item = OperandRef<'a>> {
        let known = self.node.form().into_iter().flat_map(move |form| {
            (0..form.operands.len()).filter_map(move |index| self.slot_value(form, index))
        });
        known.chain(self.node.as_unknown().into_iter().flat_map(UntypedInstruction::values))
    }

    #[inline]
    pub(crate) fn slot_value(self, form: &Form, index: usize) -> Option<OperandRef<'a>> {
        form.operands.get(index)?.value(form, self.node, index)
    }

    /// Runs `work` on what the instruction alone tells, if it has a form.
    pub(crate) fn with_facts<T>(self, work: impl FnOnce(Facts<'_, 'a>) -> T) -> Option<T> {
        let form = self.node.form()?;
        Some(work(Facts::new(form, self.node.codes(), &|index| self.slot_value(form, index))))
    }
}

fn slot_named(form: &Form, name: &str) -> Option<usize> {
    form.operands
        .iter()
        .position(|slot| slot.word == name || (slot.field == name && !name.is_empty()))
}

pub(crate) fn operand_mut<'a>(
    node: &'a mut dyn DynInstruction,
    name: &str,
) -> Option<OperandMut<'a>> {
    node.operand_mut(slot_named(node.form()?, name)?)
}

pub(crate) fn for_each_operand_mut(
    node: &mut dyn DynInstruction,
    visit: &mut dyn FnMut(OperandMut<'_>),
) {
    if let Some(unknown) = (node as &mut dyn std::any::Any).downcast_mut::<UntypedInstruction>() {
        return unknown.for_each_value_mut(visit);
    }
    for slot in 0..node.form().map_or(0, |form| form.operands.len()) {
        node.operand_mut(slot).into_iter().for_each(&mut *visit);
    }
}

impl Spanned for InstructionView<'_> {
    fn span(&self) -> Span {
        self.node.identify().span
    }
}

impl fmt::Display for InstructionView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::instruction::print::display_node(self.node, formatter)
    }
}

impl fmt::Debug for InstructionView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::instruction::node::debug_node(self.node, formatter)
    }
}

impl<'a> OperandRef<'a> {
    /// The operand, unless it is an address, a list or a number that the form fixes.
    #[inline]
    pub fn as_general(self) -> Option<&'a GeneralOperand> {
        match self {
            Self::General(operand) => Some(operand),
            _ => None,
        }
    }

    /// The operand, if it is an address.
    #[inline]
    pub fn as_address(self) -> Option<&'a AddressOperand> {
        match self {
            Self::Address(address) => Some(address),
            _ => None,
        }
    }

    /// The value, if the operand is a constant.
    #[inline]
    pub fn as_constant(self) -> Option<Constant> {
        match self {
            Self::Number(number) => Some(Constant::Signed(number)),
            other => other.as_general()?.as_constant(),
        }
    }

    /// Calls `visit` with each name in the operand, in the order written.
    pub fn for_each_name(self, visit: &mut impl FnMut(&'a Name)) {
        match self {
            Self::General(operand) => operand.for_each_name(visit),
            Self::Address(address) => address.for_each_name(visit),
            Self::List(items) => items.iter().for_each(|item| item.for_each_name(visit)),
            Self::Number(_) => {}
        }
    }

    pub(crate) fn first_name(self) -> Option<&'a Name> {
        let mut first = None;
        self.for_each_name(&mut |name| first = first.or(Some(name)));
        first
    }
}

impl OperandMut<'_> {
    /// Calls `visit` with each name in the operand, in the order written.
    pub fn for_each_name_mut(self, visit: &mut impl FnMut(&mut Name)) {
        match self {
            Self::General(operand) => operand.for_each_name_mut(&mut |name| visit(name)),
            Self::Address(address) => address.for_each_name_mut(&mut |name| visit(name)),
            Self::List(items) => {
                items.iter_mut().for_each(|item| item.for_each_name_mut(&mut |name| visit(name)))
            }
        }
    }
}
