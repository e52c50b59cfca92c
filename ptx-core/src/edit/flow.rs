//! Inserting code by the control-flow graph: on an edge, at a block's start, before each way out.

use std::fmt::Display;

use super::editor::Editor;
use super::error::EditError;
use super::footprint::Footprint;
use super::pending::{Edit, Spot};
use super::snippet::Snippet;
use super::splice::Kind;
use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::graph::edge::{BlockId, Edge, EdgeKind};
use crate::instruction::set::InstructionSet;
use crate::instruction::view::control::BranchTarget;
use crate::tree::function::Function;
use crate::tree::statement::Guard;
use crate::vocabulary::types::ScalarType;

impl<'a, I: InstructionSet> Editor<'a, I> {
    /// Inserts `code` before the first instruction of a basic block, to run whenever control enters it.
    ///
    /// That is after the block's labels and pragmas. `graph` must be built from this document.
    pub fn insert_at_block_start(
        &mut self,
        graph: &ControlFlowGraph,
        block: BlockId,
        code: impl Display,
    ) -> Result<(), EditError> {
        if block.index() >= graph.blocks().len() {
            return Err(EditError::ForeignNode);
        }
        let code = self.parser.snippet(&code, true)?;
        let edit = match graph.instructions(block).next() {
            Some(first) => Edit::at(&self.places.find(&first)?, Kind::BlockStart, code),
            None => self.at_closing_brace(graph, Kind::BlockStart, code)?,
        };
        self.edits.push(edit);
        Ok(())
    }

    /// Inserts `code` to run exactly when control passes along `edge`.
    ///
    /// The code stands next to the last instruction of the block that the edge leaves, and sees the
    /// names that are in scope there. `graph` must be built from this document.
    ///
    /// # Errors
    ///
    /// On an edge that a branch takes, the code runs before the branch, and so must not write its
    /// predicate or its index. No code can go on an edge that is only [assumed](EdgeKind::Assumed).
    pub fn insert_on_edge(
        &mut self,
        graph: &ControlFlowGraph,
        edge: &Edge,
        code: impl Display,
    ) -> Result<(), EditError> {
        if !graph.successors(edge.from).contains(edge) {
            return Err(EditError::ForeignNode);
        }
        let edit = self.on_edge(graph, edge, self.parser.snippet(&code, true)?)?;
        self.edits.push(edit);
        Ok(())
    }

    /// Inserts `code` on every edge that leaves `function`, so that it runs once as control leaves.
    ///
    /// The ways out are returns, `exit`, `trap`, calls of `.noreturn` functions and the end of the
    /// body. A thread that ends inside another callee takes none of them. Each copy of the code
    /// keeps its declarations and labels to itself.
    ///
    /// # Errors
    ///
    /// Those of [`insert_on_edge`](Self::insert_on_edge). An instruction that the set does not
    /// describe may be a way out, so it is refused: pick from [`ControlFlowGraph::exits`] instead.
    pub fn insert_before_exits(
        &mut self,
        function: &Function<I>,
        code: impl Display,
    ) -> Result<(), EditError> {
        let graph = self.resolved(self.body_of(function)?)?.graph();
        let mut code = self.parser.snippet(&code, true)?;
        if Footprint::of(&self.parser, &code)?.declares {
            code = self.parser.snippet(&format_args!("\n{{\n{code}\n}}"), true)?;
        }
        let edits = graph.exits().map(|edge| self.on_edge(&graph, edge, code.clone()));
        let edits = edits.collect::<Result<Vec<_>, _>>()?;
        self.edits.extend(edits);
        Ok(())
    }

    fn on_edge(
        &mut self,
        graph: &ControlFlowGraph,
        edge: &Edge,
        mut code: Snippet,
    ) -> Result<Edit<'a>, EditError> {
        let Some(last) = graph.instructions(edge.from).next_back() else {
            return self.at_closing_brace(graph, Kind::Taken, code);
        };
        let place = self.places.find(&last)?;
        if matches!(edge.kind, EdgeKind::FallThrough | EdgeKind::End) {
            return Ok(Edit::at(&place, Kind::FallThrough, code));
        }
        if edge.kind == EdgeKind::Assumed {
            let reason = "nothing tells whether this instruction leaves its block, or where to";
            return Err(self.unsuitable(place.span, reason));
        }
        let index = match place.instruction.and_then(|view| view.branch_target()) {
            Some(BranchTarget::Table { index, .. }) => Some(index),
            _ => None,
        };
        let written = Footprint::of(&self.parser, &code)?.written;
        let mut changes_the_way = place.guard.is_some_and(|it| written.contains(&it.predicate));
        if let Some(index) = index {
            index.for_each_name(&mut |name| changes_the_way |= written.contains(name));
        }
        if changes_the_way {
            let reason =
                "the new code writes the register that decides where this instruction goes";
            return Err(self.unsuitable(place.span, reason));
        }
        if let (EdgeKind::Case(case), Some(index)) = (edge.kind, index) {
            let is_case = self.register_in(self.body_of(&last)?, ScalarType::Pred);
            let in_case = self.guarded(&place, &Guard::when(is_case.clone()), code)?;
            let text = format_args!("\nsetp.eq.u32 {is_case}, {index}, {case};\n{in_case}");
            code = self.parser.snippet(&text, true)?;
        }
        if let Some(guard) = place.guard {
            code = self.guarded(&place, guard, code)?;
        }
        Ok(Edit::at(&place, Kind::Taken, code))
    }

    /// Returns an edit at the end of the body, for a block that has no instruction.
    fn at_closing_brace(
        &self,
        graph: &ControlFlowGraph,
        kind: Kind,
        code: Snippet,
    ) -> Result<Edit<'a>, EditError> {
        let function = graph.function().function(&self.document.module);
        let function = function.ok_or(EditError::ForeignNode)?;
        let spot = Spot::Before(function.body.span.end() - 1);
        Ok(self.in_body(self.body_of(function)?, spot, kind, code))
    }
}
