//! An aligned barrier or a collective that only some of its threads can reach.
//!
//! A finding needs evidence that a branch or a guard splits the threads. That uniformity cannot
//! prove them alike is none.

mod arms;
pub(super) mod meeting;
mod sample;
mod sampler;
mod threads;

use std::cell::{LazyCell, OnceCell};

use super::subject::Subject;
use crate::analysis::graph::edge::{BlockId, Edge};
use crate::analysis::ssa::Budget;
use crate::analysis::uniformity::assumptions::{Assumptions, BlockShape};
use crate::analysis::uniformity::level::Uniform;
use crate::analysis::uniformity::solve::Levels;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::instruction::view::control::Convergence;
use crate::symbols::resolved::ids::StatementId;
use arms::{ArmFinder, Arms};
use meeting::{Group, Meeting};
use sample::Sample;
use sampler::Sampler;
use threads::Threads;

/// Returns a warning for each branch or guard that splits the threads of some meeting.
pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let meetings = subject.callees.meetings_in(subject);
    if meetings.iter().all(|(_, meeting)| meeting.group.is_none()) {
        return Vec::new();
    }
    let dependence = subject.graph.control_dependence();
    let edges = controlling_edges(subject, &meetings, &|block| dependence.controlling(block));
    let is_guarded = |id: StatementId| subject.function().guard_at(id.index).is_some();
    if edges.is_empty() && !meetings.iter().any(|&(id, _)| is_guarded(id)) {
        return Vec::new();
    }
    let mut search = Search {
        subject,
        meetings: &meetings,
        sampler: Sampler::new(subject),
        levels: OnceCell::new(),
    };
    let (mut found, mut finder) = (Vec::new(), None);
    for (id, meeting) in meetings.iter().filter(|&&(id, _)| is_guarded(id)) {
        found.extend(search.split_by_guard(*id, meeting));
    }
    for edge in &edges {
        if let Some(branch) = subject.graph.terminator(edge.from)
            && let taking = search.sampler.taking(edge)
            && let Some(split) = search.split(branch, &taking)
            && let Some(arms) = finder
                .get_or_insert_with(|| ArmFinder::new(subject))
                .find(edge, dependence.join(edge.from))
        {
            found.extend(search.split_by_branch(&split, &arms));
        }
    }
    found.sort_by_key(|warning| warning.span.start());
    // One mistake shows at every meeting under its branch, and one meeting can be under many branches.
    let cause = |warning: &Diagnostic| warning.notes.first().map(|note| note.span);
    found.dedup_by(|later, first| {
        later.span == first.span || cause(later).is_some() && cause(later) == cause(first)
    });
    found
}

/// Returns the edges on which a meeting depends, directly or through other branches.
fn controlling_edges(
    subject: &Subject<'_>,
    meetings: &[(StatementId, Meeting)],
    controlling: &dyn Fn(BlockId) -> Vec<Edge>,
) -> Vec<Edge> {
    let (graph, mut budget) = (&subject.graph, Budget::for_size_of(&subject.graph));
    let mut work = Vec::from_iter(meetings.iter().filter_map(|&(id, _)| graph.block_of(id)));
    let (mut is_seen, mut edges) =
        (vec![false; graph.blocks().len()], foldhash::HashSet::default());
    while let Some(block) = work.pop() {
        if !std::mem::replace(&mut is_seen[block.index()], true) {
            let direct = controlling(block);
            if budget.spend(direct.len()).is_none() {
                break;
            }
            work.extend(direct.iter().map(|edge| edge.from));
            edges.extend(direct);
        }
    }
    graph.edges().iter().filter(|edge| edges.contains(edge)).copied().collect()
}

/// Evidence that a condition holds in only some of the threads that come to it.
struct Split {
    at: StatementId,
    /// The threads in which it holds and the others, or `None` if it only evidently depends on the lane.
    threads: Option<[Threads; 2]>,
}

struct Search<'s> {
    subject: &'s Subject<'s>,
    /// In the order written.
    meetings: &'s [(StatementId, Meeting)],
    sampler: Sampler<'s>,
    levels: OnceCell<Levels>,
}

impl<'s> Search<'s> {
    fn split(&mut self, at: StatementId, condition: &Sample) -> Option<Split> {
        let threads = match condition {
            Sample::Known(known) if !known.is_constant() => {
                let holds = known.threads_with(1, self.sampler.count());
                let arriving = self.sampler.arriving(self.subject.graph.block_of(at)?);
                (arriving & holds).pair_with(&(arriving & !holds), 32)?;
                Some([arriving & holds, arriving & !holds])
            }
            Sample::Differs => None,
            _ => return None,
        };
        Some(Split { at, threads })
    }

    fn meetings_in<'b>(
        &self,
        blocks: &'b [BlockId],
    ) -> impl Iterator<Item = &'s (StatementId, Meeting)> + use<'s, 'b> {
        let (graph, meetings) = (&self.subject.graph, self.meetings);
        blocks.iter().flat_map(move |&block| {
            let first = meetings.partition_point(|&(id, _)| graph.block_of(id) < Some(block));
            meetings[first..].iter().take_while(move |&&(id, _)| graph.block_of(id) == Some(block))
        })
    }

    fn split_by_branch(&mut self, split: &Split, arms: &Arms) -> Option<Diagnostic> {
        let elsewhere = Vec::from_iter(self.meetings_in(&arms.theirs).map(|(_, meeting)| meeting));
        let others = Others {
            have_barrier: elsewhere.iter().any(|meeting| meeting.is_barrier),
            have_mask: elsewhere.iter().any(|meeting| meeting.group == Some(Group::Mask)),
        };
        let go_on = arms.rejoin || !elsewhere.is_empty();
        // Code that asks which lanes are active may go on only if all are.
        let subject = self.subject;
        let asks =
            |id| subject.instruction(id).is_some_and(|it| it.convergence() == Convergence::Active);
        let tests_lanes = LazyCell::new(|| {
            arms.ours.iter().any(|&block| subject.graph.instructions(block).any(asks))
        });
        self.meetings_in(&arms.ours).find_map(|(id, meeting)| {
            // Only barriers and instructions with a mask do without the threads that have exited.
            let needs_exited = !meeting.is_barrier && meeting.group != Some(Group::Mask);
            let misses_exited = needs_exited && arms.others_can_exit && split.threads.is_some();
            let warning =
                (go_on || misses_exited).then(|| self.judge(split, *id, meeting, others))??;
            (meeting.group != Some(Group::Mask) || !*tests_lanes).then_some(warning)
        })
    }

    fn split_by_guard(&mut self, id: StatementId, meeting: &Meeting) -> Option<Diagnostic> {
        let guard = self.sampler.guard(id);
        let split = self.split(id, &guard)?;
        // The other threads may have their own instruction beside this one, under another guard.
        let position = self.meetings.partition_point(|&(other, _)| other < id);
        let beside = [position.wrapping_sub(1), position + 1].map(|other| {
            let guarded = self
                .meetings
                .get(other)
                .filter(|(it, _)| self.subject.function().guard_at(it.index).is_some());
            guarded.map(|(_, meeting)| meeting)
        });
        let others = Others {
            have_barrier: beside.iter().flatten().any(|meeting| meeting.is_barrier),
            have_mask: beside.iter().flatten().any(|meeting| meeting.group == Some(Group::Mask)),
        };
        self.judge(&split, id, meeting, others)
    }

    /// Returns a warning if `split` keeps threads from the meeting at `id` that must come to it.
    fn judge(
        &mut self,
        split: &Split,
        id: StatementId,
        meeting: &Meeting,
        others: Others,
    ) -> Option<Diagnostic> {
        let (subject, group) = (self.subject, meeting.group?);
        let Some([ours, theirs]) = split.threads else {
            let is_evident = group != Group::Mask && !self.is_usually_uniform(split.at);
            return is_evident.then(|| warning(split, id, meeting, None));
        };
        let ours = ours & self.sampler.arriving(subject.graph.block_of(id)?);
        let pair = match group {
            Group::Mask if others.have_mask => None,
            Group::Mask => {
                let mask = self.sampler.operand(id, subject.instruction(id)?.member_mask()?);
                let mask = mask.known().filter(|mask| mask.is_certain)?;
                ours.pair_in_mask(&theirs, |thread| mask.get(thread) as u32)
            }
            Group::Warpgroup => ours.pair_with(&theirs, 4),
            Group::Block if !others.have_barrier => {
                ours.pair_with(&theirs, 1).or(ours.pair_with(&theirs, 32))
            }
            Group::Warp | Group::Block => ours.pair_with(&theirs, 1),
        };
        Some(warning(split, id, meeting, Some(pair?)))
    }

    /// Returns whether a warp agrees on a condition in the usual launch, as on `i < 4096` with `i += %ntid.x`.
    fn is_usually_uniform(&self, condition: StatementId) -> bool {
        let subject = self.subject;
        let usual =
            Assumptions::default().with_block(BlockShape::WholeWarps).with_uniform_loads(true);
        let levels =
            self.levels.get_or_init(|| Levels::new(subject, subject.loops(), subject.ssa(), usual));
        levels.decisions[condition.index()] >= Uniform::Warp
    }
}

/// What the threads that miss a meeting come to instead.
#[derive(Clone, Copy)]
struct Others {
    have_barrier: bool,
    have_mask: bool,
}

/// `pair` has a thread that comes to the meeting and one that does not, if they are known.
fn warning(
    split: &Split,
    id: StatementId,
    meeting: &Meeting,
    pair: Option<[usize; 2]>,
) -> Diagnostic {
    let is_in_one_warp = pair.is_none_or(|[ours, theirs]| ours / 32 == theirs / 32);
    let (who, help) = match meeting.group {
        Some(Group::Mask) => {
            ("lanes in its mask", "name only the lanes that come here in the mask")
        }
        Some(Group::Warpgroup) => {
            ("threads of a warpgroup", "make the condition the same in all four warps")
        }
        Some(Group::Block) if !is_in_one_warp => {
            ("warps of a block", "give the barrier the number of threads that come to it")
        }
        _ if meeting.is_barrier => (
            "lanes of a warp",
            "use a barrier that is not aligned, such as `barrier.sync`, in each arm",
        ),
        _ => ("lanes of a warp", "make the condition the same in the whole warp"),
    };
    let is_call = meeting.span != id.span();
    let what =
        format!("{}`{}`", if is_call { "this call, which runs " } else { "this " }, meeting.opcode);
    let evidence = match pair {
        Some([ours, theirs]) => {
            format!("this can let thread {ours} through, and not thread {theirs}")
        }
        None => "this condition depends on the lane".to_owned(),
    };
    let warning = Diagnostic::warning(
        Code::DivergentCollective,
        id.span(),
        format!("only some {who} reach {what}"),
    )
    .with_note(split.at.span(), evidence)
    .with_help(format!("move it out of the condition, or {help}"));
    if is_call {
        warning.with_note(meeting.span, "the threads must come here together")
    } else {
        warning
    }
}
