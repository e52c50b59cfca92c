//! Cutting a function into basic blocks, and joining them with edges.

use super::Blocks;
use super::edge::{BlockId, Condition, Edge, EdgeKind};
use super::search::DepthFirst;
use crate::analysis::grouped::Grouped;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::tables::StatementKind;
use crate::symbols::resolved::targets::Target;

pub(super) fn build(function: &ResolvedFunction) -> Blocks {
    let Partition { block_of, instructions, labels } = partition(function);
    let count = block_of.last().map_or(1, |last| last + 1);
    let mut builder = EdgeBuilder {
        function,
        block_of: &block_of,
        labels: &labels,
        count,
        edges: Grouped::new(),
    };
    for block in 0..count {
        builder.add_edges(BlockId(block), instructions.get(block).last().copied());
    }
    let edges = builder.edges;
    let entering = edges.all().iter().zip(0..);
    let entering = entering.map(|(edge, index)| (edge.to.map_or(count, |to| to.0), index));
    let incoming = Grouped::from_pairs(count as usize + 1, entering);
    let successors = |block| edges.get(block).iter().filter_map(|edge| Some(edge.to?.0));
    let search = DepthFirst::new(count, BlockId::ENTRY.0, successors);
    Blocks {
        function: function.clone(),
        count,
        block_of,
        instructions,
        labels,
        edges,
        incoming,
        search,
    }
}

struct Partition {
    block_of: Vec<u32>,
    instructions: Grouped<u32>,
    labels: Grouped<u32>,
}

/// Starts a block after each instruction that can go elsewhere, and at each label that one goes to.
fn partition(function: &ResolvedFunction) -> Partition {
    let statements = 0..function.statement_count();
    let (mut is_target, mut all_are_targets) = (vec![false; statements.len()], false);
    for index in statements.clone() {
        function.for_each_target(index, &mut |target| match target {
            Target::Label(label, _) => is_target[label as usize] = true,
            Target::Anywhere => all_are_targets = true,
        });
    }
    let starts_something = |index: u32| match function.kind_at(index) {
        StatementKind::Label => all_are_targets || is_target[index as usize],
        kind => kind.is_instruction(),
    };
    // What follows this, such as the labels of debug data, makes no block of its own.
    let last_start = statements.clone().rfind(|&index| starts_something(index));

    let mut block_of = Vec::with_capacity(statements.len());
    let (mut instructions, mut labels) = (Grouped::new(), Grouped::new());
    let (mut block, mut last_instruction) = (0, None);
    for index in statements {
        let kind = function.kind_at(index);
        let is_target = kind == StatementKind::Label && starts_something(index);
        let starts_block = match last_instruction {
            None => false,
            Some(StatementKind::Plain) => is_target,
            Some(_) => Some(index) <= last_start,
        };
        if starts_block {
            instructions.end_group();
            labels.end_group();
            (block, last_instruction) = (block + 1, None);
        }
        block_of.push(block);
        if kind.is_instruction() {
            instructions.push(index);
            last_instruction = Some(kind);
        } else if is_target {
            labels.push(index);
        }
    }
    instructions.end_group();
    labels.end_group();
    Partition { block_of, instructions, labels }
}

struct EdgeBuilder<'a> {
    function: &'a ResolvedFunction,
    block_of: &'a [u32],
    labels: &'a Grouped<u32>,
    count: u32,
    edges: Grouped<Edge>,
}

impl EdgeBuilder<'_> {
    /// Adds the edges out of a block whose last instruction is `last`.
    fn add_edges(&mut self, from: BlockId, last: Option<u32>) {
        let function = self.function;
        let mut onward = Edge { from, to: None, kind: EdgeKind::End, condition: None };
        if from.0 + 1 < self.count {
            (onward.to, onward.kind) = (Some(BlockId(from.0 + 1)), EdgeKind::FallThrough);
        }
        match last.filter(|&last| function.kind_at(last) != StatementKind::Plain) {
            None => self.edges.push(onward),
            Some(terminator) => {
                let taken = function
                    .guard_at(terminator)
                    .map(|value| Condition { predicate: function.predicate_at(terminator), value });
                self.add_transfers(from, terminator, taken);
                if function.kind_at(terminator) == StatementKind::Unknown {
                    self.edges.push(onward);
                } else if let Some(taken) = taken {
                    onward.condition = Some(Condition { value: !taken.value, ..taken });
                    self.edges.push(onward);
                }
            }
        }
        self.edges.end_group();
    }

    /// Adds the edges along which a terminator sends control when it runs.
    fn add_transfers(&mut self, from: BlockId, terminator: u32, condition: Option<Condition>) {
        let Self { function, block_of, labels, edges, .. } = self;
        let mut add =
            |to: Option<u32>, kind| edges.push(Edge { from, to: to.map(BlockId), kind, condition });
        let kind = function.kind_at(terminator);
        let mut way_out = match kind {
            StatementKind::Return => Some(EdgeKind::Return),
            StatementKind::Exit => Some(EdgeKind::Exit),
            StatementKind::Trap => Some(EdgeKind::Trap),
            StatementKind::NoReturn => Some(EdgeKind::NoReturn),
            StatementKind::Unknown => Some(EdgeKind::Assumed),
            _ => None,
        };
        function.for_each_target(terminator, &mut |target| match target {
            Target::Label(label, case) => {
                let known = case.map_or(EdgeKind::Branch, EdgeKind::Case);
                let kind = if kind == StatementKind::Unknown { EdgeKind::Assumed } else { known };
                add(Some(block_of[label as usize]), kind);
            }
            Target::Anywhere => {
                for &label in labels.all() {
                    add(Some(block_of[label as usize]), EdgeKind::Assumed);
                }
                way_out = Some(EdgeKind::Assumed);
            }
        });
        if let Some(kind) = way_out {
            add(None, kind);
        }
    }
}
