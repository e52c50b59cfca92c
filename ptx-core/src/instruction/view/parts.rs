//! The view, and the words and operands that an instruction is written with.

use std::fmt;

use super::operand_ref::{OperandMut, OperandRef};
use crate::base::span::{Span, Spanned};
use crate::instruction::node::{DynInstruction, DynInstructionMut, equal_nodes};
use crate::instruction::rules::facts::Facts;
use crate::instruction::table::Form;
use crate::instruction::untyped::UntypedInstruction;

/// The opcode, modifiers, operands and effects of an instruction of any form and set.
#[derive(Clone, Copy)]
pub struct InstructionView<'a> {
    pub(crate) node: &'a dyn DynInstruction,
}

impl<'a> InstructionView<'a> {
    #[inline]
    pub(crate) fn new(node: &'a dyn DynInstruction) -> Self {
        Self { node }
    }

    /// Returns whether a form matches the instruction. If none does, its effects are the worst possible.
    pub fn is_known(self) -> bool {
        self.node.form().is_some()
    }

    /// Returns the full path of the instruction's struct, for messages. A form that was loaded at
    /// run time has only the name that the macro would give it.
    pub fn rust_type(self) -> String {
        match self.node.form() {
            Some(form) if form.module.is_empty() => form.name.to_owned(),
            Some(form) => format!("{}::{}", form.module, form.name),
            None => std::any::type_name::<UntypedInstruction>().to_owned(),
        }
    }

    /// Returns the first word, such as `ld`, `mul` or `cp`.
    pub fn mnemonic(self) -> &'a str {
        match self.node.form() {
            Some(form) => form.words(self.node.codes()).next(),
            None => self.node.as_unknown().map(|unknown| unknown.mnemonic.as_str()),
        }
        .unwrap_or_default()
    }

    /// Returns the words that `ptxas` reads as one, such as `ld`, `mul.lo` or `cp.async.bulk`.
    pub fn opcode(self) -> String {
        self.node
            .form()
            .map_or_else(|| self.mnemonic().to_owned(), |form| form.opcode(&self.node.codes()))
    }

    /// Returns each word after the mnemonic, with its dot, in the order printed.
    pub fn modifiers(self) -> impl Iterator<Item = &'a str> {
        let mut known = self.node.form().map(|form| form.words(self.node.codes()).skip(1));
        let mut unknown = self.node.as_unknown().map(|unknown| unknown.modifiers.iter());
        // A chain of adapters would be compiled again for each of the many searches in it.
        std::iter::from_fn(move || match &mut known {
            Some(words) => words.next(),
            None => Some(unknown.as_mut()?.next()?.as_str()),
        })
    }

    /// Returns whether the instruction has a modifier such as `.global`.
    pub fn has_modifier(self, modifier: &str) -> bool {
        self.modifiers().any(|found| found == modifier)
    }

    /// Returns what `pick` makes of the first modifier that it accepts.
    pub(super) fn find_modifier<T>(self, pick: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        for modifier in self.modifiers() {
            if let picked @ Some(_) = pick(modifier) {
                return picked;
            }
        }
        None
    }

    /// Returns the value of one of the manual's variables: `.type` may give `.f32`.
    ///
    /// The manual's names differ from page to page. Queries such as [`types`](Self::types) do not depend on them.
    pub fn modifier(self, variable: &str) -> Option<&'static str> {
        let mut slots = self.node.form()?.modifiers.iter().zip(self.node.codes().0);
        slots
            .find(|(slot, _)| slot.word == variable)
            .map(|(slot, code)| slot.spelling(code))
            .filter(|spelling| !spelling.is_empty())
    }

    /// Returns the operand that the manual calls `name`, if it is present.
    pub fn operand(self, name: &str) -> Option<OperandRef<'a>> {
        let form = self.node.form()?;
        self.slot_value(form, slot_named(form, name)?)
    }

    /// Returns the operands without names, roles or types, which is cheaper than [`operands`](Self::operands).
    pub fn values(self) -> impl Iterator<Item = OperandRef<'a>> {
        let mut known = self.node.form().map(|form| self.slot_values(form));
        let mut unknown = self.node.as_unknown().map(UntypedInstruction::values);
        std::iter::from_fn(move || match &mut known {
            Some(values) => Some(values.next()?.1),
            None => unknown.as_mut()?.next(),
        })
    }

    /// Returns whether both are the same instruction, spans aside.
    pub(crate) fn is_same_as(self, other: InstructionView<'_>) -> bool {
        self.node.as_unknown() == other.node.as_unknown() && equal_nodes(self.node, other.node)
    }

    /// Returns whether the operand that the manual calls `name` is a part of a list such as `[a, b]`.
    pub(crate) fn is_bracketed(self, name: &str) -> bool {
        let slots = self.node.form().map_or(&[][..], |form| form.operands);
        slots.iter().any(|slot| slot.word == name && slot.bracket > 0)
    }

    /// Returns the operands that are present, each with the index of its slot.
    pub(super) fn slot_values(
        self,
        form: &'static Form,
    ) -> impl Iterator<Item = (usize, OperandRef<'a>)> {
        (0..form.operands.len())
            .filter_map(move |index| Some((index, self.slot_value(form, index)?)))
    }

    #[inline]
    pub(crate) fn slot_value(self, form: &Form, index: usize) -> Option<OperandRef<'a>> {
        self.node.value(form, index)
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
    node: &'a mut dyn DynInstructionMut,
    name: &str,
) -> Option<OperandMut<'a>> {
    node.operand_mut(slot_named(node.identify().form?, name)?)
}

pub(crate) fn for_each_operand_mut(
    node: &mut dyn DynInstructionMut,
    visit: &mut dyn FnMut(OperandMut<'_>),
) {
    if let Some(unknown) = (node as &mut dyn std::any::Any).downcast_mut::<UntypedInstruction>() {
        return unknown.for_each_value_mut(visit);
    }
    for slot in 0..node.identify().form.map_or(0, |form| form.operands.len()) {
        if let Some(operand) = node.operand_mut(slot) {
            visit(operand);
        }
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
