//! A function's graph together with its instructions, for analyses that must know what each does.

use foldhash::HashMap;
use ptx_grammar::collect::CollectVec;

use super::graph::ControlFlowGraph;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::parts::InstructionView;
use crate::instruction::view::summary::Head;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::resolved::names::BoundName;
use crate::symbols::symbol::Symbol;
use crate::tree::function::Signature;
use crate::tree::header::Header;
use crate::tree::module::Module;

/// One function of a module. It hides the instruction set, so that its users need not be generic.
pub(crate) struct Body<'m> {
    pub graph: ControlFlowGraph,
    pub signature: &'m Signature,
    pub header: &'m Header,
    module: &'m dyn AnyModule,
    /// For each statement that is an instruction: its view, and its position in `heads`.
    instructions: Vec<Option<(InstructionView<'m>, u32)>>,
    heads: Vec<InstructionView<'m>>,
}

trait AnyModule {
    fn symbol(&self, name: BoundName<'_>) -> Option<Symbol<'_>>;
    fn body(&self, graph: ControlFlowGraph) -> Option<Body<'_>>;
}

impl<I: InstructionSet> AnyModule for Module<I> {
    fn symbol(&self, name: BoundName<'_>) -> Option<Symbol<'_>> {
        name.symbol(self)
    }

    fn body(&self, graph: ControlFlowGraph) -> Option<Body<'_>> {
        Body::new(self, graph)
    }
}

impl<'m> Body<'m> {
    /// Returns `None` if the graph is not that of a function of `module`.
    pub fn new<I: InstructionSet>(module: &'m Module<I>, graph: ControlFlowGraph) -> Option<Self> {
        let function = graph.function();
        let signature = &function.function(module)?.signature;
        let mut instructions = vec![None; function.statement_count() as usize];
        let (mut heads, mut positions) = (Vec::new(), HashMap::default());
        for (id, statement) in function.instructions(module) {
            let view = statement.instruction.view();
            let position = *positions.entry(Head::of(view)).or_insert_with(|| {
                heads.push(view);
                heads.len() as u32 - 1
            });
            instructions[id.index()] = Some((view, position));
        }
        Some(Self { graph, signature, header: &module.header, module, instructions, heads })
    }

    /// Returns the body of another function of the same module.
    pub fn sibling(&self, function: &ResolvedFunction) -> Option<Self> {
        self.module.body(function.graph())
    }

    pub fn function(&self) -> &ResolvedFunction {
        self.graph.function()
    }

    /// Returns the view of a statement that is an instruction.
    pub fn instruction(&self, id: StatementId) -> Option<InstructionView<'m>> {
        Some((*self.instructions.get(id.index())?)?.0)
    }

    /// Returns the declaration of a name in the function.
    pub fn symbol(&self, name: BoundName<'_>) -> Option<Symbol<'m>> {
        self.module.symbol(name)
    }

    /// Returns one instruction for each distinct head, which is a form with its modifiers.
    ///
    /// Reading the tables is slow, and a function has few heads. So ask these about whatever does
    /// not depend on operands. All instructions that match no form count as one head.
    pub fn heads(&self) -> &[InstructionView<'m>] {
        &self.heads
    }

    /// Returns the position in [`heads`](Self::heads) of an instruction's head.
    pub fn head_of(&self, id: StatementId) -> Option<usize> {
        Some((*self.instructions.get(id.index())?)?.1 as usize)
    }

    /// Returns the reachable instructions whose head passes `test`, in the order written.
    pub fn select(
        &self,
        test: &dyn Fn(InstructionView<'m>) -> bool,
    ) -> Vec<(StatementId, InstructionView<'m>)> {
        let passes = self.heads.iter().map(|&head| test(head)).collect_vec();
        let mut found = Vec::new();
        if !passes.contains(&true) {
            return found;
        }
        for (index, instruction) in self.instructions.iter().enumerate() {
            if let Some((view, head)) = *instruction
                && passes[head as usize]
            {
                let id = self.function().id_at(index as u32);
                if self.graph.block_of(id).is_some_and(|block| self.graph.is_reachable(block)) {
                    found.push((id, view));
                }
            }
        }
        found
    }
}
