//! Each address that a function's instructions use, with what is known of it.

use super::fact::Fact;
use super::reader::Reader;
use super::values::Values;
use crate::analysis::ssa::Ssa;
use crate::instruction::rules::meaning::Meaning;
use crate::instruction::rules::rule::{Effect, Rule};
use crate::instruction::view::memory::{AccessExtent, Direction, MemoryAccess};
use crate::instruction::view::operand_ref::OperandRef;
use crate::instruction::view::parts::InstructionView;
use crate::operand::types::GeneralOperand;
use crate::symbols::resolved::ids::StatementId;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::MemoryOrdering;
use crate::vocabulary::memory::MemorySpace::{
    Const, Generic, Global, Local, Param, Shared, SharedCluster,
};

/// One address in an instruction.
pub(crate) struct AddressUse<'b> {
    pub statement: StatementId,
    pub access: MemoryAccess<'b>,
    /// Whether the operand is no address but a descriptor that holds one, as that of a matrix.
    pub is_descriptor: bool,
    /// Whether it is the load of a tensor map, and not of the tensor.
    is_tensor_map: bool,
    pub fact: Fact,
}

impl AddressUse<'_> {
    /// Returns whether memory is read or written at the address that the operand holds.
    pub fn is_access(&self) -> bool {
        !self.is_descriptor && self.access.direction != Direction::Untouched
    }

    /// Returns whether the access may leave out some of its bytes or threads.
    pub fn is_partial(&self) -> bool {
        self.access.extent == AccessExtent::AtMost
    }

    /// Returns whether it is the update of an `mbarrier` when asynchronous work completes.
    pub fn is_signal(&self) -> bool {
        let MemoryAccess { direction, ordering, is_asynchronous, .. } = self.access;
        is_asynchronous
            && direction == Direction::Modify
            && ordering == Some(MemoryOrdering::Release)
    }

    /// Returns how many low bits of the address must be zero.
    pub fn alignment_bits(&self) -> u32 {
        self.access
            .alignment
            .filter(|_| self.access.size != Some(0))
            .map_or(0, |bytes| bytes.trailing_zeros().min(31))
    }

    /// Returns how many bytes from the address on surely belong to the access.
    pub fn least_size(&self) -> u64 {
        match self.access.size {
            // cuBLAS passes only the first half of a map.
            Some(size) if self.is_tensor_map => size / 2,
            // A copy may be told to read nothing.
            Some(size) if self.is_partial() => size.min((!self.access.is_asynchronous).into()),
            Some(size) => size,
            None => self.access.size_operand.is_none().into(),
        }
    }
}

/// Returns the addresses of reachable instructions that point into a state space, in the order written.
pub(crate) fn find<'b>(reader: &Reader<'b>, ssa: &Ssa) -> Vec<AddressUse<'b>> {
    let body = reader.body;
    let (mut uses, mut wanted) = (Vec::new(), Vec::new());
    // Reading the tables is slow, so instructions share the answer for their head where they can.
    let mut shared = vec![None; body.heads().len()];
    for (statement, view) in body
        .select(&|head| rules(head).iter().any(|rule| matches!(rule.effect, Effect::Access { .. })))
    {
        let Some(head) = body.head_of(statement) else { continue };
        let template = shared[head].get_or_insert_with(|| {
            (!depends_on_operands(view) && !has_sink(view)).then(|| view.addresses())
        });
        let mut add = |access: MemoryAccess<'b>| {
            if !matches!(
                access.space,
                Generic | Global | Const | Local | Param | Shared | SharedCluster
            ) {
                return;
            }
            for operand in [Some(access.address), access.size_operand].into_iter().flatten() {
                operand.for_each_name(&mut |name| {
                    let register = reader.bind(statement, name).and_then(|bound| bound.register());
                    wanted.extend(register.map(|register| ssa.read(statement, register)));
                });
            }
            let is_bare = access.address.as_address().is_none();
            let is_descriptor = is_bare && !view.is_bracketed(access.operand);
            let is_tensor_map = is_bare && !is_descriptor && access.space == Generic;
            let fact = Fact::UNKNOWN;
            uses.push(AddressUse { statement, access, is_descriptor, is_tensor_map, fact });
        };
        match template.as_ref().filter(|_| !has_sink(view)) {
            Some(template) => template.iter().for_each(|access| {
                if let Some(address) = view.operand(access.operand) {
                    add(MemoryAccess { address, ..*access });
                }
            }),
            None => view.addresses().into_iter().for_each(add),
        }
    }
    let values = Values::new(reader, ssa, wanted);
    for each in uses.iter_mut().filter(|each| !each.is_descriptor) {
        each.fact = values.at(reader, ssa, each.statement, &|site| site.address(&each.access));
        if let (None, Some(size)) = (each.access.size, each.access.size_operand) {
            let size = values.at(reader, ssa, each.statement, &|site| site.value(size));
            let (least, most) = size.value.bounds(DataType::U32);
            each.access.size = (least == most).then_some(least as u64);
        }
    }
    uses
}

fn rules(view: InstructionView<'_>) -> &'static [Rule] {
    view.node.form().map_or(&[], |form| form.rules)
}

/// Returns whether other instructions with the head of `view` may have other accesses.
fn depends_on_operands(view: InstructionView<'_>) -> bool {
    rules(view).iter().any(|rule| {
        let has_own_part = match rule.effect {
            Effect::Access { operand, bytes, .. } => {
                !bytes.operands().is_empty() || view.operand(operand).is_none()
            }
            Effect::Meaning(Meaning::Align(_, bytes)) => !bytes.operands().is_empty(),
            Effect::Meaning(Meaning::Partial(_) | Meaning::Order(..) | Meaning::TensorMap(_)) => {
                false
            }
            _ => return false,
        };
        has_own_part || rule.when.asks_about_operands()
    })
}

/// Returns whether a vector operand has a `_`, whose part of memory is left out.
fn has_sink(view: InstructionView<'_>) -> bool {
    view.values().any(|value| {
        matches!(value, OperandRef::General(GeneralOperand::Vector(parts)) if parts.contains(&GeneralOperand::Sink))
    })
}
