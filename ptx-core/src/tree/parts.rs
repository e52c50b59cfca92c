//! A module cut into parts, so that its text can be made on several threads and written as it comes.

use std::ops::Range;

use super::module::{Item, Module};
use crate::base::span::Spanned;
use crate::parallel::{Crew, STATEMENT_BYTES};

/// The most statements of a body in one part.
const LONGEST_PART: usize = 300;

/// An item, or a stretch of a long function.
pub(crate) struct Part {
    /// The position of the item in the module.
    pub item: usize,
    /// For a function, the statements of its body. Nested blocks are never cut.
    pub statements: Range<usize>,
}

impl<I> Item<I> {
    /// Estimates the work of one pass over the item, in statements.
    pub(crate) fn size(&self) -> usize {
        let by_text = self.span().range().len() / STATEMENT_BYTES;
        match self {
            Self::Function(function) => 1 + by_text.max(function.body.statements.len()),
            _ => 1 + by_text,
        }
    }
}

impl<I> Module<I> {
    /// Estimates the work of one pass over the module, in statements, for [`parallel`](crate::parallel).
    pub fn size(&self) -> usize {
        self.items.iter().map(Item::size).sum()
    }

    /// Returns the parts in order and in batches, and the threads to share them among.
    pub(crate) fn parts(&self) -> (Crew, Vec<Vec<Part>>) {
        let mut parts = Vec::with_capacity(self.items.len());
        for (item, node) in self.items.iter().enumerate() {
            let length = if let Item::Function(it) = node { it.body.statements.len() } else { 0 };
            for start in (0..length.max(1)).step_by(LONGEST_PART) {
                parts.push(Part { item, statements: start..length.min(start + LONGEST_PART) });
            }
        }
        Crew::batch(parts, |part| match &self.items[part.item] {
            Item::Function(_) => 1 + part.statements.len(),
            other => other.size(),
        })
    }
}
