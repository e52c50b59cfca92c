//! Writing and reading the JSON of a large module in pieces, on several threads.

use std::io;
use std::ops::Range;

use memchr::memmem;

use super::flat::Statements;
use super::formats::Read;
use super::module::{SpellableItem, with_body};
use super::writer::append;
use crate::instruction::set::InstructionSet;
use crate::parallel::Crew;
use crate::tree::module::{Item, Module};
use crate::tree::parts::Part;
use crate::tree::statement::Block;

/// About the bytes of JSON for one statement.
const STATEMENT_BYTES: usize = 240;

/// What closes the list of items, and the module.
const END: &str = "]}";

/// Writes what `serde_json` would write for the whole module.
pub(super) fn write<I: InstructionSet>(
    module: &Module<I>,
    writer: &mut dyn io::Write,
) -> io::Result<()> {
    let mut frame = Vec::new();
    append(&Module::<I>::new(module.header.clone()), &mut frame);
    let mut outcome = writer.write_all(&frame[..frame.len() - END.len()]);
    let (crew, batches) = module.parts();
    let write_batch = |batch: Vec<Part>| {
        let mut json = Vec::with_capacity(crew.job_size() * STATEMENT_BYTES * 3 / 2);
        batch.into_iter().for_each(|part| write_part(module, part, &mut json));
        json
    };
    crew.run(
        batches,
        || write_batch,
        |json| {
            if outcome.is_ok() {
                outcome = writer.write_all(&json);
            }
            outcome.is_ok()
        },
    );
    outcome.and_then(|()| writer.write_all(END.as_bytes()))
}

fn write_part<I: InstructionSet>(module: &Module<I>, part: Part, out: &mut Vec<u8>) {
    let (item, is_first) = (&module.items[part.item], part.statements.start == 0);
    out.extend((is_first && part.item > 0).then_some(b','));
    let Item::Function(function) = item else { return append(item, out) };
    let is_last = part.statements.end == function.body.statements.len();
    // The frame is the function with an empty body, which is its last list. The statements go there.
    let mut frame = Vec::new();
    if is_first || is_last {
        append(&with_body(function, Block::new()), &mut frame);
    }
    let body = memchr::memrchr(b'[', &frame).unwrap_or_default();
    out.extend(if is_first { &frame[..body] } else { &[] });
    let bracket = out.len();
    append(&Statements(&function.body.statements[part.statements]), out);
    out[bracket] = if is_first { b'[' } else { b',' };
    out.pop();
    out.extend(if is_last { &frame[body + 1..] } else { &[] });
}

/// Reads a module that is laid out as [`write`] does it, if that is worth several threads.
///
/// It gives nothing for another layout or for any mistake. The caller then reads the text in one piece.
pub(super) fn read<I: InstructionSet>(json: &str) -> Option<Module<I>> {
    let crew = Crew::for_size(json.len() / STATEMENT_BYTES);
    let json = json.trim_end_matches([' ', '\t', '\r', '\n']).strip_suffix(END);
    let json = json.filter(|_| !crew.is_alone())?;
    let (mut module, mut is_whole) = (None::<Module<I>>, true);
    // The first piece parses with `END` appended only if the cut lies between two items of the module.
    let read_piece = |piece: Range<usize>| match piece.start {
        0 => Some(Piece::Start(serde_json::from_str(&[&json[piece], END].concat()).ok()?)),
        _ => read_items(&json[piece]).map(Piece::Items),
    };
    crew.run(
        cut(json, crew.job_size() * STATEMENT_BYTES)?,
        || read_piece,
        |piece| {
            match (piece, &mut module) {
                (Some(Piece::Start(start)), _) => module = Some(start),
                (Some(Piece::Items(items)), Some(module)) if !module.items.is_empty() => {
                    module.items.extend(items);
                }
                _ => is_whole = false,
            }
            is_whole
        },
    );
    module.filter(|_| is_whole)
}

enum Piece<I> {
    /// The header and the first items.
    Start(Module<I>),
    Items(Vec<Item<I>>),
}

/// Cuts `json` into two or more pieces, each but the first starting at the comma before a function.
fn cut(json: &str, length: usize) -> Option<Vec<Range<usize>>> {
    let function = memmem::Finder::new(r#",{"function":"#);
    let (mut pieces, mut start) = (Vec::new(), 0);
    while let Some(distance) =
        json.as_bytes().get(start + length..).and_then(|it| function.find(it))
    {
        pieces.push(start..start + length + distance);
        start += length + distance;
    }
    pieces.push(start..json.len());
    (start > 0).then_some(pieces)
}

/// Reads items that each follow a comma.
fn read_items<I: InstructionSet>(mut json: &str) -> Option<Vec<Item<I>>> {
    let mut items = Vec::new();
    while !json.is_empty() {
        json = json.strip_prefix(',')?;
        let mut values = serde_json::Deserializer::from_str(json).into_iter();
        let Read::<SpellableItem, _>(item, _) = values.next()?.ok()?;
        items.push(item);
        json = &json[values.byte_offset()..];
    }
    Some(items)
}
