//! The control-flow graph of one function.

mod build;
pub(crate) mod edge;
pub(super) mod search;

use std::fmt;
use std::sync::Arc;

use build::Blocks;
use edge::{BlockId, Edge};
use search::DepthFirst;

use crate::base::span::{Span, Spanned};
use crate::lex::name::Name;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::{LabelId, StatementId};
use crate::symbols::resolved::tables::StatementKind;

/// The basic blocks of a function, and the edges between them.
///
/// A block ends at an instruction that can send control elsewhere, and before a label that a branch
/// names. Other labels, braces, and calls that return do not end one. Only the last block can have no
/// instruction: it is then an empty body, or a label at the very end.
///
/// The graph owns its data, and a clone shares that. Given an id of another graph, a method finds
/// nothing or answers for the block of that number.
#[derive(Clone)]
pub struct ControlFlowGraph(Arc<Blocks>);

impl ResolvedFunction {
    /// Builds the function's control-flow graph, from which the other analyses start.
    pub fn graph(&self) -> ControlFlowGraph {
        ControlFlowGraph(Arc::new(build::build(self)))
    }
}

impl ControlFlowGraph {
    /// Returns the function that the graph is of.
    #[inline]
    pub fn function(&self) -> &ResolvedFunction {
        &self.0.function
    }

    /// Returns the blocks in the order written. There is always one, [`BlockId::ENTRY`].
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator + use<> {
        (0..self.block_count()).map(BlockId)
    }

    /// Returns the blocks that control can reach, in reverse postorder.
    ///
    /// A block then comes before its successors, except along an edge that closes a loop.
    pub fn reverse_postorder(
        &self,
    ) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator {
        self.0.search.postorder.iter().rev().map(|&block| BlockId(block))
    }

    /// Returns whether some path leads from the function's entry to `block`.
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.0.search.number_of(block.0).is_some()
    }

    /// Returns the instructions of a block, in order.
    pub fn instructions(
        &self,
        block: BlockId,
    ) -> impl DoubleEndedIterator<Item = StatementId> + ExactSizeIterator {
        self.instruction_indexes(block).iter().map(|&index| self.function().id_at(index))
    }

    /// Returns the labels by which branches enter a block.
    pub fn labels(&self, block: BlockId) -> impl ExactSizeIterator<Item = LabelId> {
        self.0.parts.labels.get(block.0).iter().map(|&index| LabelId(self.function().id_at(index)))
    }

    /// Returns the last instruction of a block, if it can send control elsewhere than to the next.
    pub fn terminator(&self, block: BlockId) -> Option<StatementId> {
        let last = self.instructions(block).next_back();
        last.filter(|last| self.function().kind_at(last.index) != StatementKind::Plain)
    }

    /// Returns the name of the predicate that decides whether control takes `edge`, if one does.
    pub fn guard_of(&self, edge: &Edge) -> Option<&Name> {
        let terminator = edge.condition.and(self.terminator(edge.from))?;
        Some(self.function().names(terminator).next()?.name())
    }

    /// Returns the text from a block's first instruction, with its guard, to the end of its last.
    pub fn span(&self, block: BlockId) -> Option<Span> {
        let (first, last) =
            (self.instructions(block).next()?, self.instructions(block).next_back()?);
        Some(Span::new(first.span().start(), last.span().end()))
    }

    /// Returns the block that a statement of the function is in.
    pub fn block_of(&self, statement: StatementId) -> Option<BlockId> {
        Some(BlockId(self.0.parts.block_of[self.function().index_of(statement)? as usize]))
    }

    /// Returns all edges, in the order of the blocks that they leave.
    pub fn edges(&self) -> &[Edge] {
        self.0.edges.all()
    }

    /// Returns the edges that leave a block: those of its terminator, and then any fall-through.
    #[inline]
    pub fn successors(&self, block: BlockId) -> &[Edge] {
        self.0.edges.get(block.0)
    }

    /// Returns the edges that enter a block, those from unreachable blocks included.
    #[inline]
    pub fn predecessors(&self, block: BlockId) -> impl ExactSizeIterator<Item = &Edge> {
        self.entering(if block.0 < self.block_count() { block.0 } else { search::NONE })
    }

    /// Returns the edges that leave the function.
    pub fn exits(&self) -> impl ExactSizeIterator<Item = &Edge> {
        self.entering(self.block_count())
    }

    /// Returns the edges into a block, or with the number of blocks, those out of the function.
    #[inline]
    pub(super) fn entering(&self, node: u32) -> impl ExactSizeIterator<Item = &Edge> {
        self.0.incoming.get(node).iter().map(|&index| &self.edges()[index as usize])
    }

    /// Returns the positions in [`edges`](Self::edges) of those that leave a block.
    pub(super) fn edge_positions(&self, block: BlockId) -> std::ops::Range<u32> {
        self.0.edges.range(block.0)
    }

    #[inline]
    pub(super) fn block_count(&self) -> u32 {
        self.0.parts.count()
    }

    #[inline]
    pub(super) fn instruction_indexes(&self, block: BlockId) -> &[u32] {
        self.0.parts.instructions.get(block.0)
    }

    pub(super) fn search(&self) -> &DepthFirst {
        &self.0.search
    }
}

impl fmt::Debug for ControlFlowGraph {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("ControlFlowGraph");
        fields.field("function", self.function().name()).field("edges", &self.edges()).finish()
    }
}
