//! Solving any monotone dataflow problem, forward or backward.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use ptx_grammar::collect::CollectVec;

use super::worklist::Worklist;
use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::graph::edge::{BlockId, Edge};
use crate::symbols::resolved::ids::StatementId;

/// The way in which the facts of an [`Analysis`] travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FlowDirection {
    /// With control, from the entry. Unreachable blocks pass nothing on.
    Forward,
    /// Against control, from the exits.
    Backward,
}

/// A dataflow problem, for [`ControlFlowGraph::solve`].
///
/// The solver ends if the states form a lattice of finite height, and the transfer is monotone. The
/// page `docs/analysis.md` of the repository has an example.
pub trait Analysis {
    /// What is known at one point of the function.
    type State: Clone;

    /// The way in which facts travel.
    const DIRECTION: FlowDirection;

    /// Returns the state of a point that no fact has reached. Joining it into another changes nothing.
    fn bottom(&self) -> Self::State;

    /// Returns the state at the function's entry, or for a backward analysis, beyond each exit.
    fn boundary(&self) -> Self::State {
        self.bottom()
    }

    /// Merges `other` into `state` where paths meet, and returns whether `state` changed.
    fn join(&self, state: &mut Self::State, other: &Self::State) -> bool;

    /// Carries `state` across one instruction, in the direction of the analysis.
    ///
    /// A guarded instruction is no branch in the graph, so this must allow for it not running.
    fn transfer(&self, state: &mut Self::State, instruction: StatementId);

    /// Carries `state` across a whole block. Override it with a faster way to the same result.
    fn transfer_block(&self, state: &mut Self::State, graph: &ControlFlowGraph, block: BlockId) {
        let (instructions, step) = (graph.instructions(block), |id| self.transfer(state, id));
        match Self::DIRECTION {
            FlowDirection::Forward => instructions.for_each(step),
            FlowDirection::Backward => instructions.rev().for_each(step),
        }
    }

    /// Returns what becomes of `state` along an edge, for an analysis that learns from conditions.
    fn transfer_edge<'s>(&self, state: &'s Self::State, _edge: &Edge) -> Cow<'s, Self::State> {
        Cow::Borrowed(state)
    }
}

/// The instructions between two saved states in a long block. A query carries a state across fewer.
const STRIDE: usize = 16;

/// The least fixed point of an [`Analysis`]: its state at every point of a function.
///
/// *Start*, *end*, *before* and *after* are meant as the code runs, whatever the direction.
pub struct Solution<A: Analysis> {
    analysis: A,
    graph: ControlFlowGraph,
    bottom: A::State,
    /// The states with which the analysis enters and leaves each block.
    entering: Vec<A::State>,
    leaving: Vec<A::State>,
    /// For each block, the state after every [`STRIDE`] instructions. Made at the first query.
    saved: OnceLock<Vec<Vec<A::State>>>,
}

impl ControlFlowGraph {
    /// Runs a dataflow analysis to its fixed point.
    pub fn solve<A: Analysis>(&self, analysis: A) -> Solution<A> {
        let (count, bottom, boundary) =
            (self.blocks().len(), analysis.bottom(), analysis.boundary());
        let (mut entering, mut leaving) =
            (vec![bottom.clone(); count], vec![bottom.clone(); count]);
        let pass = |entering: &mut [A::State], state: &A::State, edge: &Edge, to: BlockId| {
            analysis.join(&mut entering[to.index()], &analysis.transfer_edge(state, edge))
        };
        match A::DIRECTION {
            FlowDirection::Forward => entering[BlockId::ENTRY.index()] = boundary,
            FlowDirection::Backward => {
                self.exits().for_each(|edge| _ = pass(&mut entering, &boundary, edge, edge.from));
            }
        }
        let mut work = self.worklist(A::DIRECTION);
        while let Some(block) = work.pop() {
            let mut state = entering[block.index()].clone();
            analysis.transfer_block(&mut state, self, block);
            let mut send = |edge: &Edge, to: Option<BlockId>| {
                if let Some(to) = to
                    && pass(&mut entering, &state, edge, to)
                {
                    work.push(to);
                }
            };
            match A::DIRECTION {
                FlowDirection::Forward => {
                    self.successors(block).iter().for_each(|edge| send(edge, edge.to))
                }
                FlowDirection::Backward => {
                    self.predecessors(block).for_each(|edge| send(edge, Some(edge.from)))
                }
            }
            leaving[block.index()] = state;
        }
        if A::DIRECTION == FlowDirection::Forward {
            for block in self.blocks().filter(|&block| !self.is_reachable(block)) {
                analysis.transfer_block(&mut leaving[block.index()], self, block);
            }
        }
        Solution {
            analysis,
            graph: self.clone(),
            bottom,
            entering,
            leaving,
            saved: OnceLock::new(),
        }
    }

    fn worklist(&self, direction: FlowDirection) -> Worklist {
        let order = match direction {
            FlowDirection::Forward => self.reverse_postorder().collect_vec(),
            FlowDirection::Backward => {
                let unreachable = self.blocks().rev().filter(|&block| !self.is_reachable(block));
                self.reverse_postorder().rev().chain(unreachable).collect_vec()
            }
        };
        Worklist::new(order, self.blocks().len())
    }
}

impl<A: Analysis> Solution<A> {
    const IS_FORWARD: bool = matches!(A::DIRECTION, FlowDirection::Forward);

    /// Returns the analysis that was solved.
    pub fn analysis(&self) -> &A {
        &self.analysis
    }

    /// Returns the graph that it was solved on.
    pub fn graph(&self) -> &ControlFlowGraph {
        &self.graph
    }

    /// Returns the state before the first instruction of a block.
    pub fn at_start(&self, block: BlockId) -> &A::State {
        let states = if Self::IS_FORWARD { &self.entering } else { &self.leaving };
        states.get(block.index()).unwrap_or(&self.bottom)
    }

    /// Returns the state after the last instruction of a block.
    pub fn at_end(&self, block: BlockId) -> &A::State {
        let states = if Self::IS_FORWARD { &self.leaving } else { &self.entering };
        states.get(block.index()).unwrap_or(&self.bottom)
    }

    /// Returns the state just before a statement.
    ///
    /// The first query of a statement takes one pass over the function, and later ones constant time.
    pub fn before(&self, statement: StatementId) -> A::State {
        self.at_index(statement, statement.index)
    }

    /// Returns the state just after a statement. After a terminator, it is that at the block's end.
    pub fn after(&self, statement: StatementId) -> A::State {
        self.at_index(statement, statement.index + 1)
    }

    /// Returns the state in the block of `statement`, where the instructions below `index` have run.
    fn at_index(&self, statement: StatementId, index: u32) -> A::State {
        let Some(block) = self.graph.block_of(statement) else { return self.bottom.clone() };
        let instructions = self.graph.instruction_indexes(block);
        let run = instructions.partition_point(|&other| other < index);
        let steps = if Self::IS_FORWARD { run } else { instructions.len() - run };
        let mut state = match (steps / STRIDE).checked_sub(1) {
            Some(saved) => self.saved.get_or_init(|| self.save())[block.index()][saved].clone(),
            None => self.entering[block.index()].clone(),
        };
        self.carry(&mut state, block, steps - steps % STRIDE..steps);
        state
    }

    fn save(&self) -> Vec<Vec<A::State>> {
        let mut saved = Vec::with_capacity(self.entering.len());
        for block in self.graph.blocks() {
            let (mut state, mut states) = (self.entering[block.index()].clone(), Vec::new());
            for stride in 0..self.graph.instruction_indexes(block).len() / STRIDE {
                self.carry(&mut state, block, stride * STRIDE..(stride + 1) * STRIDE);
                states.push(state.clone());
            }
            saved.push(states);
        }
        saved
    }

    /// Carries `state` across some instructions of a block, counted in the direction of the analysis.
    fn carry(&self, state: &mut A::State, block: BlockId, steps: std::ops::Range<usize>) {
        let instructions = self.graph.instruction_indexes(block);
        for step in steps {
            let position = if Self::IS_FORWARD { step } else { instructions.len() - 1 - step };
            self.analysis.transfer(state, self.graph.function().id_at(instructions[position]));
        }
    }
}

impl<A: Analysis<State: fmt::Debug>> fmt::Debug for Solution<A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blocks = self.graph.blocks();
        let states = blocks.map(|block| (block, (self.at_start(block), self.at_end(block))));
        formatter.debug_map().entries(states).finish()
    }
}
