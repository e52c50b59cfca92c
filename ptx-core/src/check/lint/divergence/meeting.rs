//! The instructions at which threads wait for each other, those in callees included.

use std::sync::OnceLock;

use foldhash::HashMap;

use crate::analysis::body::Body;
use crate::analysis::graph::edge::BlockId;
use crate::base::span::{Span, Spanned};
use crate::instruction::view::control::{Convergence, Flow};
use crate::instruction::view::parts::InstructionView;
use crate::lex::name::Name;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::StatementId;

/// The most functions that are searched for a barrier behind one call.
const MOST_CALLEES: usize = 32;

/// The threads that must all come to an instruction, if one of them does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Group {
    /// The lanes in its mask, which may come to another such instruction instead.
    Mask,
    Warp,
    Warpgroup,
    /// The lanes of a warp, and the other warps too, which may come to another barrier instead.
    Block,
}

/// An instruction at which threads wait for each other.
#[derive(Clone)]
pub(super) struct Meeting {
    pub opcode: String,
    pub span: Span,
    /// `None` for a barrier that is not aligned, which any thread may come to alone.
    pub group: Option<Group>,
    /// A barrier does not wait for threads that have exited.
    pub is_barrier: bool,
}

fn is_meeting(view: InstructionView<'_>) -> bool {
    !matches!(
        view.convergence(),
        Convergence::Independent | Convergence::Active | Convergence::Unknown
    )
}

impl Meeting {
    fn of(id: StatementId, view: InstructionView<'_>) -> Self {
        let convergence = view.convergence();
        let group = match convergence {
            Convergence::Mask => Some(Group::Mask),
            _ if view.is_barrier() && !view.is_aligned() => None,
            Convergence::Warpgroup => Some(Group::Warpgroup),
            Convergence::Cta | Convergence::Cluster if view.thread_count().is_none() => {
                Some(Group::Block)
            }
            _ => Some(Group::Warp),
        };
        let is_barrier = matches!(convergence, Convergence::Cta | Convergence::Cluster);
        let mut opcode = view.opcode();
        if !opcode.contains('.') {
            opcode.extend(view.modifiers().next());
        }
        Self { opcode, span: id.span(), group, is_barrier }
    }
}

/// What a device function runs whichever way it goes.
#[derive(Default)]
struct Always {
    meeting: Option<Meeting>,
    callees: Vec<Name>,
}

/// The device functions of a module, each of which is read when a lint first asks about it.
pub(in crate::check::lint) struct Callees(HashMap<Name, (ResolvedFunction, OnceLock<Always>)>);

impl Callees {
    pub fn new(functions: &[ResolvedFunction]) -> Self {
        let callable = functions.iter().filter(|function| !function.is_kernel());
        Self(callable.map(|it| (it.name().clone(), (it.clone(), OnceLock::new()))).collect())
    }

    /// Returns the meetings of a function in the order written. That of a call is its callee's.
    pub(super) fn meetings_in(&self, body: &Body<'_>) -> Vec<(StatementId, Meeting)> {
        let mut meetings = Vec::new();
        for (id, view) in meetings_and_calls(body) {
            match view.call() {
                Some(call) => meetings.extend(
                    call.callee
                        .as_name()
                        .and_then(|name| self.search(body, name))
                        .map(|it| (id, it)),
                ),
                None => meetings.push((id, Meeting::of(id, view))),
            }
        }
        meetings
    }

    /// Returns an aligned instruction that every call of `callee` runs.
    fn search(&self, caller: &Body<'_>, callee: &Name) -> Option<Meeting> {
        let mut found = vec![callee];
        for next in 0..MOST_CALLEES {
            let Some((function, always)) = self.0.get(*found.get(next)?) else { continue };
            let always = always.get_or_init(|| {
                caller.sibling(function).map(|body| Always::of(&body)).unwrap_or_default()
            });
            if always.meeting.is_some() {
                return always.meeting.clone();
            }
            found.extend(&always.callees);
        }
        None
    }
}

fn meetings_and_calls<'m>(body: &Body<'m>) -> Vec<(StatementId, InstructionView<'m>)> {
    body.select(&|view| is_meeting(view) || view.flow() == Flow::Call)
}

impl Always {
    fn of(body: &Body<'_>) -> Self {
        let (mut always, found) = (Self::default(), meetings_and_calls(body));
        if found.is_empty() {
            return always;
        }
        let post_dominators = body.graph.post_dominators();
        for (id, view) in found {
            let is_passed = |block| post_dominators.dominates(block, BlockId::ENTRY);
            if body.function().guard_at(id.index).is_some()
                || !body.graph.block_of(id).is_some_and(is_passed)
            {
                continue;
            }
            match view.call().and_then(|call| call.callee.as_name()) {
                Some(callee)
                    if always.callees.len() < MOST_CALLEES && !always.callees.contains(callee) =>
                {
                    always.callees.push(callee.clone());
                }
                None if view.is_aligned() => {
                    return Self { meeting: Some(Meeting::of(id, view)), ..always };
                }
                _ => {}
            }
        }
        always
    }
}
