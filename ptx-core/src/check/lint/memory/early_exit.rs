//! Uses of another block's shared memory that nothing keeps from coming after that block's exit.

use super::addresses::{Addresses, noun};
use crate::analysis::graph::edge::{BlockId, Edge};
use crate::analysis::pointers::uses::AddressUse;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::check::lint::subject::Subject;
use crate::instruction::view::control::{Convergence, Flow};
use crate::instruction::view::memory::Direction;
use crate::instruction::view::parts::InstructionView;
use crate::symbols::resolved::ids::StatementId;
use crate::vocabulary::memory::{MemoryOrdering, MemorySpace};

/// Returns a warning for the first such use in a kernel. A function's caller may have the barrier.
pub(super) fn find(addresses: &Addresses<'_>) -> Vec<Diagnostic> {
    let subject = addresses.subject;
    let is_remote = |each: &AddressUse<'_>| {
        each.access.is_multicast
            || each.fact.address().is_some_and(|it| it.is_mapped != Some(false))
    };
    let remote = Vec::from_iter(addresses.accesses().filter(|each| is_remote(each)));
    if remote.is_empty() || !subject.function().is_kernel() {
        return Vec::new();
    }
    // A block stays for as long as it waits on its own barrier for a signal from another.
    let on_barriers = |direction| {
        addresses.accesses().filter(move |each| {
            each.access.direction == direction
                && subject.instruction(each.statement).is_some_and(|it| it.is_barrier())
        })
    };
    let has_wait = on_barriers(Direction::Load).next().is_some();
    let signals = on_barriers(Direction::Modify).filter(|each| {
        has_wait
            && (is_remote(each)
                || each.access.space == MemorySpace::SharedCluster && each.fact.address().is_none())
    });
    let signals = Vec::from_iter(signals.map(|each| each.statement));
    let paths = Paths::new(subject, &[arrivals(subject), signals.clone()].concat());
    let is_awaited = |each: &AddressUse<'_>| {
        let others = addresses.uses_at(each.statement);
        // A copy from the block's own memory also needs the receiver to tell when it is done.
        let reads_own = others.iter().any(|it| {
            it.access.direction == Direction::Load && it.access.space == MemorySpace::Shared
        });
        has_wait && others.iter().any(AddressUse::is_signal) && !(reads_own && signals.is_empty())
    };
    let mut exposed = remote.into_iter().filter(|each| {
        paths.is_exposed(each.statement) && !is_awaited(each) && addresses.may_run(each.statement)
    });
    Vec::from_iter(exposed.next().map(|each| {
        let message = format!("this {} reaches another block's shared memory, and no barrier keeps both blocks from exiting first", noun(each));
        Diagnostic::warning(Code::EarlyExit, each.statement.span(), message)
            .with_help("put `barrier.cluster.arrive` and `barrier.cluster.wait` between this and the kernel's end")
    }))
}

/// Returns the arrivals at the cluster's barrier that a wait follows, and the instructions that may hide one.
fn arrivals(subject: &Subject<'_>) -> Vec<StatementId> {
    // A barrier that only acquires is the wait, and one that only releases or is relaxed is the arrival.
    let select = |other_half: &[MemoryOrdering]| {
        let test = |view: InstructionView<'_>| match view.convergence() {
            Convergence::Cluster => {
                view.is_barrier() && !view.ordering().is_some_and(|it| other_half.contains(&it))
            }
            other => other == Convergence::Unknown || view.flow() == Flow::Call,
        };
        Vec::from_iter(subject.select(&test).into_iter().map(|(id, _)| id))
    };
    let waits = Marks::new(subject, &select(&[MemoryOrdering::Release, MemoryOrdering::Relaxed]));
    let leads_to_wait = subject.leading_to(waits.blocks(), &|_| true);
    let mut arrivals = select(&[MemoryOrdering::Acquire]);
    arrivals.retain(|&arrival| {
        waits.is_ahead_in_block(arrival) || waits.goes_on_to(arrival, &leads_to_wait)
    });
    arrivals
}

/// Some instructions, as the last of them in each block.
struct Marks<'s, 'a> {
    subject: &'s Subject<'a>,
    last: Vec<Option<StatementId>>,
}

impl<'s, 'a> Marks<'s, 'a> {
    fn new(subject: &'s Subject<'a>, marked: &[StatementId]) -> Self {
        let mut last = vec![None; subject.graph.blocks().len()];
        for &id in marked {
            if let Some(block) = subject.graph.block_of(id) {
                last[block.index()] = last[block.index()].max(Some(id));
            }
        }
        Self { subject, last }
    }

    fn blocks(&self) -> Vec<BlockId> {
        self.subject.graph.blocks().filter(|block| self.last[block.index()].is_some()).collect()
    }

    fn is_ahead_in_block(&self, from: StatementId) -> bool {
        self.subject
            .graph
            .block_of(from)
            .is_some_and(|block| self.last[block.index()] >= Some(from))
    }

    fn goes_on_to(&self, from: StatementId, blocks: &[bool]) -> bool {
        self.subject.graph.block_of(from).is_some_and(|block| blocks[block.index()])
    }
}

/// How the paths from each block meet the instructions that keep the blocks of a cluster together.
struct Paths<'s, 'a> {
    barriers: Marks<'s, 'a>,
    /// Whether a path from the block's end leaves the kernel without meeting one.
    escapes: Vec<bool>,
    /// Whether a path from there meets one that is not merely in a loop's next round.
    ///
    /// One such path is enough, since a thread that exits counts as having arrived.
    meets: [Vec<bool>; 2],
}

impl<'s, 'a> Paths<'s, 'a> {
    fn new(subject: &'s Subject<'a>, barriers: &[StatementId]) -> Self {
        let (graph, barriers) = (&subject.graph, Marks::new(subject, barriers));
        let is_clear = |block: BlockId| barriers.last[block.index()].is_none();
        let exits = graph.exits().filter(|edge| !edge.kind.aborts());
        let exits = Vec::from_iter(exits.map(|edge| edge.from));
        let mut escapes = subject.leading_to(exits.clone(), &|edge| edge.to.is_some_and(is_clear));
        exits.iter().for_each(|block| escapes[block.index()] = true);
        let is_forward =
            |edge: &Edge| edge.to.is_some_and(|to| !subject.dominators().dominates(to, edge.from));
        let (loops, mut after_loops) = (subject.loops(), barriers.blocks());
        after_loops.retain(|&block| loops.depth(block) == 0);
        let meets = [
            subject.leading_to(barriers.blocks(), &is_forward),
            subject.leading_to(after_loops, &|_| true),
        ];
        Self { barriers, escapes, meets }
    }

    fn is_exposed(&self, from: StatementId) -> bool {
        !self.barriers.is_ahead_in_block(from)
            && self.barriers.goes_on_to(from, &self.escapes)
            && !self.meets.iter().any(|blocks| self.barriers.goes_on_to(from, blocks))
    }
}
