//! What a form's constructor takes its fields from.

use std::mem;

use super::arrange::Plan;
use crate::base::span::Span;
use crate::instruction::untyped::UntypedInstruction;
use crate::operand::types::{AddressOperand, GeneralOperand, Operand};

/// The matched parts of one instruction.
pub struct Slots<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) operands: &'a mut Vec<Operand>,
    pub(crate) unknown: &'a Option<UntypedInstruction>,
    pub span: Span,
}

/// The index of the variant that a path starts with, and the path inside that variant.
#[inline]
pub fn split_path(path: &[u16]) -> (u16, &[u16]) {
    path.split_first().map_or((0, path), |(first, rest)| (*first, rest))
}

// An `extern "C"` function cannot unwind, so a form needs no code that drops half of its operands.
#[allow(improper_ctypes_definitions)]
impl Slots<'_> {
    /// A number that instructions share if they differ only in the values of their operands.
    ///
    /// It is `None` unless each operand in the text becomes one field, unchanged.
    #[inline]
    pub(crate) fn plan_id(&self) -> Option<usize> {
        self.plan.plan_id
    }

    /// The operand written for each slot.
    #[inline]
    pub(crate) fn written(&self) -> impl Iterator<Item = Option<&Operand>> {
        self.plan.sources.iter().map(|source| self.operands.get(usize::from(source.operand)))
    }

    #[inline]
    fn code(&self, slot: usize) -> usize {
        self.plan.codes.0.get(slot).copied().unwrap_or_default().into()
    }

    #[inline]
    pub fn flag(&self, slot: usize) -> bool {
        self.code(slot) != 0
    }

    #[inline]
    pub fn optional_choice<T: Copy>(&self, slot: usize, values: &[T]) -> Option<T> {
        if self.flag(slot) { Some(values[self.choice(slot)]) } else { None }
    }

    /// The index of the slot's value among all those of its enum, from whose table the matcher took it.
    ///
    /// The caller indexes, because a generic function would be compiled for each enum.
    #[inline]
    pub fn choice(&self, slot: usize) -> usize {
        self.code(slot).saturating_sub(1)
    }

    #[inline]
    fn operand(&mut self, slot: usize) -> Option<&mut Operand> {
        self.operands.get_mut(usize::from(self.plan.sources.get(slot)?.operand))
    }

    #[inline]
    pub extern "C" fn optional_general(&mut self, slot: usize) -> Option<GeneralOperand> {
        self.operand(slot)?;
        Some(self.general(slot))
    }

    #[inline]
    pub extern "C" fn general(&mut self, slot: usize) -> GeneralOperand {
        let is_whole = self.plan.sources.get(slot).is_some_and(|source| !source.drops_selector);
        match self.operand(slot) {
            Some(Operand::General(operand)) if is_whole => {
                mem::replace(operand, GeneralOperand::Sink)
            }
            _ => self.unusual_general(slot),
        }
    }

    /// Every form inlines [`general`](Self::general), so all but its usual case stays out of line.
    #[cold]
    #[inline(never)]
    fn unusual_general(&mut self, slot: usize) -> GeneralOperand {
        self.part(slot).unwrap_or(GeneralOperand::Sink)
    }

    fn part(&mut self, slot: usize) -> Option<GeneralOperand> {
        let source = *self.plan.sources.get(slot)?;
        let place = match self.operand(slot)? {
            Operand::General(operand) => operand,
            Operand::Pair(pair) => pair.get_mut(usize::from(source.part))?,
            Operand::Bracketed(parts) | Operand::List(parts) => {
                parts.get_mut(usize::from(source.part))?
            }
            Operand::Address(address) => return address.base().map(Into::into),
            Operand::MarkedAddress(_) => return None,
        };
        let operand = mem::replace(place, GeneralOperand::Sink);
        Some(if source.drops_selector { without_selector(operand) } else { operand })
    }

    #[inline]
    pub extern "C" fn optional_address(&mut self, slot: usize) -> Option<AddressOperand> {
        let place = match self.operand(slot)? {
            Operand::Address(address) => address,
            Operand::MarkedAddress(marked) => &mut marked.0,
            Operand::General(operand) => {
                return Some(without_brackets(mem::replace(operand, GeneralOperand::Sink)));
            }
            _ => return None,
        };
        Some(mem::replace(place, AddressOperand::Absolute(0)))
    }

    #[inline]
    pub extern "C" fn address(&mut self, slot: usize) -> AddressOperand {
        self.optional_address(slot).unwrap_or(AddressOperand::Absolute(0))
    }

    pub extern "C" fn optional_list(&mut self, slot: usize) -> Option<Vec<GeneralOperand>> {
        match self.operand(slot)? {
            Operand::List(items) => Some(mem::take(items)),
            _ => None,
        }
    }

    pub extern "C" fn list(&mut self, slot: usize) -> Vec<GeneralOperand> {
        self.optional_list(slot).unwrap_or_default()
    }
}

/// The address that an operand written without brackets stands for.
fn without_brackets(operand: GeneralOperand) -> AddressOperand {
    match operand {
        GeneralOperand::Element(element) => AddressOperand::Element(element),
        other => AddressOperand::Bare(Box::new(other)),
    }
}

fn without_selector(operand: GeneralOperand) -> GeneralOperand {
    match operand {
        GeneralOperand::Selected(selected) => GeneralOperand::Name(selected.name),
        GeneralOperand::Negated(inner) => {
            GeneralOperand::Negated(Box::new(without_selector(*inner)))
        }
        other => other,
    }
}
