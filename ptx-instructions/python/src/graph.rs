//! The control-flow graph of a function, with its dominators, loops and liveness.

use std::hash::{Hash, Hasher};
use std::slice;
use std::sync::{Arc, OnceLock};

use ptx_instructions::Spanned;
use ptx_instructions::analysis::{
    self, BlockId, ControlDependence, ControlFlowGraph, Dominators, Liveness, Loops, RegisterSet,
};
use ptx_instructions::render::Detail;
use ptx_instructions::symbols::StatementId;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyFrozenSet;

use crate::def_use::DefUse;
use crate::function::Function;
use crate::instruction::{Instruction, Instructions};
use crate::points_to::PointsTo;
use crate::sequence::Items;
use crate::uniformity::Uniformity;

/// A function's graph, and the analyses that have been asked for. Its tree keeps them.
pub struct Results {
    graph: ControlFlowGraph,
    /// The id of each of the function's instructions.
    ids: Vec<StatementId>,
    blocks: Vec<BlockId>,
    /// The successors and the predecessors of each block.
    neighbours: OnceLock<Vec<[Vec<BlockId>; 2]>>,
    dominators: OnceLock<[Dominators; 2]>,
    dependence: OnceLock<ControlDependence>,
    loops: OnceLock<Loops>,
    liveness: OnceLock<Liveness>,
    /// The registers that are live before each instruction.
    live_before: OnceLock<Vec<RegisterSet>>,
    def_use: OnceLock<analysis::DefUse>,
    pointers: OnceLock<Option<analysis::Pointers>>,
}

/// A function with its results.
#[derive(Clone)]
pub struct Analyses {
    pub function: Function,
    pub graph: ControlFlowGraph,
    results: Arc<Results>,
}

impl PartialEq for Analyses {
    fn eq(&self, other: &Self) -> bool {
        self.function == other.function
    }
}

impl Hash for Analyses {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.function.hash(state);
    }
}

/// Returns what `cell` holds. Filling it lets other threads run.
pub fn cached<'c, T: Send + Sync>(
    py: Python<'_>,
    cell: &'c OnceLock<T>,
    fill: impl FnOnce() -> T + Send,
) -> &'c T {
    cell.get().unwrap_or_else(|| py.detach(|| cell.get_or_init(fill)))
}

impl Analyses {
    fn dominators(&self, py: Python<'_>) -> &[Dominators; 2] {
        cached(py, &self.results.dominators, || {
            [self.graph.dominators(), self.graph.post_dominators()]
        })
    }

    fn dependence(&self, py: Python<'_>) -> &ControlDependence {
        cached(py, &self.results.dependence, || self.graph.control_dependence())
    }

    fn loops(&self, py: Python<'_>) -> &Loops {
        cached(py, &self.results.loops, || self.graph.loops())
    }

    fn liveness(&self, py: Python<'_>) -> &Liveness {
        cached(py, &self.results.liveness, || self.graph.liveness())
    }

    fn names<'py>(
        &self,
        py: Python<'py>,
        registers: &RegisterSet,
    ) -> PyResult<Bound<'py, PyFrozenSet>> {
        self.function.tree.live_sets.names(
            py,
            self.function.index,
            self.graph.function(),
            registers,
        )
    }

    fn live_before(&self, py: Python<'_>) -> &[RegisterSet] {
        let liveness = self.liveness(py);
        cached(py, &self.results.live_before, || {
            let mut sets = Vec::with_capacity(self.results.ids.len());
            for block in self.graph.blocks() {
                let start = sets.len();
                sets.extend(liveness.live_before_each(block).map(|(_, live)| live));
                sets[start..].reverse();
            }
            sets
        })
        .as_slice()
    }

    pub fn def_use(&self, py: Python<'_>) -> &analysis::DefUse {
        cached(py, &self.results.def_use, || self.graph.def_use())
    }

    pub fn instruction(&self, id: StatementId) -> Instruction {
        let index = self.results.ids.partition_point(|&other| other < id);
        Instruction { function: self.function.clone(), index }
    }

    pub fn id_of(&self, instruction: &Instruction) -> PyResult<StatementId> {
        let id = self
            .results
            .ids
            .get(instruction.index)
            .filter(|_| instruction.function == self.function);
        id.copied().ok_or_else(|| PyValueError::new_err("the instruction is not in this function"))
    }

    fn block(&self, id: BlockId) -> Block {
        Block { analyses: self.clone(), id }
    }

    fn edge(&self, edge: &analysis::Edge) -> Edge {
        Edge { analyses: self.clone(), edge: *edge }
    }

    /// Returns the blocks that `ids` lists, as a sequence whose elements cost constant time.
    fn blocks(&self, ids: impl Fn(&Self) -> &[BlockId] + Send + Sync + 'static) -> Items {
        let this = self.clone();
        Items::new(ids(self).len(), move |position| this.block(ids(&this)[position]))
    }

    fn neighbours(&self, block: BlockId) -> &[Vec<BlockId>; 2] {
        let of = |block| {
            let successors = self.graph.successors(block).iter().filter_map(|edge| edge.to);
            [successors.collect(), self.graph.predecessors(block).map(|edge| edge.from).collect()]
        };
        &self.results.neighbours.get_or_init(|| self.graph.blocks().map(of).collect())
            [block.index()]
    }

    fn nth_loop(&self, index: usize) -> analysis::Loop<'_> {
        let found = self.results.loops.get().and_then(|loops| loops.get(index));
        found.expect("only `Graph::loops` makes a `Loop`, from those that it found")
    }
}

/// The basic blocks of a function. `str()` lists them, and a notebook draws them with Graphviz.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
#[derive(PartialEq, Hash)]
pub struct Graph(Analyses);

impl Graph {
    pub fn new(py: Python<'_>, function: Function) -> PyResult<Self> {
        let (tree, index) = (&function.tree, function.index);
        let resolved = tree.resolved(py, index)?;
        let results = Arc::clone(cached(py, tree.analyses(index), || {
            let ids = resolved.instructions(tree.module()).map(|(id, _)| id).collect();
            let graph = resolved.graph();
            let blocks = graph.blocks().collect();
            let (neighbours, dominators, dependence, loops, def_use) = Default::default();
            let (liveness, live_before, pointers) = Default::default();
            Arc::new(Results {
                graph,
                ids,
                blocks,
                neighbours,
                dominators,
                dependence,
                loops,
                liveness,
                live_before,
                def_use,
                pointers,
            })
        }));
        Ok(Self(Analyses { function, graph: results.graph.clone(), results }))
    }
}

#[pymethods]
impl Graph {
    /// The function that it was built from.
    #[getter]
    fn function(&self) -> Function {
        self.0.function.clone()
    }

    /// The blocks in the order written. The first is the entry.
    #[getter]
    fn blocks(&self) -> Items {
        self.0.blocks(|analyses| &analyses.results.blocks)
    }

    /// The loops, each before those inside it.
    #[getter]
    fn loops(&self, py: Python<'_>) -> Items {
        let analyses = self.0.clone();
        Items::new(self.0.loops(py).iter().len(), move |index| Loop {
            analyses: analyses.clone(),
            index,
        })
    }

    /// The most virtual registers that are live at once.
    #[getter]
    fn peak_live_registers(&self, py: Python<'_>) -> usize {
        let liveness = self.0.liveness(py);
        py.detach(|| liveness.peak())
    }

    /// Return the block that holds `instruction`.
    fn block_of(&self, instruction: &Instruction) -> PyResult<Option<Block>> {
        Ok(self.0.graph.block_of(self.0.id_of(instruction)?).map(|id| self.0.block(id)))
    }

    /// Return the registers whose values may be read after control reaches `instruction`.
    fn live_before<'py>(
        &self,
        py: Python<'py>,
        instruction: &Instruction,
    ) -> PyResult<Bound<'py, PyFrozenSet>> {
        self.0.id_of(instruction)?;
        self.0.names(py, &self.0.live_before(py)[instruction.index])
    }

    /// Return the registers whose values may be read after `instruction` has run.
    fn live_after<'py>(
        &self,
        py: Python<'py>,
        instruction: &Instruction,
    ) -> PyResult<Bound<'py, PyFrozenSet>> {
        self.0.names(py, &self.0.liveness(py).live_after(self.0.id_of(instruction)?))
    }

    /// Return the links between the writes and the reads of each register.
    fn def_use(&self) -> DefUse {
        DefUse(self.0.clone())
    }

    /// Return which threads agree on each value and branch.
    ///
    /// `block` promises the shape of a block: a number or a tuple, `"flat"` for one dimension, or
    /// `"whole_warps"` for a width that is a multiple of 32. `uniform_loads` promises that plain
    /// loads of one address give each thread the same value.
    #[pyo3(signature = (*, block = None, uniform_loads = false))]
    fn uniformity(
        &self,
        py: Python<'_>,
        block: Option<&Bound<'_, PyAny>>,
        uniform_loads: bool,
    ) -> PyResult<Uniformity> {
        Uniformity::new(py, self.0.clone(), block, uniform_loads)
    }

    /// Return what each generic or state-space address of `instruction` points to.
    fn points_to(&self, py: Python<'_>, instruction: &Instruction) -> PyResult<Vec<PointsTo>> {
        let (Analyses { function, graph, results }, id) = (&self.0, self.0.id_of(instruction)?);
        let pointers = cached(py, &results.pointers, || graph.pointers(function.tree.module()));
        Ok(pointers.iter().flat_map(|all| all.of(id)).cloned().map(PointsTo).collect())
    }

    /// Return the picture, in the DOT language of Graphviz.
    ///
    /// A `compact` one only summarises each block, which is the default for over 100 instructions.
    #[pyo3(signature = (*, compact = None))]
    fn to_dot(&self, py: Python<'_>, compact: Option<bool>) -> String {
        let graphs = slice::from_ref(&self.0.graph);
        let detail = match compact {
            None => Detail::BySize,
            Some(true) => Detail::Compact,
            Some(false) => Detail::Full,
        };
        py.detach(|| {
            self.0.function.tree.rendered(|renderer| renderer.dot_with(graphs, detail).to_string())
        })
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("ptx_instructions._graphviz")?.call_method1("to_svg", (self.to_dot(py, None),))
    }

    fn __str__(&self, py: Python<'_>) -> String {
        let graphs = slice::from_ref(&self.0.graph);
        py.detach(|| self.0.function.tree.rendered(|renderer| renderer.text(graphs).to_string()))
    }

    fn __repr__(&self) -> String {
        format!(
            "<Graph of {}, blocks: {}>",
            self.0.function.__repr__(),
            self.0.graph.blocks().len()
        )
    }
}

/// A basic block.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
#[derive(Clone, PartialEq, Hash)]
pub struct Block {
    pub analyses: Analyses,
    pub id: BlockId,
}

#[pymethods]
impl Block {
    /// Its place among the graph's blocks.
    #[getter]
    fn index(&self) -> usize {
        self.id.index()
    }

    /// The labels at its start.
    #[getter]
    fn labels(&self) -> Vec<&str> {
        let (graph, function) = (&self.analyses.graph, self.analyses.graph.function());
        graph
            .labels(self.id)
            .filter_map(|label| Some(function.label_name(label)?.as_str()))
            .collect()
    }

    /// Its instructions.
    #[getter]
    fn instructions(&self) -> Instructions {
        let Analyses { function, graph, results } = &self.analyses;
        let before = |offset| results.ids.partition_point(|id| id.span().start() < offset);
        let range = graph.span(self.id).map(|span| before(span.start())..before(span.end()));
        Instructions::new(function.clone(), range.unwrap_or_default())
    }

    /// The edges that leave it, also those out of the function.
    #[getter]
    fn edges(&self) -> Items {
        let (analyses, id) = (self.analyses.clone(), self.id);
        let count = analyses.graph.successors(id).len();
        Items::new(count, move |position| analyses.edge(&analyses.graph.successors(id)[position]))
    }

    /// The block at the end of each edge that stays in the function.
    #[getter]
    fn successors(&self) -> Items {
        let id = self.id;
        self.analyses.blocks(move |analyses| &analyses.neighbours(id)[0])
    }

    /// The block at the start of each edge that leads here.
    #[getter]
    fn predecessors(&self) -> Items {
        let id = self.id;
        self.analyses.blocks(move |analyses| &analyses.neighbours(id)[1])
    }

    /// Whether some path from the entry leads here.
    #[getter]
    fn is_reachable(&self) -> bool {
        self.analyses.graph.is_reachable(self.id)
    }

    /// The nearest block that every path from the entry passes before this one.
    #[getter]
    fn dominator(&self, py: Python<'_>) -> Option<Self> {
        self.analyses.dominators(py)[0].immediate(self.id).map(|id| self.analyses.block(id))
    }

    /// The nearest block that every path out of the function passes after this one.
    #[getter]
    fn post_dominator(&self, py: Python<'_>) -> Option<Self> {
        self.analyses.dominators(py)[1].immediate(self.id).map(|id| self.analyses.block(id))
    }

    /// The edges that directly decide whether control comes here. With none, it always does.
    #[getter]
    fn controlling_edges(&self, py: Python<'_>) -> Vec<Edge> {
        let edges = self.analyses.dependence(py).controlling(self.id);
        edges.iter().map(|edge| self.analyses.edge(edge)).collect()
    }

    /// The number of loops around it.
    #[getter]
    fn loop_depth(&self, py: Python<'_>) -> usize {
        self.analyses.loops(py).depth(self.id)
    }

    /// The registers that are live at its start.
    #[getter]
    fn live_in<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        self.analyses.names(py, &self.analyses.liveness(py).live_in(self.id))
    }

    /// The registers that are live at its end.
    #[getter]
    fn live_out<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        self.analyses.names(py, &self.analyses.liveness(py).live_out(self.id))
    }

    fn __repr__(&self) -> String {
        format!("<Block {} of {}>", self.id, self.analyses.function.__repr__())
    }
}

/// One way in which control can leave a block.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
#[derive(PartialEq, Hash)]
pub struct Edge {
    pub analyses: Analyses,
    pub edge: analysis::Edge,
}

#[pymethods]
impl Edge {
    /// The block that it leaves.
    #[getter]
    fn source(&self) -> Block {
        self.analyses.block(self.edge.from)
    }

    /// The block that it enters, or `None` if it leaves the function.
    #[getter]
    fn target(&self) -> Option<Block> {
        self.edge.to.map(|id| self.analyses.block(id))
    }

    /// How control takes it, such as `"branch"`, `"fall-through"` or `"return"`.
    #[getter]
    fn kind(&self) -> &'static str {
        self.edge.kind.as_str()
    }

    /// The predicate and the value that it has on this edge, if a guard decides.
    #[getter]
    fn condition(&self) -> Option<(&str, bool)> {
        Some((self.analyses.graph.guard_of(&self.edge)?.as_str(), self.edge.condition?.value))
    }

    /// The blocks that control must come to once it takes this edge, and could avoid by another.
    #[getter]
    fn controlled_blocks(&self, py: Python<'_>) -> Vec<Block> {
        let blocks = self.analyses.dependence(py).controlled(&self.edge);
        blocks.map(|block| self.analyses.block(block)).collect()
    }

    fn __repr__(&self) -> String {
        let target = self.edge.to.map_or("out".to_owned(), |block| block.to_string());
        format!("<Edge {} -> {target}: {}>", self.edge.from, self.kind())
    }
}

/// A loop, with the loops inside it.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
#[derive(PartialEq, Hash)]
pub struct Loop {
    analyses: Analyses,
    index: usize,
}

#[pymethods]
impl Loop {
    /// The block through which control enters.
    #[getter]
    fn header(&self) -> Block {
        self.analyses.block(self.analyses.nth_loop(self.index).header())
    }

    /// Its blocks, those of inner loops included.
    #[getter]
    fn blocks(&self) -> Items {
        let index = self.index;
        self.analyses.blocks(move |analyses| analyses.nth_loop(index).blocks())
    }

    /// 1 for an outermost loop, and one more for each around it.
    #[getter]
    fn depth(&self) -> usize {
        self.analyses.nth_loop(self.index).depth()
    }

    /// Whether the header is its only entry.
    #[getter]
    fn is_reducible(&self) -> bool {
        self.analyses.nth_loop(self.index).is_reducible()
    }

    fn __repr__(&self) -> String {
        let found = self.analyses.nth_loop(self.index);
        let (header, depth, blocks) = (found.header(), found.depth(), found.blocks().len());
        format!("<Loop at {header}, depth: {depth}, blocks: {blocks}>")
    }
}
