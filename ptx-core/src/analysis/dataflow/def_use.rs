//! Def-use chains: which writes each read may see, and which reads may see each write.
//!
//! A register with `n` guarded updates has about `n * n / 2` links, so the links are not stored. The
//! solver finds the writes that reach each point going forward, and the reads that reach it going
//! backward. A query then looks at one point.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use ptx_grammar::collect::{CollectVec, PushEach};

use super::in_flight::InFlight;
use super::number_set::NumberSet;
use super::register_set::RegisterSet;
use super::solver::{Analysis, FlowDirection, Solution};
use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::graph::edge::{Edge, EdgeKind};
use crate::analysis::grouped::Grouped;
use crate::symbols::resolved::ids::{RegisterId, StatementId};
use crate::symbols::resolved::tables::NO_STATEMENT;

/// Where the value in a register may come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Definition {
    /// The function's entry: the value is the argument of a `.reg` parameter, or else undefined.
    Entry,
    /// An instruction that may write the register.
    Instruction(StatementId),
}

/// Where the value in a register may be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Use {
    /// Past the closing brace: the register is a result, and control can get there with no `ret`.
    End,
    /// An instruction that may read the register.
    Instruction(StatementId),
}

/// The links between the writes and the reads of each register of a function.
///
/// A write that is guarded, partial or assumed lets the earlier value through, so a read after it
/// sees both. A wait counts as a read of the registers that asynchronous work was using.
/// Only reachable instructions have links.
pub struct DefUse {
    graph: ControlFlowGraph,
    accesses: Arc<Accesses>,
    writes: OnceLock<Solution<Reaching<true>>>,
    reads: OnceLock<Solution<Reaching<false>>>,
}

/// For each statement, the registers that it reads, writes and replaces, each once.
struct Accesses {
    read: Grouped<RegisterId>,
    written: Grouped<RegisterId>,
    replaced: Grouped<RegisterId>,
}

impl ControlFlowGraph {
    /// Prepares the function's def-use chains. Each direction is solved at its first query.
    pub fn def_use(&self) -> DefUse {
        self.def_use_among(&|_| true)
    }

    /// Prepares the chains of only those registers that pass a test.
    pub(crate) fn def_use_among(&self, is_wanted: &dyn Fn(RegisterId) -> bool) -> DefUse {
        let (function, in_flight) = (self.function(), InFlight::new(self));
        let (mut read, mut written, mut replaced) =
            (Grouped::new(), Grouped::new(), Grouped::new());
        let mut distinct = Vec::new();
        let mut add = |list: &mut Grouped<_>, registers: &mut dyn Iterator<Item = RegisterId>| {
            distinct.push_each(registers.filter(|&register| is_wanted(register)));
            distinct.sort_unstable();
            distinct.dedup();
            distinct.drain(..).for_each(|register| list.push(register));
            list.end_group();
        };
        for id in function.statement_ids() {
            let is_reachable = self.block_of(id).is_some_and(|block| self.is_reachable(block));
            let accesses = function.register_accesses(id).filter(|_| is_reachable);
            let reads = accesses.clone().filter(|access| access.is_read());
            let released = in_flight.released_by(id).iter().filter(|_| is_reachable);
            add(&mut read, &mut reads.map(|access| access.register()).chain(released));
            let writes = accesses.filter(|access| access.is_written());
            add(&mut written, &mut writes.clone().map(|access| access.register()));
            // Work that is in flight may write the register after this instruction does.
            let held = in_flight.added_to(RegisterSet::new(), |queue| queue.before(id));
            let whole =
                writes.filter(|access| access.replaces_value()).map(|access| access.register());
            add(&mut replaced, &mut whole.filter(|&register| !held.contains(register)));
        }
        let accesses = Arc::new(Accesses { read, written, replaced });
        DefUse { graph: self.clone(), accesses, writes: OnceLock::new(), reads: OnceLock::new() }
    }
}

impl DefUse {
    /// Returns the definitions of `register` that may reach the point just before `statement`.
    ///
    /// The entry comes first, and then the instructions in the order written.
    pub fn definitions(
        &self,
        statement: StatementId,
        register: RegisterId,
    ) -> impl Iterator<Item = Definition> {
        let solution = self.writes.get_or_init(|| Reaching::solve(self));
        let sites = solution.analysis().sites_in(&solution.before(statement), register);
        sites.map(|site| site.map_or(Definition::Entry, Definition::Instruction))
    }

    /// Returns the uses that may read the value which `register` has just after `statement`.
    ///
    /// The end comes first, and then the instructions in the order written.
    pub fn uses(&self, statement: StatementId, register: RegisterId) -> impl Iterator<Item = Use> {
        let solution = self.reads.get_or_init(|| Reaching::solve(self));
        let sites = solution.analysis().sites_in(&solution.after(statement), register);
        sites.map(|site| site.map_or(Use::End, Use::Instruction))
    }

    /// Returns the instructions whose results `instruction` may read, once for each register.
    pub fn inputs(&self, instruction: StatementId) -> impl Iterator<Item = StatementId> {
        let registers = self.registers_in(&self.accesses.read, instruction);
        let definitions =
            registers.flat_map(move |register| self.definitions(instruction, register));
        definitions.filter_map(|definition| match definition {
            Definition::Entry => None,
            Definition::Instruction(id) => Some(id),
        })
    }

    /// Returns whether a result of `instruction` may be read by something that is no instruction here.
    ///
    /// That is so if it has the use [`Use::End`], and if it goes to a name that is no register of the
    /// function, such as a `.reg` variable of the module.
    pub fn escapes(&self, instruction: StatementId) -> bool {
        let function = self.graph.function();
        let reaches_end = |register| {
            function.is_result(register)
                && self.uses(instruction, register).next() == Some(Use::End)
        };
        function.index_of(instruction).is_some_and(|index| function.writes_outside_at(index))
            || self.registers_in(&self.accesses.written, instruction).any(reaches_end)
    }

    fn registers_in<'a>(
        &self,
        lists: &'a Grouped<RegisterId>,
        instruction: StatementId,
    ) -> impl Iterator<Item = RegisterId> + use<'a> {
        let index = self.graph.function().index_of(instruction);
        lists.get(index.unwrap_or(NO_STATEMENT)).iter().copied()
    }
}

/// The writes that reach each point going forward, or the reads that reach it going backward.
///
/// A *site* is one such access of one register. The sites of a register have consecutive numbers, so
/// that replacing its value removes a range. The first of them stands for the entry or the end.
struct Reaching<const IS_FORWARD: bool> {
    graph: ControlFlowGraph,
    accesses: Arc<Accesses>,
    /// For each register, the statements of its sites.
    sites: Grouped<u32>,
}

impl<const IS_FORWARD: bool> Reaching<IS_FORWARD> {
    fn solve(chains: &DefUse) -> Solution<Self> {
        let function = chains.graph.function();
        let lists = Self::site_lists(&chains.accesses);
        let mut pairs =
            function.registers().map(|register| (register.0, NO_STATEMENT)).collect_vec();
        for index in 0..function.statement_count() {
            for register in lists.get(index) {
                pairs.push((register.0, index));
            }
        }
        let sites = Grouped::from_pairs(function.registers().len(), pairs.into_iter());
        chains.graph.solve(Self {
            graph: chains.graph.clone(),
            accesses: chains.accesses.clone(),
            sites,
        })
    }

    fn site_lists(accesses: &Accesses) -> &Grouped<RegisterId> {
        if IS_FORWARD { &accesses.written } else { &accesses.read }
    }

    fn numbers(&self, register: RegisterId) -> Range<u32> {
        self.sites.range(register.0)
    }

    /// Returns the sites of `register` that are in `state`, with `None` for the boundary.
    fn sites_in<'a>(
        &'a self,
        state: &NumberSet,
        register: RegisterId,
    ) -> impl Iterator<Item = Option<StatementId>> + use<'a, IS_FORWARD> {
        state.range(self.numbers(register)).map(|site| match self.sites.all()[site as usize] {
            NO_STATEMENT => None,
            index => Some(self.graph.function().id_at(index)),
        })
    }
}

impl<const IS_FORWARD: bool> Analysis for Reaching<IS_FORWARD> {
    type State = NumberSet;

    const DIRECTION: FlowDirection =
        if IS_FORWARD { FlowDirection::Forward } else { FlowDirection::Backward };

    fn bottom(&self) -> NumberSet {
        NumberSet::default()
    }

    fn boundary(&self) -> NumberSet {
        let (function, mut state) = (self.graph.function(), self.bottom());
        for register in function.registers().filter(|&each| IS_FORWARD || function.is_result(each))
        {
            state.insert(self.numbers(register).start);
        }
        state
    }

    fn join(&self, state: &mut NumberSet, other: &NumberSet) -> bool {
        state.union_with(other)
    }

    fn transfer(&self, state: &mut NumberSet, instruction: StatementId) {
        for &register in self.accesses.replaced.get(instruction.index) {
            state.remove_range(self.numbers(register));
        }
        for &register in Self::site_lists(&self.accesses).get(instruction.index) {
            let statements = &self.sites.get(register.0)[1..];
            let position = statements.partition_point(|&other| other < instruction.index);
            state.insert(self.numbers(register).start + 1 + position as u32);
        }
    }

    fn transfer_edge<'s>(&self, state: &'s NumberSet, edge: &Edge) -> Cow<'s, NumberSet> {
        // A `ret` reads the results itself.
        let is_other_exit = edge.to.is_none() && edge.kind != EdgeKind::End;
        if is_other_exit { Cow::Owned(self.bottom()) } else { Cow::Borrowed(state) }
    }
}

impl fmt::Debug for DefUse {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.graph.function().name();
        formatter.debug_struct("DefUse").field("function", name).finish_non_exhaustive()
    }
}
