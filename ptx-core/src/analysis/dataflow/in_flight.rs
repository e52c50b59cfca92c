//! The registers that asynchronous instructions are still using, as `wgmma` does until its wait.

use super::register_set::RegisterSet;
use super::solver::{Analysis, FlowDirection, Solution};
use crate::analysis::graph::ControlFlowGraph;
use crate::base::sorting::sort_distinct;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::resolved::tables::QueueUse;

/// A solution for each queue of asynchronous work that the function uses. Most use none.
pub(super) struct InFlight(Vec<Solution<Queue>>);

/// The registers that work in one queue may hold: from its issue until a wait that is not guarded.
pub(super) struct Queue {
    function: ResolvedFunction,
    name: &'static str,
}

impl InFlight {
    pub fn new(graph: &ControlFlowGraph) -> Self {
        let function = graph.function();
        let mut names: Vec<_> =
            function.queue_uses().iter().filter_map(|used| used.holds_until).collect();
        sort_distinct(&mut names);
        let solve = |name| graph.solve(Queue { function: function.clone(), name });
        Self(names.into_iter().map(solve).collect())
    }

    /// Returns `registers` with those added that are in flight at the point which `at` picks.
    pub fn added_to(
        &self,
        mut registers: RegisterSet,
        at: impl Fn(&Solution<Queue>) -> RegisterSet,
    ) -> RegisterSet {
        self.0.iter().for_each(|queue| _ = registers.union_with(&at(queue)));
        registers
    }

    /// Returns the registers whose use may end at `instruction`, because it waits for their queue.
    pub fn released_by(&self, instruction: StatementId) -> RegisterSet {
        self.added_to(RegisterSet::new(), |solution| {
            let queue = solution.analysis();
            let waits =
                queue.use_at(instruction).is_some_and(|used| used.awaits == Some(queue.name));
            if waits { solution.before(instruction) } else { RegisterSet::new() }
        })
    }
}

impl Queue {
    fn use_at(&self, instruction: StatementId) -> Option<&QueueUse> {
        let uses = self.function.queue_uses();
        uses.get(uses.binary_search_by_key(&instruction.index, |used| used.statement).ok()?)
    }
}

impl Analysis for Queue {
    type State = RegisterSet;

    const DIRECTION: FlowDirection = FlowDirection::Forward;

    fn bottom(&self) -> RegisterSet {
        RegisterSet::new()
    }

    fn join(&self, held: &mut RegisterSet, other: &RegisterSet) -> bool {
        held.union_with(other)
    }

    fn transfer(&self, held: &mut RegisterSet, instruction: StatementId) {
        let Some(used) = self.use_at(instruction) else { return };
        if used.awaits == Some(self.name) {
            *held = RegisterSet::new();
        }
        if used.holds_until == Some(self.name) {
            let accesses = self.function.register_accesses(instruction);
            held.extend(
                accesses.filter(|access| access.is_asynchronous()).map(|access| access.register()),
            );
        }
    }
}
