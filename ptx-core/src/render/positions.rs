//! The lines and columns of many offsets, from one pass over the text.

use std::collections::BTreeMap;

use crate::base::diagnostic::Diagnostic;
use crate::base::span::Span;

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub line: usize,
    pub column: usize,
}

const FIRST: Position = Position { line: 1, column: 1 };

pub(super) struct Positions(BTreeMap<usize, Position>);

impl Positions {
    /// Locates both ends of every span in `diagnostics`.
    pub fn new(source: &[u8], diagnostics: &[Diagnostic]) -> Self {
        let mut positions: BTreeMap<_, _> = diagnostics
            .iter()
            .flat_map(|diagnostic| {
                let notes = diagnostic.notes.iter().map(|note| note.span);
                notes.chain([diagnostic.span])
            })
            .flat_map(|span| [(span.start(), FIRST), (span.end(), FIRST)])
            .collect();
        let (mut from, mut reached) = (0, FIRST);
        for (&offset, position) in &mut positions {
            let rest = source.get(from..).unwrap_or_default();
            let (line, column) = Span::new(offset - from, offset - from).line_and_column(rest);
            if line == 1 {
                reached.column += column - 1;
            } else {
                reached.line += line - 1;
                reached.column = column;
            }
            (from, *position) = (offset, reached);
        }
        Self(positions)
    }

    pub fn at(&self, offset: usize) -> Position {
        self.0.get(&offset).copied().unwrap_or(FIRST)
    }
}
