//! A per-thread cache of the memory accesses of each head.
//!
//! Working them out reads a family's entries many times over, and a large module has few heads.

use std::cell::RefCell;

use foldhash::HashMap;

use super::memory::MemoryAccess;
use super::operand_ref::OperandRef;
use super::parts::InstructionView;
use super::summary::Head;
use crate::instruction::rules::rule::Effect;
use crate::instruction::table::{Form, OperandKind};
use crate::operand::types::{AddressOperand, GeneralOperand};

/// The cache starts again at this size.
const MOST_ENTRIES: usize = 4096;

/// A head, and one byte for each operand with all that a `where` entry can ask about it.
type Key = (Head, u64);

/// Accesses whose addresses are to be filled in from the slots with these indexes.
type Patterns = Vec<(usize, MemoryAccess<'static>)>;

thread_local! {
    static PATTERNS: RefCell<HashMap<Key, Option<Patterns>>> = RefCell::default();
}

/// Returns the result of `view.addresses_given(None)`, or `None` if that cannot be cached.
pub(super) fn cached_addresses(view: InstructionView<'_>) -> Option<Vec<MemoryAccess<'_>>> {
    let form = view.node.form()?;
    if !may_have_address(form) {
        return Some(Vec::new());
    }
    let key = (Head::of(view)?, shapes(form, view)?);
    let look_up = |cache: &RefCell<HashMap<_, _>>| {
        let mut cache = cache.borrow_mut();
        if cache.len() == MOST_ENTRIES {
            cache.clear();
        }
        let patterns: &Option<Patterns> = cache.entry(key).or_insert_with(|| patterns(form, view));
        let mut accesses = Vec::with_capacity(1);
        for &(slot, pattern) in patterns.as_ref()? {
            accesses.push(MemoryAccess { address: view.slot_value(form, slot)?, ..pattern });
        }
        Some(accesses)
    };
    PATTERNS.try_with(look_up).ok()?
}

fn may_have_address(form: &Form) -> bool {
    let is_pointer = |kind| matches!(kind, OperandKind::Address | OperandKind::List);
    form.operands.iter().any(|slot| is_pointer(slot.kind) || slot.bracket > 0)
        || form.rules.iter().any(|rule| matches!(rule.effect, Effect::Access { .. }))
}

/// Returns the second part of a [`Key`], unless an operand is unusual or has a value that may matter.
fn shapes(form: &Form, view: InstructionView<'_>) -> Option<u64> {
    let mut shapes = 0_u64;
    for index in 0..form.operands.len() {
        let shape = match view.slot_value(form, index) {
            None => continue,
            Some(OperandRef::General(GeneralOperand::Name(_))) => 1,
            Some(OperandRef::Address(AddressOperand::Based(at))) => 2 + u8::from(at.offset != 0),
            Some(OperandRef::General(GeneralOperand::Vector(elements)))
                if elements.iter().all(|it| it.as_name().is_some()) =>
            {
                u8::try_from(4 + elements.len()).ok()?
            }
            Some(_) => return None,
        };
        shapes |= u64::from(shape).checked_shl(8 * index as u32)?;
    }
    Some(shapes)
}

#[cold]
fn patterns(form: &Form, view: InstructionView<'_>) -> Option<Patterns> {
    let mut patterns = Vec::new();
    for access in view.addresses_given(None) {
        let slot = form.operand_index(access.operand).filter(|_| access.size_operand.is_none())?;
        let (address, size_operand) = (OperandRef::Number(0), None);
        let MemoryAccess { direction, space, operand, size, extent, alignment, .. } = access;
        let MemoryAccess { ordering, scope, is_asynchronous, is_multicast, .. } = access;
        patterns.push((
            slot,
            MemoryAccess {
                direction,
                space,
                operand,
                address,
                size,
                extent,
                size_operand,
                alignment,
                ordering,
                scope,
                is_asynchronous,
                is_multicast,
            },
        ));
    }
    Some(patterns)
}
