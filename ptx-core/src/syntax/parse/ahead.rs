//! Reading the items of a large module on several threads.
//!
//! The text is cut where an item seems to start, and the pieces are read at once. A piece counts only
//! if the one before it ended exactly at its start, so a wrong guess costs time and changes nothing.

use std::ops::Range;

use super::block::BodyReader;
use super::module::item;
use super::recovery::{Mistakes, starts_item};
use crate::instruction::set::InstructionSet;
use crate::lex::stream::PtxTokenStream;
use crate::parallel::{Crew, STATEMENT_BYTES};
use crate::tree::module::Item;

/// Reads items that start before `end` in parallel, and leaves `stream` after them.
///
/// It reads none of a small text, and stops before any mistake. The caller reads the rest.
pub(super) fn items_ahead<I: InstructionSet>(
    stream: &mut PtxTokenStream<'_>,
    end: usize,
    new_reader: fn() -> BodyReader<I>,
) -> Vec<Item<I>> {
    let (source, mut items) = (stream.source(), Vec::new());
    let text = stream.position()..end.min(source.len());
    let crew = Crew::for_size(text.len() / STATEMENT_BYTES);
    if crew.is_alone() {
        return items;
    }
    let new_worker = || {
        let (mut stream, mut bodies) = (PtxTokenStream::new(source), new_reader());
        move |piece: Range<usize>| {
            let (mut items, mut read_to) = (Vec::new(), None);
            stream.resume_at(piece.start);
            while stream.position() < piece.end
                && let Ok(Some(next)) = item(&mut stream, &mut bodies, &mut Mistakes::strict())
            {
                items.push(next);
                read_to = Some(stream.span_from(0).end());
            }
            (items, read_to, piece.end)
        }
    };
    let pieces = cut(source, text, crew.job_size() * STATEMENT_BYTES);
    crew.run(pieces, new_worker, |(read, read_to, next_start)| {
        items.extend(read);
        read_to.into_iter().for_each(|offset| stream.resume_at(offset));
        stream.position() == next_start
    });
    items
}

/// Cuts `text` into pieces of at least `length` bytes, each after a `}` or `};` that ends an item.
fn cut(source: &[u8], text: Range<usize>, length: usize) -> Vec<Range<usize>> {
    let (mut pieces, mut start, mut from) = (Vec::new(), text.start, text.start + length);
    while let Some(distance) = source.get(from..text.end).and_then(|it| memchr::memchr(b'}', it)) {
        let mut ahead = PtxTokenStream::starting_at(source, from + distance + 1);
        ahead.eat(b';');
        // A comment that never ends would be searched again after each brace in it.
        from = if ahead.rest().starts_with(b"/*") { text.end } else { ahead.position() };
        if from < text.end && ahead.peek() == b'.' && starts_item(&ahead) {
            pieces.push(start..from);
            (start, from) = (from, from + length);
        }
    }
    pieces.push(start..text.end);
    pieces
}
