//! What each address of a function points to.
//!
//! `number` and `fact` are the abstract values, and `arithmetic` and `reader` the transfer functions.
//! `values` solves a whole function for all threads, and `trace` follows the start of one thread.

mod arithmetic;
pub(crate) mod bases;
pub(crate) mod fact;
pub(crate) mod number;
pub(crate) mod reader;
pub(crate) mod trace;
pub(crate) mod uses;
pub(crate) mod values;

use std::ops::RangeInclusive;

use fact::Address;
use reader::Reader;
use uses::AddressUse;

use super::body::Body;
use super::graph::ControlFlowGraph;
use super::grouped::Grouped;
use super::ssa::Ssa;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::symbol::SymbolId;
use crate::tree::module::Module;
use crate::vocabulary::memory::MemorySpace;

/// What each address in the instructions of one function points to.
#[derive(Clone, Debug)]
pub struct Pointers {
    function: ResolvedFunction,
    by_statement: Grouped<PointsTo>,
}

/// What is known of one address, for every thread and every time that its instruction is reached.
///
/// It describes how the address was computed, even if the instruction expects another kind. `None` means unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointsTo {
    /// The manual's word for the operand that holds the address.
    pub operand: &'static str,
    /// The variable or argument to which the code added an offset.
    pub base: Option<PointerBase>,
    /// The least and the greatest distance from the base, in bytes. It need not lie inside the variable.
    ///
    /// Outside global memory addresses have 32 bits, and the distance is that of the low 32 bits.
    pub offset: Option<RangeInclusive<i64>>,
    /// The state space. It is `SharedCluster` if the address may be that of another block.
    pub space: Option<MemorySpace>,
    /// Whether it is a generic address, or else one within its state space.
    pub is_generic: Option<bool>,
    /// The address is `remainder` more than a multiple of this power of two. It is 1 if no bit is known.
    pub modulus: u64,
    /// The address modulo `modulus`.
    pub remainder: u64,
}

/// The variable or argument that an address is computed from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointerBase {
    /// The name of the variable or parameter.
    pub name: Name,
    /// Its identity, which tells it from others of that name.
    pub symbol: SymbolId,
    /// `None` if the base is that variable or parameter itself. If the base is a pointer that a
    /// kernel's parameter holds, this is the offset of the pointer in the parameter.
    pub held_at: Option<u64>,
    /// The size of the variable in bytes, if its declaration gives one.
    pub size: Option<u64>,
}

impl ControlFlowGraph {
    /// Computes what each address of the function points to.
    ///
    /// Returns `None` if the graph is not that of a function of `module`.
    pub fn pointers<I: InstructionSet>(&self, module: &Module<I>) -> Option<Pointers> {
        Some(Pointers::new(&Body::new(module, self.clone())?))
    }
}

impl Pointers {
    fn new(body: &Body<'_>) -> Self {
        let (graph, reader) = (&body.graph, Reader::new(body));
        let uses = uses::find(&reader, &Ssa::new(graph, &graph.dominators(), &graph.liveness()));
        let mut rest = uses.iter().filter(|each| !each.is_descriptor).peekable();
        let mut by_statement = Grouped::new();
        for statement in body.function().statement_ids() {
            while let Some(each) = rest.next_if(|each| each.statement == statement) {
                by_statement.push(PointsTo::new(&reader, each));
            }
            by_statement.end_group();
        }
        Self { function: body.function().clone(), by_statement }
    }

    /// Returns one entry for each of an instruction's [addresses](crate::InstructionView::addresses)
    /// that is generic or in a state space.
    ///
    /// Handles, descriptors and the parameters of a call have none, nor has an unreachable instruction.
    pub fn of(&self, instruction: StatementId) -> &[PointsTo] {
        self.function.index_of(instruction).map_or(&[], |index| self.by_statement.get(index))
    }
}

impl PointsTo {
    fn new(reader: &Reader<'_>, each: &AddressUse<'_>) -> Self {
        let address = each.fact.address().unwrap_or(&Address::UNKNOWN);
        let base = address.base.map(|id| reader.base(id)).map(|base| PointerBase {
            name: base.name,
            symbol: base.symbol.id(),
            held_at: base.held_at,
            size: base.size,
        });
        let low = each.fact.value.low.lowest(32);
        Self {
            operand: each.access.operand,
            base,
            offset: address.offsets(reader.address_bits),
            space: address.space,
            is_generic: address.is_generic,
            modulus: 1 << low.count,
            remainder: low.bits,
        }
    }

    /// Returns the greatest power of two that the address is surely a multiple of.
    pub fn alignment(&self) -> u64 {
        1 << (self.remainder | self.modulus).trailing_zeros()
    }
}
