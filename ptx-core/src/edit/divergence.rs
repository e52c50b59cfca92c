//! Finding the warp-wide instructions that the lanes of a warp may reach apart.
//!
//! From `sm_70` on, lanes that wait in different `shfl.sync`s or barriers still meet. Before it,
//! they must execute one instruction together. The analysis errs on the safe side: a register that
//! may differ between lanes anywhere counts as differing everywhere. That is coarser than
//! `Uniformity`, which the feature `edit` does not compile.

use ptx_grammar::collect::{CollectVec, PushEach};

use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::graph::edge::{BlockId, Edge};
use crate::analysis::index::entity::CallKind;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::control::{Convergence, Flow};
use crate::instruction::view::parts::InstructionView;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::{RegisterId, StatementId};
use crate::symbols::symbol::SymbolKind;
use crate::tree::module::Module;
use crate::vocabulary::memory::MemorySpace;

/// The special registers that all lanes of a warp read alike.
const UNIFORM_REGISTERS: [&str; 6] =
    ["%ntid", "%ctaid", "%nctaid", "%gridid", "%total_smem_size", "%dynamic_smem_size"];

/// Whether lanes wait for each other in the instruction, and need not all be in the same one.
fn is_collective(view: InstructionView<'_>) -> bool {
    matches!(view.convergence(), Convergence::Mask | Convergence::Cta) && !view.is_aligned()
}

/// What the analysis knows of one statement beforehand.
#[derive(Clone, Copy, Default)]
struct Step {
    /// Whether it is a collective, or a call that may lead to one.
    waits: bool,
    /// Whether it may act differently in each lane, even if its registers are the same in all.
    varies: bool,
    /// Whether it promises, with `.uni`, that the lanes go the same way.
    is_uniform: bool,
    /// Whether it calls through a pointer, which each lane has for itself.
    is_indirect: bool,
}

/// Reports each collective, or call that may lead to one, that the lanes of a warp may reach apart.
pub(super) fn divergent_collectives<I: InstructionSet>(module: &Module<I>) -> Vec<Diagnostic> {
    let error = |span, message: &str| Diagnostic::error(Code::NeedsTarget, span, message);
    let (Ok(functions), Ok(index)) = (module.resolve(), module.index()) else {
        return vec![error(module.header.span, "the module is too large to follow its branches")];
    };
    let entity = |function: &ResolvedFunction| index.function(function.name().as_str());
    let mut waits = vec![false; index.iter().len()];
    for (function, id) in functions.iter().filter_map(|it| Some((it, entity(it)?))) {
        let mut views = function.instructions(module).map(|(_, it)| it.instruction.view());
        waits[id as usize] |= views.any(is_collective);
    }
    index.propagate(&mut waits, |waits, callee| *waits |= callee);
    let pointers_wait =
        index.iter().any(|(id, it)| it.first_address.is_some() && waits[id as usize]);

    let mut errors = Vec::new();
    for function in &functions {
        let Some(caller) = entity(function).filter(|&id| waits[id as usize]) else { continue };
        let mut steps = vec![Step::default(); function.statement_ids().len()];
        for (id, statement) in function.instructions(module) {
            let (step, view) = (&mut steps[id.index()], statement.instruction.view());
            step.waits = is_collective(view);
            step.varies = varies_alone(module, function, id, view);
            step.is_uniform = view.is_uniform();
        }
        for call in
            index[caller].calls.iter().filter(|it| function.index_of(it.statement).is_some())
        {
            let step = &mut steps[call.statement.index()];
            step.is_indirect = call.kind != CallKind::Direct;
            step.waits = if step.is_indirect { pointers_wait } else { waits[call.target as usize] };
        }
        let message = "the lanes of a warp may not come here together, as they must before `sm_70`";
        errors.push_each(divergent(&function.graph(), &steps).map(|id| error(id.span(), message)));
    }
    errors
}

fn varies_alone<I>(
    module: &Module<I>,
    function: &ResolvedFunction,
    id: StatementId,
    view: InstructionView<'_>,
) -> bool {
    let names_lane = function.names(id).any(|name| match name.kind() {
        Some(SymbolKind::SpecialRegister) => !UNIFORM_REGISTERS.contains(&name.name().as_str()),
        // A register outside the function is not tracked.
        _ => name.register().is_none() && name.symbol(module).is_some_and(|it| it.is_register()),
    });
    let is_shared_by_lanes = |space| match space {
        MemorySpace::Global | MemorySpace::Shared | MemorySpace::Const => true,
        MemorySpace::Param => {
            function.names(id).any(|it| it.kind() == Some(SymbolKind::KernelParameter))
        }
        _ => false,
    };
    let is_computed = view.is_removable()
        && view.convergence() == Convergence::Independent
        && view.memory_accesses().iter().all(|access| is_shared_by_lanes(access.space));
    names_lane || (!is_computed && matches!(view.flow(), Flow::Next | Flow::Call | Flow::Unknown))
}

/// Returns the blocks that end in a choice between two ways that can both lead to a collective.
///
/// At any other branch, the lanes that go one of the ways never wait again, as if they had exited.
fn forks(graph: &ControlFlowGraph, steps: &[Step]) -> Vec<bool> {
    // The caller of a function may wait.
    let returns = |edge: &Edge| edge.returns() && !graph.function().is_kernel();
    let mut work = graph
        .blocks()
        .filter(|&block| {
            graph.instructions(block).any(|id| steps[id.index()].waits)
                || graph.successors(block).iter().any(returns)
        })
        .collect_vec();
    let mut may_wait = vec![false; graph.blocks().len()];
    while let Some(block) = work.pop() {
        if !std::mem::replace(&mut may_wait[block.index()], true) {
            work.push_each(graph.predecessors(block).map(|edge| edge.from));
        }
    }
    let is_fork = |block| {
        let edges = graph.successors(block).iter();
        let mut ways = edges.filter(|it| it.to.map_or(returns(it), |to| may_wait[to.index()]));
        ways.next().is_some_and(|first| ways.any(|other| other.to != first.to))
    };
    graph.blocks().map(is_fork).collect_vec()
}

/// Returns the statements that wait, and that the lanes may not reach together.
fn divergent(graph: &ControlFlowGraph, steps: &[Step]) -> impl Iterator<Item = StatementId> {
    let (function, forks, joins) = (graph.function(), forks(graph, steps), graph.post_dominators());
    let mut readers = vec![Vec::new(); function.registers().len()];
    for id in function.statement_ids() {
        let read = function.register_accesses(id).filter(|access| access.is_read());
        read.for_each(|access| readers[access.register().index()].push(id));
    }
    let mut varying = vec![false; readers.len()];
    let mut vary = |register: RegisterId, work: &mut Vec<StatementId>| {
        varying[register.index()] = true;
        work.append(&mut readers[register.index()]);
    };
    // The statements that may act differently in each lane.
    let mut work = function.statement_ids().filter(|id| steps[id.index()].varies).collect_vec();
    let kind = |register| function.register(register).and_then(|name| name.kind());
    let passed = function.registers().filter(|&it| kind(it) == Some(SymbolKind::FunctionParameter));
    passed.for_each(|register| vary(register, &mut work));

    // For each block that the lanes run apart, where they meet again. `None` there is never.
    let mut apart: Vec<Option<Option<BlockId>>> = vec![None; graph.blocks().len()];
    let mut is_done = vec![false; steps.len()];
    while let Some(id) = work.pop() {
        if std::mem::replace(&mut is_done[id.index()], true) {
            continue;
        }
        let written = function.register_accesses(id).filter(|access| access.is_written());
        written.for_each(|access| vary(access.register(), &mut work));
        let splits = |&block: &BlockId| forks[block.index()] && graph.terminator(block) == Some(id);
        let fork = graph.block_of(id).filter(|it| splits(it) && !steps[id.index()].is_uniform);
        let Some(fork) = fork else { continue };
        let (join, next) = (joins.immediate(fork), |block| graph.successors(block).iter());
        let mut blocks = next(fork).filter_map(|edge| edge.to).collect_vec();
        while let Some(block) = blocks.pop() {
            match apart[block.index()] {
                _ if Some(block) == join => continue,
                None => {
                    work.push_each(graph.instructions(block));
                    blocks.push_each(next(block).filter_map(|edge| edge.to));
                }
                // All is marked from here to an earlier join, so the search goes on there.
                Some(Some(known)) if join.is_none_or(|join| !joins.dominates(known, join)) => {
                    blocks.push(known);
                }
                Some(_) => continue,
            }
            apart[block.index()] = Some(join);
        }
    }
    function.statement_ids().filter(move |&id| {
        let Step { waits, is_uniform, is_indirect, .. } = steps[id.index()];
        let guard = function.guard_at(id.index).and_then(|_| function.names(id).next());
        let is_split = guard.is_some_and(|it| it.register().is_none_or(|it| varying[it.index()]));
        let is_apart = graph.block_of(id).is_some_and(|block| apart[block.index()].is_some());
        waits && (is_apart || (!is_uniform && (is_split || is_indirect)))
    })
}
