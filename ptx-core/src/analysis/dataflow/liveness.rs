//! The registers whose values may still be needed.

use std::borrow::Cow;
use std::fmt;

use super::in_flight::{ByAge, InFlight, Queue};
use super::register_set::RegisterSet;
use super::solver::{Analysis, FlowDirection, Solution};
use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::graph::edge::{BlockId, Edge};
use crate::analysis::graph::search::NONE;
use crate::analysis::grouped::Grouped;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::{RegisterId, StatementId};

/// The live registers at each point of a function. Writing to any other register there changes nothing.
///
/// A register is live if some path reads it before a write
/// [replaces its value](crate::symbols::RegisterAccess::replaces_value), or if an asynchronous
/// instruction may still be using it. The carry flag counts, as [`RegisterId::CARRY`].
pub struct Liveness {
    read_later: Solution<ReadLater>,
    in_flight: InFlight,
}

impl ControlFlowGraph {
    /// Computes which registers are live at each point.
    pub fn liveness(&self) -> Liveness {
        Liveness { read_later: self.solve(ReadLater::new(self)), in_flight: InFlight::new(self) }
    }
}

impl Liveness {
    /// Returns the registers that are live before the first instruction of a block.
    pub fn live_in(&self, block: BlockId) -> RegisterSet {
        let read = self.read_later.at_start(block).clone();
        self.in_flight.added_to(read, |queue| queue.at_start(block).clone())
    }

    /// Returns the registers that are live after the last instruction of a block.
    pub fn live_out(&self, block: BlockId) -> RegisterSet {
        let read = self.read_later.at_end(block).clone();
        self.in_flight.added_to(read, |queue| queue.at_end(block).clone())
    }

    /// Returns the registers that are live just before a statement.
    pub fn live_before(&self, statement: StatementId) -> RegisterSet {
        self.in_flight.added_to(self.read_later.before(statement), |queue| queue.before(statement))
    }

    /// Returns the registers that are live just after a statement, on any edge that leaves it.
    pub fn live_after(&self, statement: StatementId) -> RegisterSet {
        self.in_flight.added_to(self.read_later.after(statement), |queue| queue.after(statement))
    }

    /// Returns each instruction of a block with the registers that are live before it, from the last
    /// to the first. That is quicker than asking about each one.
    pub fn live_before_each(
        &self,
        block: BlockId,
    ) -> impl Iterator<Item = (StatementId, RegisterSet)> {
        let mut read = self.read_later.at_end(block).clone();
        self.read_later.graph().instructions(block).rev().map(move |instruction| {
            self.read_later.analysis().transfer(&mut read, instruction);
            (instruction, self.in_flight.added_to(read.clone(), |queue| queue.before(instruction)))
        })
    }

    /// Returns the most registers that are live at once in reachable code, without the carry flag.
    ///
    /// These are virtual registers, each counted once whatever its width. `ptxas` allocates its own.
    pub fn peak(&self) -> usize {
        let (graph, mut peak) = (self.read_later.graph(), 0);
        let (function, analysis) = (graph.function(), self.read_later.analysis());
        // Updating a set would copy a node at each step. This table has, for each register, the last
        // block that accessed it, and whether it is read later from the current point in that block.
        let mut decided = vec![(NONE, false); function.registers().len()];
        for block in graph.reverse_postorder() {
            let (at_end, live) = (self.read_later.at_end(block), self.live_out(block));
            let is_read = |decided: &[_], register: RegisterId| match decided[register.index()] {
                (by, is_read) if by == block.0 => is_read,
                _ => analysis.crosses_blocks[register.index()] && at_end.contains(register),
            };
            let held_at = |at: &dyn Fn(&Solution<Queue>) -> ByAge| {
                self.in_flight.added_to(RegisterSet::new(), at)
            };
            let mut held = held_at(&|queue| queue.at_end(block).clone());
            let mut count = live.len() - usize::from(live.contains(RegisterId::CARRY));
            peak = peak.max(count);
            for &index in graph.instruction_indexes(block).iter().rev() {
                let accesses = function.accesses_at(index);
                let replaced =
                    accesses.clone().filter(|it| it.replaces_value()).map(|it| (it, false));
                let read = accesses.filter(|it| it.is_read()).map(|it| (it, true));
                replaced.chain(read).for_each(|(access, is_read_now)| {
                    let register = access.register();
                    let changes = is_read(&decided, register) != is_read_now;
                    if changes && register != RegisterId::CARRY && !held.contains(register) {
                        count = if is_read_now { count + 1 } else { count - 1 };
                    }
                    decided[register.index()] = (block.0, is_read_now);
                });
                if function.queue_uses().binary_search_by_key(&index, |used| used.0).is_ok() {
                    let before = held_at(&|queue| queue.before(function.id_at(index)));
                    held.for_each_difference(&before, |register, is_held| {
                        if !is_read(&decided, register) {
                            count = if is_held { count + 1 } else { count - 1 };
                        }
                    });
                    held = before;
                }
                peak = peak.max(count);
            }
        }
        peak
    }
}

#[cfg(feature = "hazards")]
impl Liveness {
    /// Returns whether some block reads the value that `register` has at its start.
    pub(crate) fn crosses_blocks(&self, register: RegisterId) -> bool {
        self.read_later.analysis().crosses_blocks[register.index()]
    }

    /// Returns whether the value that `register` has at the start of `block` may be read.
    pub(crate) fn is_read_from(&self, block: BlockId, register: RegisterId) -> bool {
        self.read_later.at_start(block).contains(register)
    }
}

/// The textbook problem: which registers does some path read before it replaces their values?
struct ReadLater {
    function: ResolvedFunction,
    /// For each block, the registers whose incoming values it reads, and the others that it replaces.
    read: Grouped<RegisterId>,
    replaced: Grouped<RegisterId>,
    /// The registers that are live at the edge of some block. Most never are, and the solver skips them.
    crosses_blocks: Vec<bool>,
}

impl ReadLater {
    fn new(graph: &ControlFlowGraph) -> Self {
        let function = graph.function();
        let (mut read, mut replaced) = (Grouped::new(), Grouped::new());
        let mut crosses_blocks = vec![false; function.registers().len()];
        function.result_registers().iter().for_each(|result| crosses_blocks[result.index()] = true);
        // The last block that has read or replaced each register.
        let mut settled_in = vec![NONE; crosses_blocks.len()];
        for block in graph.blocks() {
            let mut is_first = |register: RegisterId| {
                std::mem::replace(&mut settled_in[register.index()], block.0) != block.0
            };
            for &index in graph.instruction_indexes(block) {
                let accesses = function.accesses_at(index);
                for access in accesses.clone() {
                    if access.is_read() && is_first(access.register()) {
                        read.push(access.register());
                        crosses_blocks[access.register().index()] = true;
                    }
                }
                for access in accesses {
                    if access.replaces_value() && is_first(access.register()) {
                        replaced.push(access.register());
                    }
                }
            }
            read.end_group();
            replaced.end_group();
        }
        Self { function: function.clone(), read, replaced, crosses_blocks }
    }
}

impl Analysis for ReadLater {
    type State = RegisterSet;

    const DIRECTION: FlowDirection = FlowDirection::Backward;

    fn bottom(&self) -> RegisterSet {
        RegisterSet::new()
    }

    fn boundary(&self) -> RegisterSet {
        self.function.result_registers().iter().copied().collect()
    }

    fn join(&self, live: &mut RegisterSet, other: &RegisterSet) -> bool {
        live.union_with(other)
    }

    fn transfer(&self, live: &mut RegisterSet, instruction: StatementId) {
        let accesses = self.function.register_accesses(instruction);
        for access in accesses.clone().filter(|access| access.replaces_value()) {
            live.remove(access.register());
        }
        live.extend(accesses.filter(|access| access.is_read()).map(|access| access.register()));
    }

    fn transfer_block(&self, live: &mut RegisterSet, _: &ControlFlowGraph, block: BlockId) {
        live.extend(self.read.get(block.0).iter().copied());
        for &register in self.replaced.get(block.0) {
            if self.crosses_blocks[register.index()] {
                live.remove(register);
            }
        }
    }

    fn transfer_edge<'s>(&self, live: &'s RegisterSet, edge: &Edge) -> Cow<'s, RegisterSet> {
        let ends_thread = edge.to.is_none() && !edge.returns();
        if ends_thread { Cow::Owned(RegisterSet::new()) } else { Cow::Borrowed(live) }
    }
}

impl fmt::Debug for Liveness {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blocks = self.read_later.graph().blocks();
        formatter.debug_map().entries(blocks.map(|block| (block, self.live_in(block)))).finish()
    }
}
