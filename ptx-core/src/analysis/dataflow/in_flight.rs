//! The registers that asynchronous instructions are still using, as `wgmma` does until its wait.

use ptx_grammar::collect::CollectVec;

use super::register_set::RegisterSet;
use super::solver::{Analysis, FlowDirection, Solution};
use crate::analysis::graph::ControlFlowGraph;
use crate::instruction::view::queue::QueueAction;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::StatementId;

/// The most groups whose ages are told apart. A wait that leaves more pending frees no register.
const MOST_PENDING: u32 = 15;

/// A solution for each queue of asynchronous work that holds registers. Most functions have none.
pub(crate) struct InFlight(Vec<Solution<Queue>>);

/// The registers that work in one queue may hold: from its issue until an unguarded wait covers it.
pub(crate) struct Queue {
    function: ResolvedFunction,
    pub name: &'static str,
    /// The length of each [`ByAge`].
    ages: usize,
}

/// The registers of uncommitted work, then those of each group from the newest on. The last set
/// is that of all older groups too.
pub(crate) type ByAge = Vec<RegisterSet>;

impl InFlight {
    pub fn new(graph: &ControlFlowGraph) -> Self {
        let function = graph.function();
        let (mut names, mut most_pending) = (Vec::new(), 0);
        for (_, used) in function.queue_uses() {
            match used.action {
                QueueAction::Join if !names.contains(&used.queue) => names.push(used.queue),
                QueueAction::WaitGroups { pending: pending @ ..=MOST_PENDING, .. } => {
                    most_pending = most_pending.max(pending as usize);
                }
                _ => {}
            }
        }
        let queue = |name| Queue { function: function.clone(), name, ages: most_pending + 2 };
        Self(names.into_iter().map(|name| graph.solve(queue(name))).collect_vec())
    }

    #[cfg(feature = "hazards")]
    pub fn queues(&self) -> &[Solution<Queue>] {
        &self.0
    }

    /// Returns `registers` with those added that are in flight at the point which `at` picks.
    pub fn added_to(
        &self,
        mut registers: RegisterSet,
        at: impl Fn(&Solution<Queue>) -> ByAge,
    ) -> RegisterSet {
        self.0.iter().flat_map(at).for_each(|held| _ = registers.union_with(&held));
        registers
    }

    /// Returns the registers whose use may end at `instruction`, because it waits for their work.
    pub fn released_by(&self, instruction: StatementId) -> RegisterSet {
        self.added_to(RegisterSet::new(), |solution| {
            let first = solution.analysis().action_at(instruction).and_then(first_awaited);
            first.map_or(Vec::new(), |first| solution.before(instruction).split_off(first))
        })
    }
}

impl Queue {
    fn action_at(&self, instruction: StatementId) -> Option<QueueAction> {
        let uses = self.function.queue_uses();
        let (_, used) = uses[uses.binary_search_by_key(&instruction.index, |used| used.0).ok()?];
        (used.queue == self.name).then_some(used.action)
    }
}

/// Returns the lowest age that a wait covers.
fn first_awaited(action: QueueAction) -> Option<usize> {
    match action {
        QueueAction::Wait => Some(0),
        QueueAction::WaitGroups { pending: pending @ ..=MOST_PENDING, only_reads: false } => {
            Some(pending as usize + 1)
        }
        _ => None,
    }
}

impl Analysis for Queue {
    type State = ByAge;

    const DIRECTION: FlowDirection = FlowDirection::Forward;

    fn bottom(&self) -> ByAge {
        vec![RegisterSet::new(); self.ages]
    }

    fn join(&self, held: &mut ByAge, other: &ByAge) -> bool {
        held.iter_mut()
            .zip(other)
            .fold(false, |grew, (ours, theirs)| ours.union_with(theirs) | grew)
    }

    fn transfer(&self, held: &mut ByAge, instruction: StatementId) {
        let Some(action) = self.action_at(instruction) else { return };
        if let Some(first) = first_awaited(action) {
            held[first..].fill(RegisterSet::new());
        } else if action == QueueAction::Commit {
            held.rotate_right(1);
            let oldest = std::mem::take(&mut held[0]);
            held[self.ages - 1].union_with(&oldest);
        } else {
            let accesses = self.function.register_accesses(instruction);
            held[0].extend(accesses.filter(|it| it.is_asynchronous()).map(|it| it.register()));
        }
    }
}
