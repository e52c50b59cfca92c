//! What the text and the picture of a graph both say.

use std::fmt::Display;

use super::Context;
use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::graph::edge::{BlockId, Edge, EdgeKind};
use crate::analysis::loops::{Loop, Loops};
use crate::base::suggest::printable;
use crate::instruction::set::InstructionSet;
use crate::tree::module::Module;
use crate::tree::statement::Statement;

/// One function, ready to be shown. No string that it returns has a control character.
pub(super) struct Listing<'a> {
    pub graph: &'a ControlFlowGraph,
    pub loops: Loops,
    context: &'a Context<'a>,
    /// Each statement that is an instruction, by the statement's index.
    instructions: Vec<Option<&'a dyn Display>>,
}

/// One line of a block.
pub(super) enum Line {
    /// The file and line that the next instructions were compiled from.
    Source(String),
    Instruction(String),
}

impl<'a> Listing<'a> {
    pub fn new<I: InstructionSet>(
        module: &'a Module<I>,
        graph: &'a ControlFlowGraph,
        context: &'a Context<'a>,
    ) -> Self {
        let instructions =
            graph.function().statements(module).map(|(_, statement)| match statement {
                Statement::Instruction(instruction) => Some(instruction as &dyn Display),
                _ => None,
            });
        Self { graph, loops: graph.loops(), context, instructions: instructions.collect() }
    }

    /// Returns the function's heading, such as `kernel saxpy`.
    pub fn title(&self) -> String {
        let function = self.graph.function();
        let kind = if function.is_kernel() { "kernel" } else { "function" };
        printable(&format!("{kind} {}", (self.context.readable_name)(function.name().as_str())))
    }

    /// Returns a sentence that says what the graph assumes, if it assumes anything.
    pub fn assumptions(&self) -> Option<String> {
        let count = self.graph.function().assumed_instructions().count();
        let instructions = if count == 1 { "instruction" } else { "instructions" };
        (count > 0).then(|| {
            format!("assumes the worst of {count} {instructions} with unknown effects or targets")
        })
    }

    /// Returns a block's heading, such as `bb2 (again), lines 14-19`.
    pub fn heading(&self, block: BlockId) -> String {
        let mut heading = block.to_string();
        let names =
            self.graph.labels(block).filter_map(|label| self.graph.function().label_name(label));
        let names = Vec::from_iter(names.map(|name| name.as_str()));
        if !names.is_empty() {
            heading += &format!(" ({})", names.join(", "));
        }
        if let Some((lines, span)) = self.context.lines.as_ref().zip(self.graph.span(block)) {
            heading +=
                &match [span.start(), span.end()].map(|offset| lines.line_and_column(offset).0) {
                    [first, last] if first == last => format!(", line {first}"),
                    [first, last] => format!(", lines {first}-{last}"),
                };
        }
        if !self.graph.is_reachable(block) {
            heading += ", unreachable";
        }
        heading
    }

    /// Returns a block's instructions, with a line for the source wherever that changes.
    pub fn lines(&self, block: BlockId) -> impl Iterator<Item = Line> {
        let mut shown = None;
        let instructions = self.graph.instructions(block);
        let instructions =
            instructions.filter_map(|id| Some((id, (*self.instructions.get(id.index())?)?)));
        instructions.flat_map(move |(id, instruction)| {
            let place = self.context.sources.lines(id).next().map(|it| (it.file, it.line));
            let source = place.as_ref().filter(|_| place != shown).map(|(path, line)| {
                let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
                printable(&format!("{name}:{line}"))
            });
            shown = place;
            source
                .map(Line::Source)
                .into_iter()
                .chain([Line::Instruction(printable(&instruction.to_string()))])
        })
    }

    /// Returns when control takes an edge, such as `if !%p1` or `case 2`, or nothing for always.
    pub fn condition(&self, edge: &Edge) -> String {
        let mut words = Vec::new();
        match edge.kind {
            EdgeKind::Case(case) => words.push(format!("case {case}")),
            EdgeKind::Assumed => words.push("perhaps".to_owned()),
            _ => {}
        }
        if let Some((condition, guard)) = edge.condition.zip(self.graph.guard_of(edge)) {
            words.push(format!("if {}{guard}", if condition.value { "" } else { "!" }));
        }
        words.join(" ")
    }

    /// Returns whether an edge goes back to the header of a loop that it is in.
    pub fn closes_loop(&self, edge: &Edge) -> bool {
        let entered =
            edge.to.and_then(|to| self.loops.innermost(to).filter(|it| it.header() == to));
        entered.is_some_and(|entered| entered.contains(edge.from))
    }
}

/// Returns a loop's name, such as `loop 1` or `irreducible loop 2`.
pub(super) fn loop_name(named: Loop<'_>) -> String {
    format!("{}loop {}", if named.is_reducible() { "" } else { "irreducible " }, named.index())
}

/// Returns the word for where an edge that leaves the function goes.
pub(super) fn way_out(edge: &Edge) -> &'static str {
    if edge.kind == EdgeKind::Assumed { EdgeKind::Return.as_str() } else { edge.kind.as_str() }
}
