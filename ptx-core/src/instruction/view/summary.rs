//! The effects on registers and control that all instructions with one head share, and a cache of them.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;
use ptx_grammar::vocabulary::behavior::{Flow, Role};

use super::operand_ref::OperandRef;
use super::parts::InstructionView;
use super::queue::QueueUse;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::meaning::Meaning;
use crate::instruction::rules::rule::Effect;
use crate::instruction::table::{Codes, Form};
use crate::lex::name::Name;
use crate::operand::types::GeneralOperand;

/// One occurrence of a name in an operand, and whether the instruction reads or writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegisterUse<'a> {
    /// The name. Only declarations tell a register from a variable, a label or a function.
    pub name: &'a Name,
    /// The manual's word for the operand, which is empty in an unknown instruction.
    pub operand: &'static str,
    /// Whether the register is read or written. An assumed role is `ReadWrite`.
    pub role: Role,
    /// Whether a write may leave some of the old value in place, as one to `%v.x` does.
    pub is_partial: bool,
    /// Whether the tables do not give the role, so that the register may be read, written or both.
    pub is_assumed: bool,
    /// The queue of asynchronous work that keeps using the register after the instruction has issued.
    ///
    /// The use ends at a [wait](InstructionView::queue) that covers the work.
    pub held_until: Option<&'static str>,
}

impl RegisterUse<'_> {
    /// Returns whether the instruction may read the register.
    #[inline]
    pub fn is_read(&self) -> bool {
        self.role != Role::Write
    }

    /// Returns whether the instruction may write the register.
    #[inline]
    pub fn is_written(&self) -> bool {
        self.role != Role::Read
    }

    /// Returns whether the instruction, if its guard lets it run, surely overwrites the whole register.
    #[inline]
    pub fn replaces_value(&self) -> bool {
        self.is_written() && !self.is_partial && !self.is_assumed
    }
}

/// What a dataflow analysis needs to know of an instruction, apart from the names in its operands.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    form: Option<&'static Form>,
    pub(crate) is_described: bool,
    pub(crate) flow: Flow,
    pub(crate) carry: Option<Role>,
    pub(crate) queue: Option<QueueUse>,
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
        queue: None,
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
            queue: facts.queue(),
            ..Self::UNKNOWN
        };
        for (index, slot) in facts.form.operands.iter().enumerate() {
            let is_assumed = facts.is_role_assumed(index);
            let role = if is_assumed { Role::ReadWrite } else { facts.role(index) };
            let is_held = facts.states(
                |entry| matches!(entry, Meaning::Hold(words, _) if words.contains(&slot.word)),
            );
            summary.read |= u32::from(role != Role::Write) << index;
            summary.written |= u32::from(role != Role::Read) << index;
            summary.assumed |= u32::from(is_assumed) << index;
            summary.partial |=
                u32::from(role != Role::Read && facts.is_partial(slot.word)) << index;
            summary.held |= u32::from(is_held) << index;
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
                    held_until: self.queue.filter(|_| has(self.held)).map(|used| used.queue),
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
pub(crate) struct Head(usize, Codes);

impl Head {
    /// Returns the head of an instruction, unless it matches no form.
    #[inline]
    pub(crate) fn of(view: InstructionView<'_>) -> Option<Self> {
        let identity = view.node.identify();
        Some(Self(std::ptr::from_ref(identity.form?).addr(), identity.codes))
    }
}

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
        let Some(head) = Head::of(view) else { return Summary::UNKNOWN };
        let shared = self.heads.entry(head).or_insert_with(|| shared_summary(view));
        shared.unwrap_or_else(|| Summary::of(view))
    }
}

/// Returns the summary of `view`, unless an entry that bears on it asks about the operands.
#[cold]
fn shared_summary(view: InstructionView<'_>) -> Option<Summary> {
    use Meaning::{Carry, Commit, Hold, Join, Partial, Track, Wait, WaitGroups};
    let depends_on_operands = view.node.form()?.rules.iter().any(|rule| {
        let bears_on_summary = matches!(
            rule.effect,
            Effect::Role(..)
                | Effect::Flow(_)
                | Effect::Meaning(Carry(_) | Hold(..) | Partial(_))
                | Effect::Meaning(Join(_) | Commit(_) | Track(_) | Wait(_))
        );
        matches!(rule.effect, Effect::Meaning(WaitGroups(..)))
            || bears_on_summary && rule.when.asks_about_operands()
    });
    (!depends_on_operands).then(|| Summary::of(view))
}
