//! Which threads agree on each value, and on reaching each statement.

pub(crate) mod assumptions;
mod bits;
mod control;
pub(crate) mod level;
pub(crate) mod results;
pub(crate) mod solve;
pub(crate) mod special;

use std::fmt;

use assumptions::Assumptions;
use level::Uniform;

use super::body::Body;
use super::graph::ControlFlowGraph;
use super::graph::edge::BlockId;
use super::ssa::{Origin, Ssa};
use crate::instruction::set::InstructionSet;
use crate::symbols::resolved::ids::{RegisterId, StatementId};
use crate::tree::module::Module;
use solve::Levels;

/// Tells which threads agree on the values and the branches of a function.
///
/// Two threads are compared where both run a statement in the same iteration of each loop around
/// it, and in a device function, in the same call. Every answer errs toward [`Uniform::Unknown`].
///
/// ```
/// use ptx_core::analysis::Uniform;
/// use ptx_core::{Module, UntypedInstruction};
///
/// let text = ".version 8.0 .target sm_80 .entry k { .reg .b32 a; mystery a; }";
/// let module: Module<UntypedInstruction> = text.parse()?;
/// let kernel = module.resolve()?.remove(0);
/// let (id, _) = kernel.instructions(&module).next().unwrap();
/// assert_eq!(kernel.graph().uniformity(&module).unwrap().reaching(id), Uniform::Grid);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Uniformity {
    graph: ControlFlowGraph,
    ssa: Ssa,
    levels: Levels,
}

impl ControlFlowGraph {
    /// Computes which threads agree on each value and branch, in any launch that the directives allow.
    ///
    /// Returns `None` if the graph is not that of a function of `module`.
    pub fn uniformity<I: InstructionSet>(&self, module: &Module<I>) -> Option<Uniformity> {
        self.uniformity_with(module, Assumptions::default())
    }

    /// Computes the [uniformity](Self::uniformity) in the launches that meet some assumptions.
    pub fn uniformity_with<I: InstructionSet>(
        &self,
        module: &Module<I>,
        assumptions: Assumptions,
    ) -> Option<Uniformity> {
        Some(Uniformity::new(&Body::new(module, self.clone())?, assumptions))
    }
}

impl Uniformity {
    fn new(body: &Body<'_>, assumptions: Assumptions) -> Self {
        let graph = body.graph.clone();
        let ssa = Ssa::new(&graph, &graph.dominators(), &graph.liveness());
        Self { levels: Levels::new(body, &graph.loops(), &ssa, assumptions), graph, ssa }
    }

    /// Returns the widest group of threads in which an instruction reads one value from a register.
    ///
    /// It is `None` if the instruction does not read the register, or is unreachable.
    pub fn read(&self, instruction: StatementId, register: RegisterId) -> Option<Uniform> {
        let index = self.graph.function().index_of(instruction)? as usize;
        let read = self.ssa.reads(instruction).iter().find(|read| read.0 == register)?;
        Some(self.levels.held[read.1.index()].min(self.levels.operands[index]))
    }

    /// Returns the widest group of threads in which an instruction writes one value to a register.
    ///
    /// Only the threads whose guard holds count. It is `None` if the instruction does not write the
    /// register, or is unreachable.
    pub fn written(&self, instruction: StatementId, register: RegisterId) -> Option<Uniform> {
        self.graph.function().index_of(instruction)?;
        let writes = self.ssa.writes(instruction).filter(|&value| {
            matches!(self.ssa.origin(value), Origin::Write { register: written, .. } if written == register)
        });
        writes.map(|value| self.levels.written[value.index()]).min()
    }

    /// Returns the widest group whose threads either all reach a statement or all miss it.
    ///
    /// Its guard does not count. A thread that has left the function misses it.
    pub fn reaching(&self, statement: StatementId) -> Uniform {
        let block = self.graph.block_of(statement);
        block.map_or(Uniform::Unknown, |block| self.levels.reaching[block.index()])
    }

    /// Returns the [decision](Self::decision) that ends a block, if the block is reachable and has several edges.
    pub fn branch(&self, block: BlockId) -> Option<Uniform> {
        let is_branch = self.graph.is_reachable(block) && self.graph.successors(block).len() > 1;
        self.graph.terminator(block).filter(|_| is_branch).map(|branch| self.decision(branch))
    }

    /// Returns the widest group of threads that agree on an instruction's guard and on where it branches.
    ///
    /// A branch can split a warp only if this is [`Uniform::Unknown`].
    pub fn decision(&self, instruction: StatementId) -> Uniform {
        let index = self.graph.function().index_of(instruction);
        index.map_or(Uniform::Unknown, |index| self.levels.decisions[index as usize])
    }
}

impl fmt::Debug for Uniformity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.graph.function().name();
        formatter.debug_struct("Uniformity").field("function", name).finish_non_exhaustive()
    }
}
