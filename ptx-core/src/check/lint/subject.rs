//! What a lint looks at.

use std::cell::OnceCell;
use std::ops::Deref;

#[cfg(feature = "hazards")]
use super::{divergence::meeting::Callees, queues::steps::Steps};
use crate::analysis::body::Body;
use crate::analysis::dataflow::liveness::Liveness;
use crate::analysis::dominators::Dominators;
#[cfg(feature = "hazards")]
use crate::analysis::graph::edge::{BlockId, Edge};
#[cfg(feature = "hazards")]
use crate::analysis::{loops::Loops, ssa::Ssa};
use crate::symbols::resolved::ResolvedFunction;

/// What the lints of all the functions of a module share.
pub(super) struct Shared<'a> {
    text: &'a [u8],
    #[cfg(feature = "hazards")]
    callees: Callees,
}

impl<'a> Shared<'a> {
    #[cfg_attr(not(feature = "hazards"), expect(unused_variables))]
    pub fn new(text: &'a [u8], functions: &[ResolvedFunction]) -> Self {
        Self {
            text,
            #[cfg(feature = "hazards")]
            callees: Callees::new(functions),
        }
    }
}

/// One function of a valid module, with the analyses that lints share.
///
/// Each analysis is computed when a lint first asks for it, so a lint should first make sure that
/// the function has an instruction of interest, with [`Body::select`].
pub(super) struct Subject<'a> {
    body: &'a Body<'a>,
    /// The module's text, which is empty if only the tree is at hand.
    pub text: &'a [u8],
    #[cfg(feature = "hazards")]
    pub callees: &'a Callees,
    cache: Cache,
}

#[derive(Default)]
struct Cache {
    dominators: OnceCell<Dominators>,
    liveness: OnceCell<Liveness>,
    #[cfg(feature = "hazards")]
    ssa: OnceCell<Ssa>,
    #[cfg(feature = "hazards")]
    loops: OnceCell<Loops>,
    #[cfg(feature = "hazards")]
    queue_steps: OnceCell<Steps>,
}

impl<'a> Subject<'a> {
    pub fn new(body: &'a Body<'a>, shared: &'a Shared<'a>) -> Self {
        Self {
            body,
            text: shared.text,
            #[cfg(feature = "hazards")]
            callees: &shared.callees,
            cache: Cache::default(),
        }
    }

    pub fn dominators(&self) -> &Dominators {
        self.cache.dominators.get_or_init(|| self.graph.dominators())
    }

    pub fn liveness(&self) -> &Liveness {
        self.cache.liveness.get_or_init(|| self.graph.liveness())
    }
}

#[cfg(feature = "hazards")]
impl Subject<'_> {
    pub fn loops(&self) -> &Loops {
        self.cache.loops.get_or_init(|| self.graph.loops())
    }

    /// Returns for each block whether a path of one or more edges that pass `follows` leads from it to one of `ends`.
    pub fn leading_to(&self, mut ends: Vec<BlockId>, follows: &dyn Fn(&Edge) -> bool) -> Vec<bool> {
        let mut leads = vec![false; self.graph.blocks().len()];
        while let Some(block) = ends.pop() {
            for edge in self.graph.predecessors(block).filter(|edge| follows(edge)) {
                if !std::mem::replace(&mut leads[edge.from.index()], true) {
                    ends.push(edge.from);
                }
            }
        }
        leads
    }

    pub fn queue_steps(&self) -> &Steps {
        self.cache.queue_steps.get_or_init(|| Steps::new(self))
    }

    pub fn ssa(&self) -> &Ssa {
        self.cache.ssa.get_or_init(|| Ssa::new(&self.graph, self.dominators(), self.liveness()))
    }
}

impl<'a> Deref for Subject<'a> {
    type Target = Body<'a>;

    fn deref(&self) -> &Body<'a> {
        self.body
    }
}
