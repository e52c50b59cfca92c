//! Fitting new lines into old text.

use super::snippet::Snippet;
use super::splice::{Kind, Splices};
use crate::base::span::Span;

/// Longer indentation is not copied, since each new line would repeat it.
const LONGEST_INDENT: usize = 256;

/// How lines are written at some place.
#[derive(Clone, Copy, Default)]
pub(super) struct Style<'a> {
    /// The indentation of the code around.
    pub indent: &'a str,
    pub line_end: &'static str,
}

/// A text, and the splices to make in it.
pub(super) struct Layout<'a> {
    pub source: &'a [u8],
    pub splices: Splices,
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

/// The indentation of the token at `offset`, if it is the first thing on its line.
pub(super) fn indentation(source: &[u8], offset: usize) -> Option<&str> {
    let before = source.get(offset.saturating_sub(LONGEST_INDENT + 1)..offset)?;
    let start = before.iter().rposition(|byte| !matches!(byte, b' ' | b'\t'))?;
    str::from_utf8(&before[start + 1..]).ok().filter(|_| before[start] == b'\n')
}

impl Style<'_> {
    /// Returns the lines of `code` between `before` and `after`.
    fn join(self, before: &[&str], code: &Snippet, after: &[&str]) -> String {
        let mut text = String::with_capacity(code.as_str().len() + 4 * (self.indent.len() + 2));
        text.extend(before.iter().copied());
        code.join(self.line_end, self.indent, &mut text);
        text.extend(after.iter().copied());
        text
    }

    /// Returns the lines of `code`, each with its indentation and its end.
    fn whole_lines(self, code: &Snippet) -> String {
        self.join(&[self.indent], code, &[self.line_end])
    }
}

impl Layout<'_> {
    /// The start of the next line, if only space lies between `offset` and it.
    fn next_line(&self, offset: usize) -> Option<usize> {
        let rest = &self.source[offset..];
        let end = rest.iter().position(|byte| !is_blank(byte))?;
        (rest[end] == b'\n').then_some(offset + end + 1)
    }

    /// The start of the next line, if only space and whole comments lie between `offset` and it.
    fn line_after_comments(&self, mut offset: usize) -> Option<usize> {
        loop {
            offset += self.source[offset..].iter().position(|byte| !is_blank(byte))?;
            match &self.source[offset..] {
                rest @ ([b'\n', ..] | [b'/', b'/', ..]) => {
                    return Some(offset + memchr::memchr(b'\n', rest)? + 1);
                }
                [b'/', b'*', inside @ ..] => {
                    let length = memchr::memmem::find(inside, b"*/")?;
                    offset += length + "/**/".len();
                }
                _ => return None,
            }
        }
    }

    /// Puts `code` on lines of its own before the token at `offset`.
    pub fn insert_before(&mut self, offset: usize, kind: Kind, style: Style<'_>, code: &Snippet) {
        if code.is_blank() {
            return;
        }
        match indentation(self.source, offset) {
            Some(own) => self.splices.insert(offset - own.len(), kind, style.whole_lines(code)),
            None => {
                let text = style.join(&[], code, &[style.line_end, style.indent]);
                self.splices.insert(offset, kind, text);
            }
        }
    }

    /// Puts `code` on lines of its own after the token that ends at `offset`, and its comments.
    pub fn insert_after(&mut self, offset: usize, kind: Kind, style: Style<'_>, code: &Snippet) {
        if code.is_blank() {
            return;
        }
        match self.line_after_comments(offset) {
            Some(line) => self.splices.insert(line, kind, style.whole_lines(code)),
            None => {
                let mut text = style.join(&[style.line_end, style.indent], code, &[]);
                if !code.is_closed {
                    text += style.line_end;
                }
                self.splices.insert(offset, kind, text);
            }
        }
    }

    /// Puts `code` in place of `span`. A line that this leaves blank is removed.
    pub fn replace(&mut self, span: Span, kind: Kind, style: Style<'_>, code: &Snippet) {
        let (mut range, mut text) = (span.range(), style.join(&[], code, &[]));
        match (indentation(self.source, range.start), self.next_line(range.end)) {
            (Some(own), Some(next)) if text.is_empty() => range = range.start - own.len()..next,
            (_, None) if !text.is_empty() && !code.is_closed => {
                text.extend([style.line_end, style.indent]);
            }
            _ => {}
        }
        self.splices.replace(range, kind, text);
    }
}
