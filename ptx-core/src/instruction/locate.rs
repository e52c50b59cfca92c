//! Finding a modifier or operand again in an instruction's text, since nodes keep no spans for them.

use super::matcher::head::Head;
use crate::base::span::Span;
use crate::lex::stream::PtxTokenStream;
use crate::lex::token::first_token;
use crate::lex::traits::PtxParser;
use crate::operand::types::{GeneralOperand, Operand};

/// The places of an instruction's parts. Without text, each is the span of the whole.
pub(crate) struct PartSpans<'a> {
    source: &'a [u8],
    whole: Span,
    head: Option<Head<'a>>,
    operands: Vec<Span>,
}

impl<'a> PartSpans<'a> {
    pub(crate) fn new(source: Option<&'a [u8]>, whole: Span) -> Self {
        let source = source.and_then(|source| source.get(..whole.end())).unwrap_or_default();
        let mut places = Self { source, whole, head: None, operands: Vec::new() };
        if whole.is_empty() || source.is_empty() {
            return places;
        }
        let mut stream = PtxTokenStream::starting_at(source, whole.start());
        places.head = Head::lex(&mut stream).ok();
        while stream.peek() != b';' && (places.operands.is_empty() || stream.eat(b',')) {
            let start = stream.position();
            if Operand::parse(&mut stream).is_err() {
                break;
            }
            places.operands.push(stream.span_from(start));
        }
        places
    }

    pub(crate) fn head(&self) -> Span {
        self.head.as_ref().map_or(self.whole, Head::span)
    }

    pub(crate) fn head_text(&self) -> String {
        self.head.iter().flat_map(|head| head.words.iter().copied()).collect()
    }

    /// The last modifier spelled `word`, or else the whole head.
    pub(crate) fn modifier(&self, word: &str) -> Span {
        let span = self
            .head
            .as_ref()
            .and_then(|head| head.spans.get(head.words.iter().rposition(|found| *found == word)?));
        span.copied().unwrap_or_else(|| self.head())
    }

    /// The text between two commas.
    pub(crate) fn operand(&self, index: usize) -> Span {
        self.operands.get(index).copied().unwrap_or(self.whole)
    }

    pub(crate) fn operand_count(&self) -> usize {
        self.operands.len()
    }

    /// One part of a pair or bracketed list. Any other operand is its own only part.
    pub(crate) fn part(&self, operand: usize, part: usize) -> Span {
        let span = self.operand(operand);
        let mut stream = PtxTokenStream::starting_at(self.source, span.start());
        stream.eat(b'[');
        let mut parts = Vec::new();
        while stream.position() < span.end() && parts.len() <= part.max(1) {
            let start = stream.position();
            if GeneralOperand::parse(&mut stream).is_err() {
                break;
            }
            parts.push(stream.span_from(start));
            if stream.position() >= span.end() || !(stream.eat(b',') || stream.eat(b'|')) {
                break;
            }
        }
        parts.get(part).copied().filter(|_| parts.len() > 1).unwrap_or(span)
    }

    /// The first token spelled `text` inside `span`, or else `span`.
    pub(crate) fn token(&self, span: Span, text: &str) -> Span {
        let mut stream = PtxTokenStream::starting_at(self.source, span.start());
        while stream.position() < span.end() && !stream.is_at_end() {
            let (start, length) = (stream.position(), first_token(stream.rest()).1);
            if stream.rest().get(..length) == Some(text.as_bytes()) {
                return Span::new(start, start + length);
            }
            stream.advance(length);
        }
        span
    }
}
