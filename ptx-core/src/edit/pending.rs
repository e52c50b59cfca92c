//! The edits to statements and items that an editor has gathered, and has yet to lay out.

use ptx_grammar::collect::CollectVec;

use super::anchors::Place;
use super::layout::{Layout, Style};
use super::snippet::Snippet;
use super::splice::Kind;
use crate::base::span::Span;

/// Where new code goes in the old text.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    /// Before the token that starts at this offset.
    Before(usize),
    /// After the token that ends at this offset.
    After(usize),
    /// In place of this text.
    Instead(Span),
}

pub(super) struct Edit<'a> {
    pub spot: Spot,
    pub kind: Kind,
    pub code: Snippet,
    pub style: Style<'a>,
    /// The index of the body that the code goes into.
    pub body: Option<usize>,
    /// Whether the code is the very instruction that it replaces.
    pub is_same: bool,
}

impl<'a> Edit<'a> {
    /// Returns an edit beside `place` or instead of it, as `kind` says.
    pub fn at(place: &Place<'a>, kind: Kind, code: Snippet) -> Self {
        let spot = match kind {
            Kind::Declarations | Kind::Sunk | Kind::After | Kind::FallThrough => {
                Spot::After(place.span.end())
            }
            Kind::BlockStart | Kind::Before | Kind::Taken | Kind::Hoisted | Kind::Pragma => {
                Spot::Before(place.span.start())
            }
            Kind::Replacement | Kind::Guarded | Kind::Respelling => Spot::Instead(place.span),
        };
        let body = place.index.and(place.body);
        Self { spot, kind, code, style: place.style, body, is_same: false }
    }

    pub fn removal(place: &Place<'a>) -> Self {
        Self::at(place, Kind::Replacement, Snippet::trusted(String::new()))
    }

    /// The old text that the edit covers, which is empty for an insertion.
    pub fn span(&self) -> Span {
        match self.spot {
            Spot::Before(offset) | Spot::After(offset) => Span::new(offset, offset),
            Spot::Instead(span) => span,
        }
    }

    pub fn lay_out(&self, layout: &mut Layout<'_>) {
        let Self { kind, style, code, .. } = self;
        match self.spot {
            Spot::Before(offset) => layout.insert_before(offset, *kind, *style, code),
            Spot::After(offset) => layout.insert_after(offset, *kind, *style, code),
            Spot::Instead(span) => layout.replace(span, *kind, *style, code),
        }
    }
}

/// The text that some edits replace or remove, each piece with the index of its edit.
pub(super) struct Replaced(Vec<(Span, usize)>);

impl Replaced {
    /// Indexes `edits`, which are in the order of the text.
    pub fn new(edits: &[Edit<'_>]) -> Self {
        let spans = edits.iter().map(Edit::span).zip(0..);
        Self(spans.filter(|(span, _)| !span.is_empty()).collect_vec())
    }

    /// Returns the index of the edit that replaces the start of `span`.
    pub fn covering(&self, span: Span) -> Option<usize> {
        let started = self.0.partition_point(|(replaced, _)| replaced.start() <= span.start());
        let &(replaced, index) = self.0[..started].last()?;
        (span.start() < replaced.end()).then_some(index)
    }
}
