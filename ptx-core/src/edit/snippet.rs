//! New code: parsed first, then cut into lines.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::sync::Mutex;

use crate::base::error::Parsed;
use crate::base::span::Span;
use crate::instruction::scope::Scope;
use crate::instruction::set::InstructionSet;
use crate::lex::stream::{Opaque, PtxTokenStream};
use crate::lex::token::tokens_in;
use crate::lex::traits::PtxParser;
use crate::tree::module::Item;
use crate::tree::statement::{Block, Guard, Statement};

/// Text that holds nothing but whole statements, or whole items, and comments.
#[derive(Clone)]
pub(super) struct Snippet {
    text: String,
    /// Whether a token may follow at once: the text ends in no comment, word or number.
    pub is_closed: bool,
}

/// Parses new code with the instructions of the set `I`.
pub(super) struct SnippetParser<I> {
    scope: Scope,
    /// The matcher's cache. Filling it again for each snippet would take most of an edit's time.
    cache: Mutex<Option<Box<dyn Opaque>>>,
    set: PhantomData<I>,
}

impl<I: InstructionSet> SnippetParser<I> {
    pub fn new(scope: Scope) -> Self {
        Self { scope, cache: Mutex::default(), set: PhantomData }
    }

    /// Parses statements for a body, or else items for the top level.
    pub fn snippet(&self, code: &dyn Display, is_in_body: bool) -> Parsed<Snippet> {
        let text = code.to_string();
        let end = self.read_all(&text, &mut |stream| match is_in_body {
            true => Statement::<I>::parse(stream).map(drop),
            false => Item::<I>::parse(stream).map(drop),
        })?;
        let (code, rest) = text.split_at(end);
        let is_closed = rest.trim_ascii().is_empty() && code.ends_with([';', '}']);
        Ok(Snippet { text, is_closed })
    }

    /// Returns the statements of code for a body.
    pub fn statements(&self, code: &str) -> Parsed<Block<I>> {
        let mut block = Block::new();
        self.read_all(code, &mut |stream| Statement::parse(stream).map(|it| block.push(it)))?;
        Ok(block)
    }

    /// Calls `read` until the text ends, and returns the end of its last token.
    fn read_all(
        &self,
        text: &str,
        read: &mut dyn FnMut(&mut PtxTokenStream<'_>) -> Parsed<()>,
    ) -> Parsed<usize> {
        let (mut stream, mut cache) = (PtxTokenStream::new(text), self.cache.lock().ok());
        stream.expect_within_limit()?;
        stream.slot = cache.as_mut().and_then(|cache| cache.take());
        while !stream.is_at_end() {
            self.scope.enter(|| read(&mut stream))?;
        }
        if let Some(cache) = &mut cache {
            **cache = stream.slot.take();
        }
        Ok(stream.span_from(0).end())
    }
}

impl<I> Clone for SnippetParser<I> {
    fn clone(&self) -> Self {
        Self { cache: Mutex::default(), ..*self }
    }
}

impl<I> fmt::Debug for SnippetParser<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scope.fmt(formatter)
    }
}

impl Snippet {
    /// Wraps text that the editor has made from valid parts.
    pub fn trusted(text: String) -> Self {
        Self { text, is_closed: true }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_ascii().is_empty()
    }

    /// Puts `guard` before the instruction at `offset`.
    pub fn add_guard(&mut self, guard: &Guard, offset: usize) {
        self.text.insert_str(offset, &format!("{guard} "));
    }

    /// Appends the lines to `out`, with `line_end` and `indent` between them.
    ///
    /// The indentation that they share is left out, as are blank lines around them.
    pub fn join(&self, line_end: &str, indent: &str, out: &mut String) {
        let text = self.text.trim_ascii_end();
        if !text.contains('\n') {
            return out.push_str(text.trim_ascii_start());
        }
        let lines = split_outside_strings(text);
        // In `"first;\n    second;"`, the first line says nothing about the indentation.
        let indentation = |line: &&str| line.len() - line.trim_ascii_start().len();
        let starts_flush =
            lines.first().is_some_and(|line| !line.is_empty() && indentation(line) == 0);
        let measured = lines.iter().skip(usize::from(starts_flush));
        let shared = measured.filter(|line| !line.is_empty()).map(indentation).min().unwrap_or(0);
        for (index, line) in lines.iter().skip_while(|line| line.is_empty()).enumerate() {
            if index > 0 {
                out.extend([line_end, if line.is_empty() { "" } else { indent }]);
            }
            out.push_str(&line[shared.min(indentation(line))..]);
        }
    }
}

/// Writes the lines without the indentation that they share, to become part of other code.
impl Display for Snippet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(self.text.len());
        self.join("\n", "", &mut text);
        formatter.write_str(&text)
    }
}

/// The lines of `text`, without space at their ends. A line end in a string is part of the string.
fn split_outside_strings(text: &str) -> Vec<&str> {
    let last_quote = text.rfind('"').map_or(0, |at| at + 1);
    let tokens = tokens_in(text.as_bytes(), Span::new(0, last_quote));
    let strings = tokens.filter(|(token, _)| token.starts_with(b"\""));
    let mut strings = strings.map(|(_, span)| span.range()).peekable();
    let (mut lines, mut start) = (Vec::new(), 0);
    for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
        while strings.next_if(|string| string.end <= end).is_some() {}
        if !strings.peek().is_some_and(|string| string.contains(&end)) {
            lines.push(text[start..end].trim_ascii_end());
            start = end + 1;
        }
    }
    lines.push(&text[start..]);
    lines
}
