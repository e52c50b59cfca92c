//! Files as users bring them: with marks around the text, or not PTX text at all.

use super::stream::PtxTokenStream;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::error::PtxParseError;
use crate::base::span::BYTE_ORDER_MARK;
use crate::base::span::Span;

/// Bytes around the text that are passed over, though `ptxas` refuses them.
#[derive(Clone, Copy, Default)]
pub(crate) struct FileMarks {
    pub(crate) byte_order_mark: Option<Span>,
    pub(crate) trailing_nul: Option<Span>,
}

/// What the file is and what to do, if its first bytes show that it is not PTX text.
fn foreign_format(file: &[u8]) -> Option<(&'static str, &'static str)> {
    const SAVE: &str = "save it as UTF-8 or ASCII";
    Some(match file {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] | [1..=255, 0, 0, 0, 1..=255, 0, ..] => {
            ("UTF-32 text", SAVE)
        }
        [0xFF, 0xFE, ..]
        | [0xFE, 0xFF, ..]
        | [1..=255, 0, 1..=255, 0, ..]
        | [0, 1..=255, 0, 1..=255, ..] => ("UTF-16 text", SAVE),
        [0x7F, b'E', b'L', b'F', ..] => (
            "an ELF binary such as a cubin, not PTX text",
            "compile with `nvcc -ptx`, or extract any embedded PTX with `cuobjdump -xptx all`",
        ),
        [0x50, 0xED, 0x55, 0xBA, ..] | [0xB1, 0x43, 0x62, 0x46, ..] => {
            ("a fatbin, not PTX text", "extract its PTX with `cuobjdump -xptx all`")
        }
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] => ("compressed", "decompress it first"),
        _ => return None,
    })
}

impl PtxTokenStream<'_> {
    /// Takes the stream's text as a whole file: refuses another format, and drops the marks.
    pub(crate) fn open_file(&mut self) -> Result<FileMarks, PtxParseError> {
        self.expect_within_limit()?;
        if let Some((format, help)) = foreign_format(self.source) {
            let message = format!("this file is {format}");
            let error = self.error(Code::Encoding, Span::new(0, 1), message);
            return Err(error.with_help(help));
        }
        let mut marks = FileMarks::default();
        let is_padding = |byte: &&u8| **byte == 0 || byte.is_ascii_whitespace();
        let text_end = self.source.len() - self.source.iter().rev().take_while(is_padding).count();
        if let Some(nul) = memchr::memchr(0, &self.source[text_end..]) {
            marks.trailing_nul = Some(Span::new(text_end + nul, text_end + nul + 1));
            self.source = &self.source[..text_end + nul];
            self.position = self.position.min(self.source.len());
        }
        if self.rest().starts_with(BYTE_ORDER_MARK) && self.position == 0 {
            marks.byte_order_mark = Some(Span::new(0, BYTE_ORDER_MARK.len()));
            self.advance(BYTE_ORDER_MARK.len());
        }
        Ok(marks)
    }
}

const LINE_END_HELP: &str = "save the file with LF or CRLF line ends";

/// The error for a file whose lines all end in CR.
#[cfg(feature = "inline")]
pub(crate) fn carriage_returns(source: &[u8]) -> Option<Diagnostic> {
    let text = source.trim_ascii_end();
    let first = memchr::memchr(b'\r', text).filter(|_| !text.contains(&b'\n'))?;
    let message = "the lines of this file end in CR alone";
    let error = Diagnostic::error(Code::Encoding, Span::new(first, first + 1), message);
    Some(error.with_help(LINE_END_HELP))
}

/// The error for a `//` comment that hides the rest of a file whose lines end in CR.
pub(crate) fn endless_comment(source: &[u8]) -> Option<Diagnostic> {
    let last_line = memchr::memrchr(b'\n', source).map_or(0, |end| end + 1);
    let start = last_line + memchr::memmem::find(&source[last_line..], b"//")?;
    memchr::memchr(b'\r', source[start..].trim_ascii_end())?;
    let message = "the lines of this file end in CR alone, which does not end a `//` comment";
    let error = Diagnostic::error(Code::Encoding, Span::new(start, start + 2), message);
    Some(error.with_help(LINE_END_HELP))
}
