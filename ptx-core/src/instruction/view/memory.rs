//! What an instruction does to memory.

pub use ptx_grammar::vocabulary::behavior::Direction;
use ptx_grammar::vocabulary::behavior::{Flow, Role};

use super::address_cache::cached_addresses;
use super::operand_ref::OperandRef;
use super::parts::InstructionView;
use crate::instruction::rules::facts::{Declarations, Facts};
use crate::instruction::rules::meaning::Meaning;
use crate::instruction::rules::rule::Amount;
use crate::instruction::table::OperandSlot;
use crate::operand::types::{GeneralOperand, Operand};
use crate::vocabulary::memory::{MemoryOrdering, MemoryScope, MemorySpace};

/// The size and the alignment of the object that a tensor map's address points to.
const TENSOR_MAP: (u64, u64) = (128, 64);

/// How the size of an access relates to the bytes that it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AccessExtent {
    /// It touches each of those bytes, and no other.
    Exact,
    /// It touches no other bytes, but a mask, a stride or a source size may leave some out.
    AtMost,
    /// Only run time knows the size.
    Unknown,
}

impl AccessExtent {
    /// Returns the variant's name in snake case, which stays the same in later releases.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::AtMost => "at_most",
            Self::Unknown => "unknown",
        }
    }
}

/// One access to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryAccess<'a> {
    /// Which way data moves.
    pub direction: Direction,
    /// The memory accessed.
    pub space: MemorySpace,
    /// The manual's word for the operand that holds the address.
    pub operand: &'static str,
    /// The address, or the handle or descriptor that leads to it.
    pub address: OperandRef<'a>,
    /// How many bytes from the address on, or `None` if only run time knows.
    pub size: Option<u64>,
    /// Whether `size` is exact, an upper bound or unknown.
    pub extent: AccessExtent,
    /// The operand that gives the size in bytes, if one does. It bounds an access of unknown size.
    pub size_operand: Option<OperandRef<'a>>,
    /// The number of bytes that the first byte's address must be a multiple of, if that is known.
    pub alignment: Option<u64>,
    /// The ordering, or `None` if it is unknown or the memory consistency model leaves the space out.
    ///
    /// An asynchronous release of an `mbarrier` releases only the work whose end it signals.
    pub ordering: Option<MemoryOrdering>,
    /// The threads with which the access can synchronise. A weak access has none.
    pub scope: Option<MemoryScope>,
    /// Whether the access may happen after later instructions have begun.
    pub is_asynchronous: bool,
    /// Whether the access is repeated, at the same offset, in the shared memory of several CTAs.
    pub is_multicast: bool,
}

impl<'a> MemoryAccess<'a> {
    /// Returns the worst case, for an address that no entry describes.
    fn unknown(operand: &'static str, address: OperandRef<'a>) -> Self {
        Self {
            direction: Direction::Modify,
            space: MemorySpace::Unknown,
            operand,
            address,
            size: None,
            extent: AccessExtent::Unknown,
            size_operand: None,
            alignment: None,
            ordering: None,
            scope: None,
            is_asynchronous: false,
            is_multicast: false,
        }
    }

    /// Returns a weak access of unknown size.
    fn weak(self, direction: Direction, space: MemorySpace) -> Self {
        Self { direction, space, ordering: Some(MemoryOrdering::Weak), ..self }
    }
}

impl<'a> Facts<'_, 'a> {
    /// Returns whether `slot` starts an address for which there is no entry.
    fn is_undescribed_address(&self, slot: &OperandSlot, value: OperandRef<'_>) -> bool {
        let mut parts = self.form.operands.iter().filter(|part| part.bracket == slot.bracket);
        value.as_address().is_some()
            || (slot.bracket > 0
                && parts
                    .clone()
                    .find(|part| self.operand(part.word).is_some())
                    .map(|part| part.word)
                    == Some(slot.word)
                && parts.all(|part| self.access(part.word).is_none()))
    }

    /// Returns whether a vector operand has a `_`, whose part of memory is not touched.
    fn has_sink_element(&self) -> bool {
        self.form.operands.iter().any(|slot| {
            matches!(
                self.operand(slot.word),
                Some(OperandRef::General(GeneralOperand::Vector(elements)))
                    if elements.contains(&GeneralOperand::Sink)
            )
        })
    }

    fn bytes(&self, amount: &Amount) -> Option<u64> {
        u64::try_from(self.amount(amount)?).ok()
    }

    /// Fills in the size, extent and alignment of an access.
    fn measure(&self, access: &mut MemoryAccess<'a>, bytes: &Amount) {
        let word = access.operand;
        access.size = self.bytes(bytes);
        access.size_operand = match *bytes {
            Amount::Value(size) => self.operand(size),
            _ => None,
        };
        let skips_elements = || access.direction != Direction::Modify && self.has_sink_element();
        access.extent = match access.size {
            None => AccessExtent::Unknown,
            Some(_) if self.is_partial(word) || skips_elements() => AccessExtent::AtMost,
            Some(_) => AccessExtent::Exact,
        };
        let stated = self.stated(|meaning| match meaning {
            Meaning::Align(words, bytes) if words.contains(&word) => Some(*bytes),
            _ => None,
        });
        // PTX aligns an access of a fixed size to that size.
        let is_fixed = access.size_operand.is_none() && access.direction != Direction::Untouched;
        let natural = access.size.filter(|size| size.is_power_of_two() && is_fixed);
        access.alignment = stated.map_or(natural, |bytes| self.bytes(bytes));
    }

    /// Fills in the ordering and scope of an access, which are the instruction's unless an entry differs.
    fn order(&self, access: &mut MemoryAccess<'a>, view: InstructionView<'_>) {
        let stated = self.stated(|meaning| match *meaning {
            Meaning::Order(words, ordering, scope) if words.contains(&access.operand) => {
                Some((Some(ordering), scope))
            }
            _ => None,
        });
        let is_plain = access.direction != Direction::Modify && access.space.is_ordered();
        (access.ordering, access.scope) = match (stated, view.stated_ordering()) {
            (Some(stated), _) => stated,
            (None, None) => (is_plain.then_some(MemoryOrdering::Weak), None),
            (None, weak @ Some(MemoryOrdering::Weak)) => (weak, None),
            (None, strong) => (strong, view.scope()),
        };
    }

    /// Adds the accesses through the operand in slot `index`.
    fn add_accesses(
        &self,
        index: usize,
        value: OperandRef<'a>,
        view: InstructionView<'a>,
        accesses: &mut Vec<MemoryAccess<'a>>,
    ) {
        let slot = &self.form.operands[index];
        let unknown = MemoryAccess::unknown(slot.word, value);
        let Some(entry) = self.access(slot.word) else {
            match value {
                OperandRef::List(items) if self.flow() == Flow::Call => {
                    let is_argument = self.role(index) == Role::Read;
                    let direction = if is_argument { Direction::Load } else { Direction::Store };
                    for item in items.iter().filter(|item| item.as_name().is_some()) {
                        let access = MemoryAccess::unknown(slot.word, OperandRef::General(item));
                        accesses.push(access.weak(direction, MemorySpace::Param));
                    }
                }
                _ if self.is_undescribed_address(slot, value) => accesses.push(unknown),
                _ => {}
            }
            return;
        };
        // An instruction that only computes with an address, as `cvta` does, hands it to no memory.
        if entry.direction == Direction::Untouched
            && value.as_address().is_none()
            && slot.bracket == 0
        {
            return;
        }
        let base = MemoryAccess { is_asynchronous: view.is_asynchronous(), ..unknown };
        let mut access = MemoryAccess { direction: entry.direction, space: entry.space, ..base };
        self.measure(&mut access, entry.bytes);
        if entry.direction != Direction::Untouched {
            access.is_multicast = entry.direction != Direction::Load
                && view.modifiers().any(|word| word.starts_with(".multicast::"));
            self.order(&mut access, view);
        }
        accesses.push(access);
        if self.states(
            |entry| matches!(entry, Meaning::TensorMap(words) if words.contains(&slot.word)),
        ) {
            let (size, alignment) = (Some(TENSOR_MAP.0), Some(TENSOR_MAP.1));
            let map = base.weak(Direction::Load, MemorySpace::Generic);
            accesses.push(MemoryAccess { size, alignment, extent: AccessExtent::Exact, ..map });
        }
    }
}

impl<'a> InstructionView<'a> {
    /// Returns the accesses to memory, in the order of their operands.
    ///
    /// - An address that no `where` entry describes counts as read and written, in an unknown space.
    /// - A tensor map gives an access to its tensor, and then a generic load of the map itself.
    /// - Each name that a call passes or receives counts as a `.param` variable, since only its
    ///   declaration tells: [`memory_accesses_in`](Self::memory_accesses_in) leaves out the registers.
    ///   What the callee accesses is not listed.
    pub fn memory_accesses(self) -> Vec<MemoryAccess<'a>> {
        let mut accesses = cached_addresses(self).unwrap_or_else(|| self.addresses_given(None));
        accesses.retain(|access| access.direction != Direction::Untouched);
        accesses
    }

    /// Returns the [accesses](Self::memory_accesses), and then the addresses that are [not accessed](Direction::Untouched).
    ///
    /// Those are the addresses of a prefetch, a cache hint or a proxy fence, which a sandbox must confine too.
    pub fn addresses(self) -> Vec<MemoryAccess<'a>> {
        let mut all = cached_addresses(self).unwrap_or_else(|| self.addresses_given(None));
        let mut untouched = Vec::new();
        all.retain(|&address| {
            untouched.extend(Some(address).filter(|it| it.direction == Direction::Untouched));
            address.direction != Direction::Untouched
        });
        all.append(&mut untouched);
        all
    }

    /// Returns all addresses in the order written. `declarations` answers conditions such as `a is register`.
    pub(crate) fn addresses_given(
        self,
        declarations: Option<&dyn Declarations>,
    ) -> Vec<MemoryAccess<'a>> {
        let mut accesses = Vec::new();
        let Some(form) = self.node.form() else {
            for operand in self.node.as_unknown().map_or(&[][..], |unknown| &unknown.operands) {
                let address = match operand {
                    Operand::Address(address) => OperandRef::Address(address),
                    Operand::MarkedAddress(marked) => OperandRef::Address(&marked.0),
                    Operand::Bracketed(parts) if !parts.is_empty() => {
                        OperandRef::General(&parts[0])
                    }
                    _ => continue,
                };
                accesses.push(MemoryAccess::unknown("", address));
            }
            return accesses;
        };
        let operand = |index| self.slot_value(form, index);
        let mut facts = Facts::new(form, self.node.codes(), &operand);
        facts.declarations = declarations;
        for (index, value) in self.slot_values(form) {
            facts.add_accesses(index, value, self, &mut accesses);
        }
        accesses
    }
}
