//! The effects on registers and control that all instructions with one head share, and a cache of them.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::control::Flow;
use super::registers::{RegisterUse, Role};
use super::{InstructionView, OperandRef};
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::meaning::Meaning;
use crate::instruction::rules::rule::{Condition, Effect};
use crate::instruction::table::{Codes, Form};
use crate::lex::name::Name;
use crate::operand::types::GeneralOperand;

/// What a dataflow analysis needs to know of an instruction, apart from the names in its operands.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    form: Option<&'static Form>,
    pub(crate) is_described: bool,
    pub(crate) flow: Flow,
    pub(crate) carry: Option<Role>,
    /// The queue that the instruction empties.
    pub(crate) awaits: Option<&'static str>,
    /// The queue that keeps the `held` operands in use.
    pub(crate) holds_until: Option<&'static str>,
    // Each of these has a bit for each operand slot.
    read: u32,
    written: u32,
    assumed: u32,
    partial: u32,
    held: u32,
}

impl Summary {
    const UNKNOWN: Self = Self {
        form: None,
        is_described: false,
        flow: Flow::Unknown,
        carry: Some(Role::ReadWrite),
        awaits: None,
        holds_until: None,
        read: 0,
        written: 0,
        assumed: 0,
        partial: 0,
        held: 0,
    };

    /// Works out the summary of one instruction. For many, use a [`SummaryCache`].
    pub(crate) fn of(view: InstructionView<'_>) -> Self {
        view.with_facts(|facts| Self::from_facts(&facts)).unwrap_or(Self::UNKNOWN)
    }

    fn from_facts(facts: &Facts<'_, '_>) -> Self {
        let mut summary = Self {
            form: Some(facts.form),
            is_described: facts.form.is_described(),
            flow: facts.flow(),
            carry: facts.carry(),
            awaits: facts.stated(|meaning| match meaning {
                Meaning::Wait(queue) => *queue,
                _ => None,
            }),
            ..Self::UNKNOWN
        };
        for (index, slot) in facts.form.operands.iter().enumerate() {
            let is_assumed = facts.is_role_assumed(index);
            let role = if is_assumed { Role::ReadWrite } else { facts.role(index) };
            let queue = facts.stated(|meaning| match meaning {
                Meaning::Hold(words, queue) if words.contains(&slot.word) => Some(*queue),
                _ => None,
            });
            summary.read |= u32::from(role != Role::Write) << index;
            summary.written |= u32::from(role != Role::Read) << index;
            summary.assumed |= u32::from(is_assumed) << index;
            summary.partial |=
                u32::from(role != Role::Read && facts.is_partial(slot.word)) << index;
            summary.held |= u32::from(queue.is_some()) << index;
            summary.holds_until = summary.holds_until.or(queue);
        }
        summary
    }

    /// Calls `visit` with each name in the operands of `view`, whose summary this is. It does not allocate.
    #[inline]
    pub(crate) fn for_each_use<'a>(
        &self,
        view: InstructionView<'a>,
        mut visit: impl FnMut(RegisterUse<'a>),
    ) {
        let Some(form) = self.form else {
            return for_each_unknown_use(view, &mut visit);
        };
        for (index, slot) in form.operands.iter().enumerate() {
            // An operand that the form fixes has no field, and no names.
            let Some(value) = view.node.operand(index) else { continue };
            let has = |slots: u32| slots >> index & 1 != 0;
            let role = match (has(self.read), has(self.written)) {
                (_, false) => Role::Read,
                (false, true) => Role::Write,
                (true, true) => Role::ReadWrite,
            };
            for_each_name(value, role, &mut |name, role, is_part| {
                visit(RegisterUse {
                    name,
                    operand: slot.word,
                    role,
                    is_partial: is_part || has(self.partial),
                    is_assumed: has(self.assumed),
                    held_until: self.holds_until.filter(|_| has(self.held)),
                });
            });
        }
    }
}

#[cold]
fn for_each_unknown_use<'a>(view: InstructionView<'a>, visit: &mut dyn FnMut(RegisterUse<'a>)) {
    for value in view.values() {
        for_each_name(value, value.worst_role(), &mut |name, role, is_partial| {
            let is_assumed = role != Role::Read;
            visit(RegisterUse {
                name,
                operand: "",
                role,
                is_partial,
                is_assumed,
                held_until: None,
            });
        });
    }
}

/// Calls `visit` with each name in an operand, its role, and whether only a part of it is written.
#[inline]
fn for_each_name<'a>(
    value: OperandRef<'a>,
    role: Role,
    visit: &mut impl FnMut(&'a Name, Role, bool),
) {
    match value {
        OperandRef::General(GeneralOperand::Name(name)) => visit(name, role, false),
        OperandRef::General(result) if role != Role::Read => for_each_result(result, role, visit),
        OperandRef::List(results) if role != Role::Read => {
            results.iter().for_each(|result| for_each_result(result, role, visit));
        }
        source => source.for_each_name(&mut |name| visit(name, Role::Read, false)),
    }
}

fn for_each_result<'a>(
    result: &'a GeneralOperand,
    role: Role,
    visit: &mut impl FnMut(&'a Name, Role, bool),
) {
    match result {
        GeneralOperand::Name(name) => visit(name, role, false),
        GeneralOperand::Vector(elements) => {
            elements.iter().for_each(|element| for_each_result(element, role, visit));
        }
        GeneralOperand::Element(element) => {
            visit(&element.array, role, true);
            element.index.iter().for_each(|index| visit(index, Role::Read, false));
        }
        part => part.for_each_name(&mut |name| visit(name, role, true)),
    }
}

/// The address of a form, and the modifiers of an instruction.
#[derive(PartialEq, Eq)]
struct Head(usize, Codes);

impl Hash for Head {
    /// Hashes in one step, leaving out only the modifiers after the first 16 of a form.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let (codes, _) = self.1.0.as_chunks();
        state.write_u128(u128::from_le_bytes(codes[0]) ^ (self.0 as u128) << 80);
    }
}

/// The summaries of the heads met so far.
#[derive(Default)]
pub(crate) struct SummaryCache {
    /// Holds `None` for a head whose summary depends on the operands.
    heads: HashMap<Head, Option<Summary>>,
}

impl SummaryCache {
    /// Returns the summary of an instruction, which is worked out once for most heads.
    #[inline]
    pub(crate) fn get(&mut self, view: InstructionView<'_>) -> Summary {
        let identity = view.node.identify();
        let Some(form) = identity.form else { return Summary::UNKNOWN };
        let head = Head(std::ptr::from_ref(form).addr(), identity.codes);
        let shared = self.heads.entry(head).or_insert_with(|| shared_summary(form, view));
        shared.unwrap_or_else(|| Summary::of(view))
    }
}

/// Returns the summary of `view`, unless an entry that bears on it asks about the operands.
#[cold]
fn shared_summary(form: &Form, view: InstructionView<'_>) -> Option<Summary> {
    use Meaning::{Carry, Hold, Partial, Wait};
    let depends_on_operands = form.rules.iter().any(|rule| {
        let bears_on_summary = matches!(
            rule.effect,
            Effect::Role(..)
                | Effect::Flow(_)
                | Effect::Meaning(Carry(_) | Hold(..) | Partial(_) | Wait(_))
        );
        bears_on_summary
            && rule.when.any_atom(&mut |atom| {
                matches!(atom, Condition::Operand(_) | Condition::Is(..) | Condition::Compare(..))
            })
    });
    (!depends_on_operands).then(|| Summary::of(view))
}
