//! What the text and the picture of a graph both say.

use std::fmt::{self, Display, Write};
use std::ops::Range;

use ptx_grammar::collect::CollectVec;

use super::{Context, summary};
use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::graph::edge::{BlockId, Edge, EdgeKind};
use crate::analysis::loops::{Loop, Loops};
use crate::base::suggest::printable;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::parts::InstructionView;
use crate::lex::traits::Print;
use crate::symbols::resolved::ids::StatementId;
use crate::tree::module::Module;
use crate::tree::statement::Statement;

/// One function, ready to be shown. No string that it returns has a control character.
pub(super) struct Listing<'a> {
    pub graph: &'a ControlFlowGraph,
    pub loops: Loops,
    context: &'a Context<'a>,
    /// Each statement that is an instruction, by the statement's index.
    instructions: Vec<Option<(&'a (dyn Print + Sync), InstructionView<'a>)>>,
    /// For each block, or empty if divergence is not shown.
    branches: Vec<Option<Branch>>,
}

/// Which threads go the same way at a branch. A smaller group sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "hazards"), expect(dead_code))]
pub(super) enum Branch {
    /// The lanes of a warp may part.
    Divergent,
    /// All threads of a group agree. The fields are the rank of the group and its name.
    Uniform(u8, &'static str),
}

impl Display for Branch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Divergent => formatter.write_str("may diverge"),
            Self::Uniform(_, group) => write!(formatter, "uniform in the {group}"),
        }
    }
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
        branches: Vec<Option<Branch>>,
    ) -> Self {
        let instructions =
            graph.function().statements(module).map(|(_, statement)| match statement {
                Statement::Instruction(it) => {
                    Some((it as &(dyn Print + Sync), it.instruction.view()))
                }
                _ => None,
            });
        Self {
            graph,
            loops: graph.loops(),
            context,
            instructions: instructions.collect_vec(),
            branches,
        }
    }

    /// Returns the number of instructions.
    pub fn size(&self) -> usize {
        self.instructions.iter().filter(|it| it.is_some()).count()
    }

    pub fn branch(&self, block: BlockId) -> Option<Branch> {
        *self.branches.get(block.index())?
    }

    /// Returns the rows that stand for the instructions of some blocks in a compact picture.
    pub fn summary(&self, blocks: &Range<u32>) -> Vec<Line> {
        let (mut lines, mut views) = (Vec::new(), Vec::new());
        for block in blocks.clone() {
            for id in self.graph.instructions(BlockId(block)) {
                if lines.is_empty() {
                    lines.extend(self.source_of(id).map(Line::Source));
                }
                if let Some(Some((_, view))) = self.instructions.get(id.index()) {
                    views.push(*view);
                }
            }
        }
        for row in summary::notable(&views) {
            lines.push(Line::Instruction(printable(&row)));
        }
        lines
    }

    /// Returns the file, without its folders, and the line that an instruction was compiled from.
    fn source_of(&self, id: StatementId) -> Option<String> {
        let place = self.context.sources.lines(id).next()?;
        let name = place.file.rsplit(['/', '\\']).next().unwrap_or_default();
        Some(printable(&format!("{name}:{}", place.line)))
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
        let mut heading = String::with_capacity(64);
        let _ = write!(heading, "{block}");
        let names =
            self.graph.labels(block).filter_map(|label| self.graph.function().label_name(label));
        let names = names.map(|name| name.as_str()).collect_vec();
        if !names.is_empty() {
            heading.extend([" (", &names.join(", "), ")"]);
        }
        self.with_place(heading, block, block)
    }

    /// Returns the heading of a node in a compact picture, such as `bb2-bb9 (4 skips), lines 14-50`.
    pub fn short_heading(&self, blocks: &Range<u32>) -> String {
        let (first, last) = (BlockId(blocks.start), BlockId(blocks.end - 1));
        let heading = match blocks.len() / 2 {
            0 => first.to_string(),
            skips => format!("{first}-{last} ({skips} skips)"),
        };
        self.with_place(heading, first, last)
    }

    /// Appends the lines that the blocks stand on, and whether they are unreachable.
    fn with_place(&self, mut heading: String, first: BlockId, last: BlockId) -> String {
        if let Some(lines) = &self.context.lines
            && let Some((start, end)) = self.graph.span(first).zip(self.graph.span(last))
        {
            let _ = match [start.start(), end.end()].map(|at| lines.line_and_column(at).0) {
                [first, last] if first == last => write!(heading, ", line {first}"),
                [first, last] => write!(heading, ", lines {first}-{last}"),
            };
        }
        if !self.graph.is_reachable(first) {
            heading += ", unreachable";
        }
        heading
    }

    /// Returns a block's instructions, with a line for the source wherever that changes.
    pub fn lines(&self, block: BlockId) -> Vec<Line> {
        let mut lines = Vec::new();
        for (source, instruction) in self.instructions(block) {
            lines.extend(source.map(Line::Source));
            lines.push(Line::Instruction(instruction.printed()));
        }
        lines
    }

    /// Returns a block's instructions, each with its source if that differs from the last one's.
    pub fn instructions(
        &self,
        block: BlockId,
    ) -> impl Iterator<Item = (Option<String>, &dyn Print)> {
        let mut shown = None;
        self.graph.instructions(block).filter_map(move |id| {
            let (instruction, _) = (*self.instructions.get(id.index())?)?;
            let place = self.context.sources.lines(id).next().map(|it| (it.file, it.line));
            let source = (place != shown).then(|| self.source_of(id)).flatten();
            shown = place;
            Some((source, instruction as &dyn Print))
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
