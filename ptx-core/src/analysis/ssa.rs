//! Static single assignment form: a value for each write of a register, and for each merge of writes.
//!
//! An analysis of values then keeps one fact for each value, and not one for each register at each block.

use super::dataflow::liveness::Liveness;
use super::dominators::Dominators;
use super::graph::ControlFlowGraph;
use super::graph::edge::{BlockId, Edge};
use super::graph::search::NONE;
use super::grouped::Grouped;
use crate::symbols::resolved::ids::{RegisterId, StatementId};

/// The id of a value, which indexes a side table of [`Ssa::count`] entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Value(pub u32);

impl Value {
    /// The only value whose origin is [`Origin::Unknown`].
    pub const UNKNOWN: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Anywhere: the code is unreachable, or the function is past the [`Budget`].
    Unknown,
    /// The function's entry, where a `.reg` parameter has its argument and any other register nothing.
    Entry(RegisterId),
    /// An instruction. If the write is guarded, partial or assumed, the value `kept` may survive it.
    Write { statement: StatementId, register: RegisterId, kept: Option<Value> },
    /// The start of a block, where the [inputs](Ssa::inputs) meet.
    Merge(BlockId),
}

/// What is computed from a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum User {
    /// The instruction at this index reads the value, or may keep it.
    Instruction(u32),
    Merge(Value),
}

/// Limits work that can be quadratic, as with thousands of nested loops. Past it, answers are coarser.
pub(crate) struct Budget(usize);

impl Budget {
    pub fn for_size_of(graph: &ControlFlowGraph) -> Self {
        Self(100_000 + 32 * (graph.function().statement_count() as usize + graph.edges().len()))
    }

    /// Takes `steps` from the budget, or returns `None` if fewer are left.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        let left = self.0.checked_sub(steps);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }
}

/// The values of one function's registers.
pub(crate) struct Ssa {
    origins: Vec<Origin>,
    /// For each statement, its range of `reads` and its range of values.
    statements: Vec<[u32; 4]>,
    reads: Vec<(RegisterId, Value)>,
    /// The inputs of the merges, whose values follow those of the entry.
    inputs: Grouped<u32>,
    first_merge: u32,
    /// For each block, the positions in the graph of its forward edges, in the order of a merge's inputs.
    edges: Grouped<u32>,
    /// The users of each value. An instruction is its index, and a merge its value plus the statement count.
    users: Grouped<u32>,
}

impl Ssa {
    pub fn new(graph: &ControlFlowGraph, dominators: &Dominators, liveness: &Liveness) -> Self {
        let function = graph.function();
        let placed = place_merges(graph, dominators, liveness);
        let mut origins = vec![Origin::Unknown];
        origins.extend(function.registers().map(Origin::Entry));
        let first_merge = origins.len() as u32;
        let pairs = placed.as_deref().unwrap_or_default().iter().copied();
        let merges = Grouped::from_pairs(graph.blocks().len(), pairs);
        for block in graph.blocks() {
            origins.extend(merges.range(block.0).map(|_| Origin::Merge(block)));
        }
        let mut renaming = Renaming {
            graph,
            ssa: Self {
                origins,
                statements: vec![[0; 4]; function.statement_count() as usize],
                reads: Vec::new(),
                inputs: Grouped::new(),
                first_merge,
                edges: Grouped::new(),
                users: Grouped::new(),
            },
            current: (1..first_merge).map(Value).collect(),
            hidden: Vec::new(),
            inputs: Vec::new(),
            edges: Vec::new(),
            users: Vec::new(),
            crosses_blocks: placed.is_some(),
            merges,
        };
        renaming.walk(dominators);
        let Renaming { mut ssa, inputs, edges, users, merges, .. } = renaming;
        ssa.inputs = Grouped::from_pairs(2 * merges.all().len(), inputs.iter().copied());
        ssa.edges = Grouped::from_pairs(graph.blocks().len(), edges.iter().copied());
        ssa.users = Grouped::from_pairs(ssa.count(), users.iter().copied());
        ssa
    }

    /// Returns the number of values.
    pub fn count(&self) -> usize {
        self.origins.len()
    }

    pub fn origin(&self, value: Value) -> Origin {
        self.origins[value.index()]
    }

    /// Returns the block in which a value is made, unless it comes from outside the function.
    pub fn block_of(&self, value: Value, graph: &ControlFlowGraph) -> Option<BlockId> {
        match self.origin(value) {
            Origin::Write { statement, .. } => graph.block_of(statement),
            Origin::Merge(block) => Some(block),
            Origin::Unknown | Origin::Entry(_) => None,
        }
    }

    /// Returns the earlier value that may survive the write which makes `value`.
    pub fn kept_by(&self, value: Value) -> Option<Value> {
        if let Origin::Write { kept, .. } = self.origin(value) { kept } else { None }
    }

    /// Returns the registers that an instruction reads with their values, the guard first.
    pub fn reads(&self, instruction: StatementId) -> &[(RegisterId, Value)] {
        let [start, end, ..] = self.statements[instruction.index()];
        &self.reads[start as usize..end as usize]
    }

    /// Returns the value of a register that an instruction reads.
    pub fn read(&self, instruction: StatementId, register: RegisterId) -> Value {
        let found = self.reads(instruction).iter().find(|read| read.0 == register);
        found.map_or(Value::UNKNOWN, |read| read.1)
    }

    /// Returns the values that an instruction writes, in the order of its operands, and then the carry flag.
    pub fn writes(&self, instruction: StatementId) -> impl ExactSizeIterator<Item = Value> + use<> {
        let [.., start, end] = self.statements[instruction.index()];
        (start..end).map(Value)
    }

    /// Returns the values that meet at a merge, one for each reachable edge.
    pub fn inputs(&self, merge: Value) -> impl Iterator<Item = Value> {
        self.inputs_along(merge, false).chain(self.inputs_along(merge, true))
    }

    /// Returns the inputs of a merge that come along back edges, or else those along forward edges.
    pub fn inputs_along(&self, merge: Value, back_edges: bool) -> impl Iterator<Item = Value> {
        let group = 2 * (merge.0 - self.first_merge) + u32::from(back_edges);
        self.inputs.get(group).iter().map(|&input| Value(input))
    }

    /// Returns the edges into `block` that close no loop, in the order of the inputs of its merges.
    pub fn forward_edges<'g>(
        &self,
        block: BlockId,
        graph: &'g ControlFlowGraph,
    ) -> impl Iterator<Item = &'g Edge> {
        self.edges.get(block.0).iter().map(|&position| &graph.edges()[position as usize])
    }

    /// Returns what must be computed again when more is learnt of `value`.
    pub fn users(&self, value: Value) -> impl Iterator<Item = User> {
        let count = self.statements.len() as u32;
        self.users.get(value.0).iter().map(move |&user| match user.checked_sub(count) {
            Some(merge) => User::Merge(Value(merge)),
            None => User::Instruction(user),
        })
    }
}

/// Returns each block and register that need a merge, unless finding them is past the budget.
///
/// Those are the iterated dominance frontiers of the register's writes, where it is live.
fn place_merges(
    graph: &ControlFlowGraph,
    dominators: &Dominators,
    liveness: &Liveness,
) -> Option<Vec<(u32, u32)>> {
    let (function, mut budget) = (graph.function(), Budget::for_size_of(graph));
    let (mut frontiers, mut writes) = (Vec::new(), Vec::new());
    let mut last_seen = vec![NONE; graph.blocks().len()];
    for block in graph.reverse_postorder() {
        for edge in graph.predecessors(block).filter(|edge| graph.is_reachable(edge.from)) {
            let mut next = Some(edge.from);
            while let Some(above) = next.filter(|_| next != dominators.immediate(block))
                && std::mem::replace(&mut last_seen[above.index()], block.0) != block.0
            {
                budget.spend(1)?;
                frontiers.push((above.0, block.0));
                next = dominators.immediate(above);
            }
        }
        for &index in graph.instruction_indexes(block) {
            for access in function.accesses_at(index) {
                if access.is_written() && liveness.crosses_blocks(access.register()) {
                    writes.push((access.register().0, block.0));
                }
            }
        }
    }
    let frontiers = Grouped::from_pairs(graph.blocks().len(), frontiers.iter().copied());
    let writes = Grouped::from_pairs(function.registers().len(), writes.iter().copied());
    let (mut merges, mut work) = (Vec::new(), Vec::new());
    last_seen.fill(NONE);
    for register in function.registers() {
        work.extend_from_slice(writes.get(register.0));
        work.dedup();
        while let Some(block) = work.pop() {
            budget.spend(frontiers.get(block).len())?;
            for &join in frontiers.get(block) {
                if std::mem::replace(&mut last_seen[join as usize], register.0) != register.0
                    && liveness.is_read_from(BlockId(join), register)
                {
                    budget.spend(graph.predecessors(BlockId(join)).len())?;
                    merges.push((join, register.0));
                    work.push(join);
                }
            }
        }
    }
    Some(merges)
}

/// The walk down the dominator tree that gives each read its value.
struct Renaming<'a> {
    graph: &'a ControlFlowGraph,
    ssa: Ssa,
    /// The registers that merge at each block.
    merges: Grouped<u32>,
    /// False past the budget, where a value is followed only within its block.
    crosses_blocks: bool,
    current: Vec<Value>,
    /// The earlier entries of `current`, to restore on the way back up.
    hidden: Vec<(RegisterId, Value)>,
    inputs: Vec<(u32, u32)>,
    edges: Vec<(u32, u32)>,
    users: Vec<(u32, u32)>,
}

impl Renaming<'_> {
    fn walk(&mut self, dominators: &Dominators) {
        self.pass_to(BlockId::ENTRY, false);
        let mut work = vec![(BlockId::ENTRY, 0)];
        while let Some((block, height)) = work.pop() {
            for (register, value) in self.hidden.drain(height..).rev() {
                self.current[register.index()] = value;
            }
            self.visit(block);
            for position in self.graph.edge_positions(block) {
                let Some(next) = self.graph.edges()[position as usize].to else { continue };
                let is_back_edge = dominators.dominates(next, block);
                self.edges.extend((!is_back_edge).then_some((next.0, position)));
                self.pass_to(next, is_back_edge);
            }
            work.extend(dominators.children(block).map(|child| (child, self.hidden.len())));
        }
    }

    fn visit(&mut self, block: BlockId) {
        for merge in self.merges.range(block.0) {
            let register = RegisterId(self.merges.all()[merge as usize]);
            self.define(register, Value(self.ssa.first_merge + merge));
        }
        let oldest = if self.crosses_blocks { 0 } else { self.ssa.count() as u32 };
        for statement in self.graph.instructions(block) {
            let accesses = self.graph.function().accesses_at(statement.index);
            let (first_read, first_write) = (self.ssa.reads.len() as u32, self.ssa.count() as u32);
            for access in accesses.clone().filter(|access| access.is_read()) {
                let value = self.use_of(access.register(), statement, oldest);
                self.ssa.reads.push((access.register(), value));
            }
            for access in accesses.filter(|access| access.is_written()) {
                let register = access.register();
                let kept =
                    (!access.replaces_value()).then(|| self.use_of(register, statement, oldest));
                self.define(register, Value(self.ssa.count() as u32));
                self.ssa.origins.push(Origin::Write { statement, register, kept });
            }
            self.ssa.statements[statement.index()] =
                [first_read, self.ssa.reads.len() as u32, first_write, self.ssa.count() as u32];
        }
    }

    fn define(&mut self, register: RegisterId, value: Value) {
        self.hidden.push((register, std::mem::replace(&mut self.current[register.index()], value)));
    }

    fn use_of(&mut self, register: RegisterId, statement: StatementId, oldest: u32) -> Value {
        let current = self.current[register.index()];
        let value = if current.0 < oldest { Value::UNKNOWN } else { current };
        self.users.push((value.0, statement.index));
        value
    }

    /// Hands the current values to the merges of a successor.
    fn pass_to(&mut self, block: BlockId, is_back_edge: bool) {
        for (merge, &register) in self.merges.range(block.0).zip(self.merges.get(block.0)) {
            let value = self.current[register as usize].0;
            self.inputs.push((2 * merge + u32::from(is_back_edge), value));
            self.users
                .push((value, self.ssa.statements.len() as u32 + self.ssa.first_merge + merge));
        }
    }
}
