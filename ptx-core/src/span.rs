use std::hash::{Hash, Hasher};
use std::ops::Range;

/// Where a node stood in the text that it was parsed from, in bytes.
///
/// All spans compare equal and hash alike, so that layout takes no part in the equality of trees.
/// To compare positions, compare [`range`](Self::range)s. A node built by hand has an empty span.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The span of the bytes `start..end`.
    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        let clamp = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { start: clamp(start), end: clamp(end.max(start)) }
    }

    /// The offset of the first byte.
    #[inline]
    pub fn start(self) -> usize {
        self.start as usize
    }

    /// The offset just past the last byte.
    #[inline]
    pub fn end(self) -> usize {
        self.end as usize
    }

    /// The bytes covered, for slicing the source.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// Whether the span covers no text.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The line and column at which the span starts in `source`, both counted from 1.
    pub fn line_and_column(self, source: impl AsRef<[u8]>) -> (usize, usize) {
        locate(source.as_ref(), self.start())
    }
}

fn locate(source: &[u8], offset: usize) -> (usize, usize) {
    let before = source.get(..offset).unwrap_or(source);
    let before = before.strip_prefix("\u{feff}".as_bytes()).unwrap_or(before);
    let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
    let is_continuation = |byte: u8| byte & 0xC0 == 0x80;
    let column = before[line_start..].iter().filter(|&&byte| !is_continuation(byte)).count();
    (memchr::memchr_iter(b'\n', before).count() + 1, column + 1)
}

impl PartialEq for Span {
    #[inline]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Span {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A node that knows where it was parsed from.
pub trait Spanned {
    /// The node's text in the source.
    fn span(&self) -> Span;
}
