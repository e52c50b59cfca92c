//! The comments that allow a warning at one place: `// ptx-tool: allow(unreachable-code)`.

use std::ops::Range;

use foldhash::HashMap;
use memchr::{memchr3, memmem};
use ptx_grammar::collect::CollectVec;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::span::Span;
use crate::lex::token::tokens_in;

const MARKER: &[u8] = b"ptx-tool:";

/// The place of a token, and whether it ends a statement.
pub(crate) type Piece = (Span, bool);

/// What the comments of one text allow.
///
/// A comment covers the statements on its own line or, if that has no code, on the next line that has.
#[derive(Default)]
pub(crate) struct Allowances {
    /// For each code, the parts of the text where it is allowed. Both their starts and their ends rise.
    covered: HashMap<Code, Vec<Range<usize>>>,
    /// A warning for each comment or code that is not understood.
    pub mistakes: Vec<Diagnostic>,
}

impl Allowances {
    pub fn in_ptx(text: &[u8]) -> Self {
        let tokens = || tokens_in(text, Span::new(0, text.len()));
        Self::new(text, &|| tokens().map(|(token, span)| (span, token == b";")).collect_vec())
    }

    /// Reads the comments of `text`. It asks for the tokens only if there is such a comment.
    pub fn new(text: &[u8], tokens: &dyn Fn() -> Vec<Piece>) -> Self {
        let (mut allowances, mut lines) = (Self::default(), None);
        for start in memmem::find_iter(text, MARKER) {
            let opening = text[..start].trim_ascii_end();
            if [b"//", b"/*", b"**", b"/!"].iter().any(|it| opening.ends_with(*it)) {
                let lines = lines.get_or_insert_with(|| lines_of_code(text, &tokens()));
                let covered = covered_by(text, lines, start);
                allowances.read_comment(text, start, covered);
            }
        }
        allowances
    }

    /// Whether a comment allows `diagnostic` at `place`. None allows an error.
    pub fn allows(&self, diagnostic: &Diagnostic, place: Span) -> bool {
        let parts = self.covered.get(&diagnostic.code).map_or(&[][..], Vec::as_slice);
        let before = &parts[..parts.partition_point(|part| part.start <= place.start())];
        !diagnostic.is_error() && before.last().is_some_and(|part| place.start() < part.end)
    }

    /// Drops the warnings that are allowed where they stand.
    pub fn apply(&self, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.retain(|each| !self.allows(each, each.span));
    }

    fn read_comment(&mut self, text: &[u8], start: usize, covered: Range<usize>) {
        let Some(list) = list_in(text, start + MARKER.len()) else {
            let message = "expected `allow(CODE)` after `ptx-tool:`".to_owned();
            return self.refuse(Span::new(start, start + MARKER.len()), message);
        };
        let mut at = list.start;
        for padded in text[list].split(|&byte| byte == b',') {
            let word = padded.trim_ascii();
            let start = at + padded.len() - padded.trim_ascii_start().len();
            match String::from_utf8_lossy(word).parse() {
                Ok(code) => self.covered.entry(code).or_default().push(covered.clone()),
                Err(unknown) => {
                    self.refuse(Span::new(start, start + word.len()), unknown.to_string())
                }
            }
            at += padded.len() + 1;
        }
    }

    fn refuse(&mut self, span: Span, message: String) {
        if self.mistakes.len() <= MAX_DIAGNOSTICS {
            self.mistakes.push(Diagnostic::warning(Code::UnknownLint, span, message));
        }
    }
}

/// Returns the place of what stands between the parentheses of the `allow(…)` at `start`.
fn list_in(text: &[u8], start: usize) -> Option<Range<usize>> {
    let after = text[start..].trim_ascii_start().strip_prefix(b"allow")?;
    let list = after.trim_ascii_start().strip_prefix(b"(")?;
    let length = memchr3(b')', b':', b'\n', list).filter(|&end| list[end] == b')')?;
    Some(text.len() - list.len()..text.len() - list.len() + length)
}

/// A line that has tokens.
struct Line {
    end: usize,
    /// The whole of each statement that has a part on it.
    statements: Range<usize>,
}

fn lines_of_code(text: &[u8], tokens: &[Piece]) -> Vec<Line> {
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let (mut lines, mut statement, mut unended) = (Vec::<Line>::new(), None, 0);
    for &(token, ends_statement) in tokens {
        let first = *statement.get_or_insert(token.start());
        if lines.last().is_none_or(|line| line.end < token.start()) {
            lines.push(Line { end: token.start(), statements: first..text.len() });
        }
        let last = lines.len() - 1;
        if lines[last].end < token.end() {
            let rest = text[token.end()..].iter().position(is_line_end);
            lines[last].end = rest.map_or(text.len(), |rest| token.end() + rest);
        }
        // A brace outside a statement opens or closes a block.
        let is_brace = first == token.start() && matches!(&text[token.range()], b"{" | b"}");
        unended = unended.min(last);
        if ends_statement || is_brace {
            lines[unended..].iter_mut().for_each(|line| line.statements.end = token.end());
            (statement, unended) = (None, lines.len());
        }
    }
    lines
}

/// Returns the part of the text that the comment at `offset` covers.
fn covered_by(text: &[u8], lines: &[Line], offset: usize) -> Range<usize> {
    let line = lines.get(lines.partition_point(|line| line.end < offset));
    line.map_or(text.len()..text.len(), |line| line.statements.clone())
}
