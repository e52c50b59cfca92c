//! Chooses the operation for each head once, and keeps it for all instructions with that head.

use std::sync::Arc;

use foldhash::HashMap;

use crate::base::suggest::quoted;
use crate::instruction::table::{Codes, Form, MAX_SLOTS};
use crate::instruction::view::control::{Convergence, Flow};
use crate::instruction::view::operand_ref::OperandRef;
use crate::instruction::view::operands::NamedOperand;
use crate::instruction::view::operands::OperandType;
use crate::instruction::view::parts::InstructionView;
use crate::instruction::view::registers::Role;
use crate::operand::types::GeneralOperand;
use crate::run::code::Meeting;
use crate::run::define::head::{Head, Slot};
use crate::run::define::operation::{Operation, Run};
use crate::run::error::Unsupported;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::target::Architecture;

/// How the instructions with one head become steps.
pub(super) enum Recipe {
    /// The tables say all about control flow, so it needs no function.
    Control(Flow),
    Operation(Plan),
    Unsupported(Arc<str>),
}

pub(super) struct Plan {
    pub operation: Operation,
    /// Each operand, and whether a variable in it stands for its generic address.
    pub slots: Vec<(Slot, bool)>,
    /// How many rows a step writes and reads.
    pub rows: (usize, usize),
    pub meeting: Meeting,
}

/// The address of a form's table, and its modifiers.
type Spelling = (usize, Codes);

#[derive(Default)]
pub(crate) struct Recipes {
    known: HashMap<(Spelling, [u8; MAX_SLOTS]), Arc<Recipe>>,
    /// A number for each spelling of a collective, whatever its operands.
    kinds: HashMap<Spelling, u32>,
}

impl Recipes {
    pub(super) fn get(&mut self, view: InstructionView<'_>, gpu: Architecture) -> Arc<Recipe> {
        let Some(form) = view.node.form() else {
            return unsupported(view, "no family has this instruction".into());
        };
        let spelling = (std::ptr::from_ref(form).addr(), view.node.codes());
        let key = shapes(view, form).map(|shapes| (spelling, shapes));
        if let Some(recipe) = key.and_then(|key| self.known.get(&key)) {
            return Arc::clone(recipe);
        }
        let next_kind = self.kinds.len() as u32;
        let recipe = match view.flow() {
            Flow::Next => match plan(view, gpu, *self.kinds.entry(spelling).or_insert(next_kind)) {
                Ok(plan) => Arc::new(Recipe::Operation(plan)),
                Err(reason) => unsupported(view, reason),
            },
            flow => Arc::new(Recipe::Control(flow)),
        };
        self.known.extend(key.map(|key| (key, Arc::clone(&recipe))));
        recipe
    }
}

impl InstructionView<'_> {
    /// Returns why the runner cannot run this instruction on any of these GPUs, or `None` if it can.
    pub fn refusal_to_run(self, gpus: impl IntoIterator<Item = Architecture>) -> Option<String> {
        let mut reason = "no GPU has it".to_owned();
        for gpu in gpus {
            reason = match self.flow() {
                Flow::Unknown => "no family has this instruction".into(),
                Flow::Next => plan(self, gpu, 0).err()?.0,
                _ => return None,
            };
        }
        Some(reason)
    }
}

pub(super) fn refusal(view: InstructionView<'_>, Unsupported(reason): Unsupported) -> Arc<str> {
    let head: String = std::iter::once(view.mnemonic()).chain(view.modifiers()).collect();
    format!("{} cannot run: {reason}", quoted(&head)).into()
}

fn unsupported(view: InstructionView<'_>, reason: Unsupported) -> Arc<Recipe> {
    Arc::new(Recipe::Unsupported(refusal(view, reason)))
}

/// Encodes the shape of each operand as a key for the cache. Rare shapes get none, and are not cached.
fn shapes(view: InstructionView<'_>, form: &Form) -> Option<[u8; MAX_SLOTS]> {
    let mut shapes = [0; MAX_SLOTS];
    for (index, shape) in shapes.iter_mut().enumerate().take(form.operands.len()) {
        *shape = match view.slot_value(form, index) {
            None => 0,
            Some(OperandRef::General(operand)) => match operand {
                // The tables may give another operand its role by whether this one is zero.
                GeneralOperand::Constant(constant) if constant.as_i64() == Some(0) => u8::MAX,
                GeneralOperand::Constant(_) => 2,
                GeneralOperand::Sink => 3,
                GeneralOperand::Negated(_) => 4,
                GeneralOperand::Not(_) => 5,
                GeneralOperand::Selected(selected) if selected.component().is_none() => {
                    return None;
                }
                GeneralOperand::Vector(elements) if elements.contains(&GeneralOperand::Sink) => {
                    return None;
                }
                GeneralOperand::Vector(elements) => u8::try_from(6 + elements.len()).ok()?,
                _ => 1,
            },
            Some(_) => 1,
        };
    }
    Some(shapes)
}

fn slot(operand: &NamedOperand<'_>) -> Result<Slot, Unsupported> {
    let type_ = match operand.type_ {
        OperandType::Data(type_) => Some(type_),
        OperandType::OneOf(types) => types.iter().max_by_key(|type_| type_.bits()),
        OperandType::Address | OperandType::Any => Some(DataType::U64),
        OperandType::Number => Some(DataType::S32),
        _ => None,
    };
    let is_address = operand.type_ == OperandType::Address;
    let type_ = type_.ok_or_else(|| format!("the type of `{}` is not known", operand.name))?;
    let role = if is_address { Role::Read } else { operand.role };
    let length = operand.length.unwrap_or(1) as usize;
    Ok(Slot { length, is_address, ..Slot::scalar(operand.name, type_, role) })
}

/// Gives each slot its positions, and returns the numbers of rows written and read.
fn place(slots: &mut [Slot]) -> (usize, usize) {
    let mut next = 0;
    let mut take = |count: usize| {
        next += count;
        next - count
    };
    slots
        .iter_mut()
        .filter(|slot| slot.is_written())
        .for_each(|slot| slot.output = take(slot.rows()));
    let outputs = take(0);
    slots.iter_mut().filter(|slot| slot.is_read()).for_each(|slot| slot.input = take(slot.rows()));
    let inputs = take(0) - outputs;
    slots.iter_mut().filter(|slot| slot.is_address).for_each(|slot| slot.offset = take(2));
    (outputs, inputs)
}

fn plan(view: InstructionView<'_>, gpu: Architecture, kind: u32) -> Result<Plan, Unsupported> {
    const MOST_ROWS: usize = 1 << 12;
    let Run(define) = Run::of(view).ok_or("its family does not say what it computes")?;
    let mut slots = view.operands().iter().map(slot).collect::<Result<Vec<_>, _>>()?;
    // For a block without `where` entries the view assumes a carry, which its function does not expect.
    if let Some(role) = view.carry().filter(|_| view.is_described()) {
        slots.push(Slot::scalar("carry", DataType::Pred, role));
    }
    let present = place(&mut slots);
    if present.0 + present.1 > MOST_ROWS {
        return Err("it has too many operands".into());
    }
    let head = Head { view, gpu, slots };
    let operation = define(&head)?;
    let rows = operation.padded_to.unwrap_or(present);
    let meeting = match (view.convergence(), head.optional("membermask")) {
        (Convergence::Mask, Some(members)) => {
            Meeting::Members { position: (members.input - present.0 + rows.0) as u16, kind }
        }
        (Convergence::Warp | Convergence::WarpPair | Convergence::Warpgroup, _) => Meeting::Warp,
        _ if view.is_aligned() => Meeting::Warp,
        _ => Meeting::None,
    };
    let accesses = view.memory_accesses();
    let is_generic =
        |name| accesses.iter().any(|it| it.operand == name && it.space == MemorySpace::Generic);
    let slots = head.slots.iter().map(|&slot| (slot, is_generic(slot.name))).collect();
    Ok(Plan { operation, slots, rows, meeting })
}
