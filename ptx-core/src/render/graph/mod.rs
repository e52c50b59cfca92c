//! Control-flow graphs as text, and as pictures for Graphviz.

mod dot;
mod listing;
mod text;

use std::borrow::Cow;
use std::fmt::{self, Display};

use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::source_map::SourceMap;
use crate::base::line_index::LineIndex;
use crate::instruction::set::InstructionSet;
use crate::tree::module::Module;
use listing::Listing;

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

    /// Returns the graphs as text that is safe to show on a terminal, with each block's live registers.
    pub fn text(&self, graphs: &[ControlFlowGraph]) -> impl Display {
        fmt::from_fn(|out| text::write(&mut self.listings(graphs), out))
    }

    /// Returns the graphs as one picture in the DOT language of Graphviz.
    pub fn dot(&self, graphs: &[ControlFlowGraph]) -> impl Display {
        fmt::from_fn(|out| dot::write(&mut self.listings(graphs), out))
    }

    fn listings<'l>(&'l self, graphs: &'l [ControlFlowGraph]) -> impl Iterator<Item = Listing<'l>> {
        graphs.iter().map(|graph| Listing::new(self.module, graph, &self.context))
    }
}

impl<I> fmt::Debug for GraphRenderer<'_, I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("GraphRenderer").finish_non_exhaustive()
    }
}
