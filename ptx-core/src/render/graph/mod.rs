//! Control-flow graphs as text, and as pictures for Graphviz.

pub(crate) mod dot;
mod listing;
mod summary;
mod text;

use std::borrow::Cow;
use std::fmt::{self, Display};

use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::source_map::SourceMap;
#[cfg(feature = "hazards")]
use crate::analysis::uniformity::{assumptions::Assumptions, level::Uniform};
use crate::base::line_index::LineIndex;
use crate::instruction::set::InstructionSet;
use crate::tree::module::Module;
use dot::Detail;
use listing::{Branch, Listing};

/// Shows the control-flow graphs of one module's functions.
///
/// Each block comes with its instructions, its loop, and the source lines that `.loc` gives.
///
/// ```
/// use ptx_core::render::GraphRenderer;
/// use ptx_core::{Module, UntypedInstruction};
///
/// let module: Module<UntypedInstruction> = ".version 8.0 .target sm_80 .entry k { }".parse()?;
/// let graphs = Vec::from_iter(module.resolve()?.iter().map(|function| function.graph()));
/// assert!(GraphRenderer::new(&module).dot(&graphs).to_string().starts_with("digraph"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GraphRenderer<'a, I> {
    module: &'a Module<I>,
    context: Context<'a>,
    #[cfg(feature = "hazards")]
    divergence: Option<Assumptions>,
}

/// The part of a renderer that is the same for every instruction set.
struct Context<'a> {
    sources: SourceMap,
    lines: Option<LineIndex<'a>>,
    readable_name: fn(&str) -> Cow<'_, str>,
}

impl<'a, I: InstructionSet> GraphRenderer<'a, I> {
    /// Returns a renderer for the graphs of `module`.
    pub fn new(module: &'a Module<I>) -> Self {
        let sources = module.source_map();
        Self {
            module,
            context: Context { sources, lines: None, readable_name: |name| name.into() },
            #[cfg(feature = "hazards")]
            divergence: None,
        }
    }

    /// Shows which lines of `text`, which the module was parsed from, each block stands on.
    #[must_use]
    pub fn with_text<T: AsRef<[u8]> + ?Sized>(mut self, text: &'a T) -> Self {
        self.context.lines = Some(LineIndex::new(text));
        self
    }

    /// Shows each function under the name that `readable_name` gives, such as its demangled one.
    #[must_use]
    pub fn with_names(mut self, readable_name: fn(&str) -> Cow<'_, str>) -> Self {
        self.context.readable_name = readable_name;
        self
    }

    /// Shows which threads agree at each branch, in the launches that meet `assumptions`.
    #[cfg(feature = "hazards")]
    #[must_use]
    pub fn with_divergence(mut self, assumptions: Assumptions) -> Self {
        self.divergence = Some(assumptions);
        self
    }

    /// Returns the graphs as text that is safe to show on a terminal, with each block's live registers.
    pub fn text(&self, graphs: &[ControlFlowGraph]) -> impl Display {
        fmt::from_fn(|out| text::write(graphs, &|graph| self.listing(graph), out))
    }

    /// Returns the graphs as one picture in the DOT language of Graphviz. Large functions are compact.
    pub fn dot(&self, graphs: &[ControlFlowGraph]) -> impl Display {
        self.dot_with(graphs, Detail::BySize)
    }

    /// Returns the [picture](Self::dot) with more or less of each block.
    pub fn dot_with(&self, graphs: &[ControlFlowGraph], detail: Detail) -> impl Display {
        fmt::from_fn(move |out| {
            dot::write(&mut graphs.iter().map(|it| self.listing(it)), detail, out)
        })
    }

    fn listing<'l>(&'l self, graph: &'l ControlFlowGraph) -> Listing<'l> {
        Listing::new(self.module, graph, &self.context, self.branches(graph))
    }

    #[cfg(not(feature = "hazards"))]
    fn branches(&self, _: &ControlFlowGraph) -> Vec<Option<Branch>> {
        Vec::new()
    }

    /// Returns who agrees at the branch that ends each block, or nothing if that was not asked for.
    #[cfg(feature = "hazards")]
    fn branches(&self, graph: &ControlFlowGraph) -> Vec<Option<Branch>> {
        let uniformity = self.divergence.and_then(|it| graph.uniformity_with(self.module, it));
        let Some(uniformity) = uniformity else { return Vec::new() };
        let branch = |block| match uniformity.branch(block)? {
            Uniform::Unknown => Some(Branch::Divergent),
            level => Some(Branch::Uniform(level as u8, level.as_str())),
        };
        graph.blocks().map(branch).collect()
    }
}

impl<I> fmt::Debug for GraphRenderer<'_, I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("GraphRenderer").finish_non_exhaustive()
    }
}
