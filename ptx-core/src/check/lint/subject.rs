//! What a lint looks at.

use std::cell::OnceCell;
use std::ops::Deref;

use crate::analysis::body::Body;
use crate::analysis::dominators::Dominators;

/// One function of a valid module, with the analyses that lints share.
///
/// Each analysis is computed when a lint first asks for it, so a lint should first make sure that
/// the function has an instruction of interest, with [`Body::select`].
pub(super) struct Subject<'a> {
    body: &'a Body<'a>,
    /// The module's text, which is empty if only the tree is at hand.
    pub text: &'a [u8],
    dominators: OnceCell<Dominators>,
}

impl<'a> Subject<'a> {
    pub fn new(body: &'a Body<'a>, text: &'a [u8]) -> Self {
        Self { body, text, dominators: OnceCell::new() }
    }

    pub fn dominators(&self) -> &Dominators {
        self.dominators.get_or_init(|| self.graph.dominators())
    }
}

impl<'a> Deref for Subject<'a> {
    type Target = Body<'a>;

    fn deref(&self) -> &Body<'a> {
        self.body
    }
}
