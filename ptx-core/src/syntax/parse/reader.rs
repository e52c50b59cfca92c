//! Reading a file item by item, and going on past its syntax errors.

use std::iter::from_fn;

use ptx_grammar::collect::{CollectVec, PushEach};

use super::ahead::items_ahead;
use super::block::{BodyReader, block};
use super::header::header;
use super::module::{assemble, item};
use super::recovery::{BrokenNames, Mistakes};
use crate::base::error::{Parsed, PtxParseError};
use crate::instruction::set::InstructionSet;
use crate::lex::stream::PtxTokenStream;
use crate::tree::header::Header;
use crate::tree::module::{Item, Module};

/// What is left of a module when its broken statements and items are left out.
pub(crate) struct Recovered<I> {
    /// The first items, without their instructions, which may hide errors.
    pub(crate) outlines: Vec<Item<I>>,
    /// The header and the other items. Nothing if the header is broken.
    pub(crate) module: Option<Module<I>>,
    /// If there are errors, what the text that was left out may have declared.
    pub(crate) broken_names: Option<BrokenNames>,
    /// In the order of the text, and at most `MAX_DIAGNOSTICS`.
    pub(crate) errors: Vec<PtxParseError>,
    /// Whether the parser gave up before the end, so that later items are missing.
    pub(crate) is_cut_short: bool,
}

/// Parses as much as can be parsed, and gathers the independent mistakes.
///
/// The items that start before `outlines_end` are read as outlines, up to the first mistake.
pub(crate) fn parse_recovering<I: InstructionSet>(
    source: &[u8],
    outlines_end: usize,
) -> Recovered<I> {
    let mut reader = ItemReader {
        stream: PtxTokenStream::new(source),
        bodies: BodyReader::outline(),
        mistakes: Mistakes::gathering(),
        last_error: None,
    };
    let header = reader.attempt(ItemReader::read_header);
    let outlines_end = if header.is_some() { outlines_end } else { 0 };
    let mut outlines = items_ahead(&mut reader.stream, outlines_end, BodyReader::outline);
    outlines.push_each(from_fn(|| reader.next_outline(outlines_end)));
    reader.bodies = BodyReader::whole();
    let end = if header.is_some() { usize::MAX } else { 0 };
    let mut items = items_ahead(&mut reader.stream, end, BodyReader::whole);
    items.push_each(from_fn(|| reader.attempt(ItemReader::read_item)));
    let ItemReader { stream, mistakes, last_error, .. } = reader;
    let is_cut_short = last_error.is_some();
    let errors = mistakes.errors.into_iter().chain(last_error).collect_vec();
    Recovered {
        outlines,
        module: header.map(|header| assemble(header, items, &stream)),
        broken_names: (!errors.is_empty()).then_some(mistakes.broken_names),
        errors,
        is_cut_short,
    }
}

struct ItemReader<'a, I> {
    stream: PtxTokenStream<'a>,
    bodies: BodyReader<I>,
    mistakes: Mistakes,
    /// The error after which nothing more can be read.
    last_error: Option<PtxParseError>,
}

impl<I: InstructionSet> ItemReader<'_, I> {
    /// Reads the next item if it starts before `end`. At any mistake it gives nothing, and stays.
    fn next_outline(&mut self, end: usize) -> Option<Item<I>> {
        let start = self.stream.position();
        if start >= end || self.stream.is_at_end() {
            return None;
        }
        let outline = item(&mut self.stream, &mut self.bodies, &mut Mistakes::strict());
        outline.inspect_err(|_| self.stream.resume_at(start)).ok()?
    }

    fn attempt<T>(&mut self, read: fn(&mut Self) -> Parsed<Option<T>>) -> Option<T> {
        if self.last_error.is_some() {
            return None;
        }
        read(self).unwrap_or_else(|error| {
            self.last_error = Some(error);
            None
        })
    }

    fn read_header(&mut self) -> Parsed<Option<Header>> {
        self.stream.open_file()?;
        match header(&mut self.stream, &mut self.mistakes) {
            Ok(header) => Ok(Some(header)),
            Err(error) => self.mistakes.skip_header(error, &mut self.stream).map(|()| None),
        }
    }

    fn read_item(&mut self) -> Parsed<Option<Item<I>>> {
        let Self { stream, bodies, mistakes, .. } = self;
        while !stream.is_at_end() {
            let start = stream.position();
            match item(stream, bodies, mistakes) {
                Ok(None) => {}
                Ok(item) => return Ok(item),
                Err(error) => {
                    // The body after a broken signature may have mistakes of its own.
                    if mistakes.skip_item(error, start, stream)? {
                        block(stream, bodies, mistakes)?;
                    }
                }
            }
        }
        Ok(None)
    }
}
