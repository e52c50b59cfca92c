//! What the code from `ptx-macros` refers to. None of it is public API.

pub use serde;

pub use crate::check::instruction::expected::{Expected, Kinds};
pub use crate::instruction::class::{Class, type_bits};
pub use crate::instruction::node::{Holds, Member, Node, debug_node, equal_nodes, hash_node};
pub use crate::instruction::print::display_node;
pub use crate::instruction::rule::{Amount, Base, Condition, Effect, Expectation, Rule, Subject};
pub use crate::instruction::slots::{Choice, Slots};
pub use crate::instruction::table::{
    Codes, Form, ModifierSlot, OperandKind, OperandSlot, SetTable, split_words,
};
pub use crate::instruction::unknown::{deserialize_instruction, serialize_node};
pub use crate::syntax::{deserialize_text, parse_whole};
pub use crate::token::tokenize;
pub use crate::{
    AddressOperand, Architecture, ArchitectureKind, Direction, Flow, Gate, GeneralOperand,
    InstructionSet, OperandMut, OperandRef, PtxParseError, PtxParser, PtxToken, PtxTokenStream,
    PtxUnparser, Role, Span, Version,
};

/// The index of the longest of `spellings` that is next in `stream`.
pub fn parse_choice(
    stream: &mut PtxTokenStream<'_>,
    spellings: &[&'static str],
) -> Result<usize, PtxParseError> {
    let start = stream.position();
    let mut longest = None;
    for (index, spelling) in spellings.iter().enumerate() {
        stream.resume_at(start);
        let is_next = split_words(spelling).all(|word| {
            (!word.starts_with('.') || stream.peek_modifier() == word) && stream.eat_word(word)
        });
        let end = stream.span_from(start).end();
        if is_next && longest.is_none_or(|(_, known)| end > known) {
            longest = Some((index, end));
        }
    }
    stream.resume_at(longest.map_or(start, |(_, end)| end));
    longest
        .map(|(index, _)| index)
        .ok_or_else(|| stream.unexpected_word("a value of this modifier", spellings))
}

pub fn read_choice<T: Choice>(stream: &mut PtxTokenStream<'_>) -> Result<T, PtxParseError> {
    Ok(T::VALUES.get(parse_choice(stream, T::SPELLINGS)?).copied().unwrap_or(T::FIRST))
}

pub fn choice_spelled<T: Choice>(spelling: &str) -> Option<T> {
    T::VALUES.get(T::SPELLINGS.iter().position(|known| *known == spelling)?).copied()
}

/// The index of the variant that a path starts with, and the path inside that variant.
#[inline]
pub fn split_path(path: &[u16]) -> (u16, &[u16]) {
    path.split_first().map_or((0, path), |(first, rest)| (*first, rest))
}
