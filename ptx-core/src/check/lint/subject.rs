//! What a lint looks at.

use std::cell::OnceCell;
use std::ops::Deref;

use crate::analysis::body::Body;
use crate::analysis::dataflow::liveness::Liveness;
use crate::analysis::dominators::Dominators;
#[cfg(feature = "hazards")]
use crate::analysis::ssa::Ssa;

/// One function of a valid module, with the analyses that lints share.
///
/// Each analysis is computed when a lint first asks for it, so a lint should first make sure that
/// the function has an instruction of interest, with [`Body::select`].
pub(super) struct Subject<'a> {
    body: &'a Body<'a>,
    /// The module's text, which is empty if only the tree is at hand.
    pub text: &'a [u8],
    cache: Cache,
}

#[derive(Default)]
struct Cache {
    dominators: OnceCell<Dominators>,
    liveness: OnceCell<Liveness>,
    #[cfg(feature = "hazards")]
    ssa: OnceCell<Ssa>,
}

impl<'a> Subject<'a> {
    pub fn new(body: &'a Body<'a>, text: &'a [u8]) -> Self {
        Self { body, text, cache: Cache::default() }
    }

    pub fn dominators(&self) -> &Dominators {
        self.cache.dominators.get_or_init(|| self.graph.dominators())
    }

    pub fn liveness(&self) -> &Liveness {
        self.cache.liveness.get_or_init(|| self.graph.liveness())
    }

    #[cfg(feature = "hazards")]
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
