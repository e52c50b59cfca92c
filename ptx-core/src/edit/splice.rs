//! Changes to bytes, gathered in any order and made in one pass.

use std::ops::Range;

use super::error::{EditError, line_at};

/// What a splice is. At one offset, splices take effect in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// Declarations that the code after them needs.
    Declarations,
    /// New code that follows something.
    After,
    /// New code that precedes something.
    Before,
    /// New code in place of old, or none.
    Replacement,
    /// The same names, spelt otherwise.
    Respelling,
}

struct Splice {
    range: Range<usize>,
    kind: Kind,
    text: String,
}

#[derive(Default)]
pub(super) struct Splices(Vec<Splice>);

/// A splice that has been made.
pub(super) struct Change {
    pub old: Range<usize>,
    pub new: Range<usize>,
    pub keeps_names: bool,
}

impl Splices {
    pub fn replace(&mut self, range: Range<usize>, kind: Kind, text: String) {
        self.0.push(Splice { range, kind, text });
    }

    pub fn insert(&mut self, offset: usize, kind: Kind, text: String) {
        self.replace(offset..offset, kind, text);
    }

    /// The new text, and the changes in its order.
    pub fn apply(mut self, source: &[u8]) -> Result<(Vec<u8>, Vec<Change>), EditError> {
        // The sort is stable, so insertions at one place keep the order of the calls.
        self.0.sort_by_key(|splice| (splice.range.start, splice.kind));
        let added: usize = self.0.iter().map(|splice| splice.text.len()).sum();
        let mut text = Vec::with_capacity(source.len() + added);
        let mut changes = Vec::with_capacity(self.0.len());
        let mut copied = 0;
        for splice in self.0 {
            let Some(unchanged) = source.get(copied..splice.range.start) else {
                return Err(EditError::Overlap { line: line_at(source, splice.range.start) });
            };
            text.extend(unchanged);
            let start = text.len();
            text.extend(splice.text.as_bytes());
            copied = splice.range.end;
            let keeps_names = splice.kind == Kind::Respelling;
            changes.push(Change { old: splice.range, new: start..text.len(), keeps_names });
        }
        text.extend(&source[copied..]);
        Ok((text, changes))
    }
}
