//! Finding the parts of a statement in its text, since names, modifiers and operands keep no spans.

use super::matcher::head::Head;
use super::table::Form;
use super::view::parts::InstructionView;
use crate::base::span::Span;
use crate::lex::stream::PtxTokenStream;
use crate::lex::token::tokens_in;
use crate::lex::traits::PtxParser;
use crate::operand::types::{GeneralOperand, Operand};

/// Finds words and list elements in one stretch of a text. In an empty text it finds nothing.
#[derive(Clone, Copy)]
pub(crate) struct Locator<'a> {
    source: &'a [u8],
    span: Span,
    /// Where an instruction's mnemonic starts, which a register may be spelt like.
    mnemonic: Option<usize>,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(source: &'a [u8], span: Span) -> Self {
        Self { source, span, mnemonic: None }
    }

    /// Tells the locator that the word at `offset` is a mnemonic, and so no name.
    pub(crate) fn with_mnemonic_at(self, offset: Option<usize>) -> Self {
        Self { mnemonic: offset, ..self }
    }

    /// Narrows the search to the text from `offset` on.
    pub(crate) fn after(self, offset: usize) -> Self {
        Self { span: Span::new(offset.max(self.span.start()), self.span.end()), ..self }
    }

    /// The tokens, each with its span.
    pub(crate) fn tokens(self) -> impl Iterator<Item = (&'a [u8], Span)> {
        tokens_in(self.source, self.span)
    }

    /// Each name, modifier, keyword or punctuation mark that is spelt `word`.
    fn occurrences(self, word: &str) -> impl Iterator<Item = Span> {
        let spans = self.tokens().filter(move |(token, _)| *token == word.as_bytes());
        spans.map(|(_, span)| span).filter(move |span| Some(span.start()) != self.mnemonic)
    }

    /// The first name, modifier, keyword or punctuation mark that is spelt `word`.
    pub(crate) fn word(self, word: &str) -> Option<Span> {
        self.occurrences(word).next()
    }

    /// The first use of `name` in an initial value, where `generic(generic)` has only one.
    pub(crate) fn name_in_initializer(self, name: &str) -> Option<Span> {
        let is_operator =
            |span: &Span| PtxTokenStream::starting_at(self.source, span.end()).peek() == b'(';
        self.occurrences(name).find(|span| !is_operator(span))
    }

    /// Element `index` of the first list in parentheses or braces.
    pub(crate) fn element(self, index: usize) -> Option<Span> {
        let (mut depth, mut commas, mut element) = (0usize, 0, None::<Span>);
        for (token, place) in self.tokens() {
            let is_separator = match token {
                b"(" | b"{" => {
                    depth += 1;
                    depth == 1
                }
                b")" | b"}" if depth <= 1 => break,
                b")" | b"}" => {
                    depth -= 1;
                    false
                }
                b"," if depth == 1 => {
                    commas += 1;
                    true
                }
                _ => depth == 0,
            };
            if commas > index {
                break;
            } else if commas == index && !is_separator {
                element = Some(Span::new(element.unwrap_or(place).start(), place.end()));
            }
        }
        element
    }
}

/// The spans of an instruction's head and operands. Without text, each is the span of the whole.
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
        self.head.as_ref().map_or_else(String::new, |head| head.words.concat())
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

    /// The operand in slot `index` of the form of the instruction that this text was parsed to.
    pub(crate) fn slot(&self, view: InstructionView<'_>, form: &Form, index: usize) -> Span {
        let (mut commas, mut part, mut open_bracket) = (0_usize, 0, 0);
        let slots = form.operands.iter().enumerate().take(index + 1);
        for (_, slot) in slots.filter(|(index, _)| view.slot_value(form, *index).is_some()) {
            let continues = slot.follows_pipe || (slot.bracket > 0 && slot.bracket == open_bracket);
            (commas, part) = if continues { (commas, part + 1) } else { (commas + 1, 0) };
            open_bracket = slot.bracket;
        }
        self.part(commas.saturating_sub(1), part)
    }

    /// The first token spelt `text` inside `span`, or else `span`.
    pub(crate) fn token(&self, span: Span, text: &str) -> Span {
        Locator::new(self.source, span).word(text).unwrap_or(span)
    }
}
