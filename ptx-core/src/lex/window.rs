//! A stretch of text whose length the compiler knows, so that reading it needs no bounds checks.

/// The greatest offset at which a window can be read.
const REACH: usize = 128;

/// The start of a text. Near the end of a text there is none, and parsers take their general path.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a>(&'a [u8; REACH + Window::STEP]);

impl<'a> Window<'a> {
    /// The bytes that one read gives: enough for `[%rd12345+-1234567], `.
    pub(crate) const STEP: usize = 24;

    #[inline(always)]
    pub(crate) fn over(text: &'a [u8]) -> Option<Self> {
        text.first_chunk().map(Self)
    }

    /// The bytes from `offset` on, if the window reaches that far.
    #[inline(always)]
    pub(crate) fn at(self, offset: usize) -> Option<&'a [u8; Window::STEP]> {
        if offset <= REACH { self.0[offset..].first_chunk() } else { None }
    }
}
