//! `ptx-tool cfg`

use std::io::Write;
use std::path::PathBuf;

use crate::analysis::{
    Assumptions, BlockId, BlockShape, CallGraph, ControlFlowGraph, Edge, EdgeKind, Loops, Uniform,
    Uniformity,
};
use crate::render::{Detail, GraphRenderer};
use crate::source::binary::demangle;
use crate::symbols::{ResolveError, ResolvedFunction};
use crate::tree::Dim3;
use crate::{Name, parallel};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::cli::names::{self, Wanted};
use crate::cli::output::{Failure, Problem, distinct, write_result};
use crate::cli::run::shape;
use crate::cli::select::Selection;

/// Show each function's basic blocks, edges, loops and live registers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool cfg kernel.ptx
  ptx-tool cfg --divergence --block 256 kernel.ptx
  ptx-tool cfg --dot --function saxpy kernel.ptx | dot -Tsvg > saxpy.svg")]
pub struct Cfg {
    /// Write JSON
    #[arg(long, conflicts_with = "dot")]
    json: bool,

    /// Write a picture in the DOT language of Graphviz
    #[arg(long)]
    dot: bool,

    /// Draw every instruction, even of a large function
    #[arg(long, requires = "dot", conflicts_with = "compact")]
    full: bool,

    /// Draw only a summary of each block, as for a function of over 100 instructions
    #[arg(long, requires = "dot")]
    compact: bool,

    /// Show which branches may split a warp, and which threads agree at the others
    #[arg(long)]
    divergence: bool,

    /// Assume that blocks have this shape, unless `.reqntid` gives it
    #[arg(long, value_name = "X[,Y[,Z]]", requires = "divergence", value_parser = shape::<1>)]
    block: Option<Dim3>,

    /// Assume that plain loads of one address give each thread the same value
    #[arg(long, requires = "divergence")]
    uniform_loads: bool,

    /// Show only this kernel or function: as the PTX spells it, demangled, or a part of either
    #[arg(long, value_name = "NAME")]
    function: Option<String>,

    #[command(flatten)]
    select: Selection,

    /// The file to read, or `-` for standard input
    file: PathBuf,
}

impl Cfg {
    pub fn run(self) -> Result<(), Failure> {
        let input = match &self.function {
            Some(query) => self.select.one_defining(&self.file, Wanted::Function, query)?,
            None => self.select.one(&self.file)?,
        };
        let module = input.parse()?;
        let refuse = |error: ResolveError| Problem::invalid(&input.name, &error.to_string()).tell();
        let functions = match &self.function {
            Some(query) => {
                let name =
                    names::pick(&input, Wanted::Function, query, Wanted::Function.names(&module))?;
                module.resolve_function(name).map(Vec::from_iter)
            }
            None => module.resolve(),
        };
        let functions = functions.map_err(refuse)?;
        let graphs =
            parallel::map(&functions, |it| it.statement_ids().len(), ResolvedFunction::graph);
        let shape = self.block.map_or(BlockShape::Any, BlockShape::Exactly);
        let assumptions =
            Assumptions::default().with_block(shape).with_uniform_loads(self.uniform_loads);
        let divergence = self.divergence.then_some(assumptions);
        if self.json {
            let calls = module.call_graph().map_err(refuse)?;
            return write_result(|out| {
                write!(out, r#"{{"functions":["#)?;
                for (index, graph) in graphs.iter().enumerate() {
                    write!(out, "{}", if index > 0 { "," } else { "" })?;
                    let uniformity = divergence.and_then(|it| graph.uniformity_with(&module, it));
                    serde_json::to_writer(&mut *out, &function_json(graph, &calls, uniformity))?;
                }
                writeln!(out, "]}}")
            });
        }
        let mut renderer = GraphRenderer::new(&module).with_text(&input.bytes).with_names(demangle);
        if let Some(assumptions) = divergence {
            renderer = renderer.with_divergence(assumptions);
        }
        let detail = match (self.full, self.compact) {
            (true, _) => Detail::Full,
            (_, true) => Detail::Compact,
            _ => Detail::BySize,
        };
        write_result(|out| match self.dot {
            true => write!(out, "{}", renderer.dot_with(&graphs, detail)),
            false => write!(out, "{}", renderer.text(&graphs)),
        })
    }
}

#[derive(Serialize)]
struct FunctionJson<'a> {
    name: &'a Name,
    kernel: bool,
    callees: Vec<&'a Name>,
    assumed_instructions: usize,
    loops: Value,
    blocks: BlocksJson<'a>,
}

/// The blocks are written as they are made, since their live registers together can be many.
struct BlocksJson<'a> {
    graph: &'a ControlFlowGraph,
    loops: Loops,
    uniformity: Option<Uniformity>,
}

fn function_json<'a>(
    graph: &'a ControlFlowGraph,
    calls: &'a CallGraph,
    uniformity: Option<Uniformity>,
) -> FunctionJson<'a> {
    let (function, loops) = (graph.function(), graph.loops());
    let described = loops.iter().map(|each| {
        json!({
            "header": each.header().index(),
            "latches": Value::from_iter(each.latches().iter().map(|latch| latch.index())),
            "parent": each.parent().map(|outer| outer.index()),
            "depth": each.depth(),
            "reducible": each.is_reducible(),
        })
    });
    FunctionJson {
        name: function.name(),
        kernel: function.is_kernel(),
        callees: calls.callees(function.name().as_str()),
        assumed_instructions: function.assumed_instructions().count(),
        loops: described.collect(),
        blocks: BlocksJson { graph, loops, uniformity },
    }
}

impl Serialize for BlocksJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (graph, function) = (self.graph, self.graph.function());
        let (liveness, dominators, post_dominators) =
            (graph.liveness(), graph.dominators(), graph.post_dominators());
        serializer.collect_seq(graph.blocks().filter_map(|block| {
            let (span, edges) = (graph.span(block)?, graph.successors(block));
            let live_in = liveness.live_in(block).iter().map(|it| function.register_name(it));
            let labels = graph.labels(block).filter_map(|label| function.label_name(label));
            let mut object = json!({
                "start": span.start(),
                "end": span.end(),
                "successors": distinct(edges.iter().filter_map(|edge| position(graph, edge.to))),
                "live_in": distinct(live_in),
                "labels": Vec::from_iter(labels),
                "edges": Value::from_iter(edges.iter().map(|edge| edge_json(graph, edge))),
                "reachable": graph.is_reachable(block),
                "dominator": position(graph, dominators.immediate(block)),
                "post_dominator": position(graph, post_dominators.immediate(block)),
                "loop": self.loops.innermost(block).map(|around| around.index()),
            });
            if let Some(uniformity) = &self.uniformity {
                object["branch"] = uniformity.branch(block).map(Uniform::as_str).into();
            }
            Some(object)
        }))
    }
}

fn edge_json(graph: &ControlFlowGraph, edge: &Edge) -> Value {
    let mut object = json!({ "to": position(graph, edge.to), "kind": edge.kind.as_str() });
    if let EdgeKind::Case(case) = edge.kind {
        object["case"] = case.into();
    }
    if let Some((predicate, condition)) = graph.guard_of(edge).zip(edge.condition) {
        (object["predicate"], object["value"]) =
            (predicate.as_str().into(), condition.value.into());
    }
    object
}

/// Returns a block's position in the JSON. That leaves out a block with no instruction, which is last.
fn position(graph: &ControlFlowGraph, block: Option<BlockId>) -> Option<usize> {
    block.filter(|&block| graph.span(block).is_some()).map(BlockId::index)
}
