//! Matching an opcode and its modifiers to forms.

use ptx_grammar::collect::CollectVec;
pub(crate) use ptx_grammar::matcher::Order;
use ptx_grammar::matcher::{MAX_WORDS, Matcher, UNFILTERED, filter_bit, slot_filter};

use crate::base::diagnostic::Code;
use crate::base::error::PtxParseError;
use crate::base::span::Span;
use crate::instruction::table::{Codes, Form, SetTable};
use crate::lex::stream::PtxTokenStream;
use crate::vocabulary::class::is_repeatable;

/// An instruction's mnemonic and modifiers, as written.
pub(crate) struct Head<'a> {
    pub(crate) words: Vec<&'a str>,
    pub(crate) spans: Vec<Span>,
    /// How many words from the start have no space between them.
    pub(crate) unbroken: usize,
}

/// A form whose modifiers fit a head.
pub(crate) struct Candidate {
    pub(crate) path: Vec<u16>,
    pub(crate) form: &'static Form,
    pub(crate) codes: Codes,
}

/// A form, with the filter of each slot.
pub(crate) struct IndexedForm {
    path: Vec<u16>,
    form: &'static Form,
    slot_filters: Vec<u64>,
}

impl IndexedForm {
    /// The forms of `table` that start with `mnemonic`, in order.
    pub(crate) fn with_mnemonic(table: SetTable, mnemonic: &str) -> Vec<Self> {
        let mut forms = Vec::new();
        table.search(Some(mnemonic), &mut Vec::with_capacity(4), &mut |path, form| {
            if form.head().first().is_some_and(|slot| slot.accepts(mnemonic)) {
                let slot_filters = form.head().iter().map(slot_filter).collect_vec();
                forms.push(Self { path: path.to_vec(), form, slot_filters });
            }
        });
        forms
    }
}

impl<'a> Head<'a> {
    pub(crate) fn lex(stream: &mut PtxTokenStream<'a>) -> Result<Self, PtxParseError> {
        let mut word = stream.peek_word();
        if !word.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Err(stream.unexpected("an instruction"));
        }
        let mut head =
            Self { words: Vec::with_capacity(8), spans: Vec::with_capacity(8), unbroken: 0 };
        let mut is_unbroken = true;
        while !word.is_empty() {
            let span = Span::new(stream.position(), stream.position() + word.len());
            if head.words.len() == MAX_WORDS {
                return Err(stream.error(
                    Code::Limit,
                    span,
                    format!("an instruction has at most {} modifiers", MAX_WORDS - 1),
                ));
            }
            if !(is_repeatable(word) && head.words.contains(&word)) {
                head.words.push(word);
                head.spans.push(span);
                head.unbroken += usize::from(is_unbroken);
            }
            stream.advance(word.len());
            is_unbroken &= !stream.follows_space();
            word = stream.peek_modifier();
        }
        Ok(head)
    }

    pub(crate) fn mnemonic(&self) -> &'a str {
        self.words.first().copied().unwrap_or_default()
    }

    pub(crate) fn span(&self) -> Span {
        let (first, last) = (self.spans.first().copied(), self.spans.last().copied());
        Span::new(first.unwrap_or_default().start(), last.unwrap_or_default().end())
    }

    /// The first `limit` of `forms` that fit, in order.
    pub(crate) fn candidates(&self, forms: &[IndexedForm], limit: usize) -> Vec<Candidate> {
        let mut matcher = Matcher::new(&self.words, self.unbroken, Order::Exact);
        let wanted = self.words.iter().fold(0, |all, word| all | filter_bit(word));
        let may_fit = |indexed: &&IndexedForm| {
            indexed.slot_filters.iter().fold(wanted, |missing, filter| missing & !filter) == 0
        };
        let fit = |IndexedForm { path, form, slot_filters }: &IndexedForm| {
            let codes = matcher.fit(form, slot_filters)?;
            Some(Candidate { path: path.clone(), form, codes })
        };
        forms.iter().filter(may_fit).filter_map(fit).take(limit).collect_vec()
    }

    pub(crate) fn fit(&self, form: &'static Form, order: Order) -> Option<Codes> {
        Matcher::new(&self.words, self.unbroken, order).fit(form, UNFILTERED)
    }
}
