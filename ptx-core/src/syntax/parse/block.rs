//! Bodies: the loop over statements, which is where most of the time goes.

use std::iter::once_with;

use super::recovery::Mistakes;
use super::statement::{explain_instruction, statement};
use crate::base::error::{Parsed, PtxParseError};
use crate::base::limits::MAX_NESTING;
use crate::base::span::Span;
use crate::instruction::matcher::parse::InstructionReader;
use crate::instruction::set::{InstructionSet, reader_for};
use crate::lex::bytes::register_length;
use crate::lex::short_name::ShortName;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::tree::function::Signature;
use crate::tree::statement::{Block, Guard, InstructionStatement, Label, Statement};

impl<I: InstructionSet> PtxParser for Block<I> {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        block(stream, &mut BodyReader::whole(), &mut Mistakes::strict())
    }
}

/// How bodies are read, with a buffer that serves one body after another.
pub(crate) struct BodyReader<I> {
    /// The statements of all open blocks, so that each block is allocated once, at its exact size.
    pending: Vec<Statement<I>>,
    skips_instructions: bool,
}

impl<I> BodyReader<I> {
    /// Reads every statement.
    pub(crate) fn whole() -> Self {
        Self { pending: Vec::new(), skips_instructions: false }
    }

    /// Leaves out the instructions, each taken to end at the next `;`.
    pub(crate) fn outline() -> Self {
        Self { pending: Vec::new(), skips_instructions: true }
    }
}

/// Reads a block and the blocks inside it, without recursion.
pub(super) fn block<I: InstructionSet>(
    stream: &mut PtxTokenStream<'_>,
    reader: &mut BodyReader<I>,
    mistakes: &mut Mistakes,
) -> Parsed<Block<I>> {
    let mut instructions = reader_for::<I>(stream);
    let block = read_block(stream, reader, &mut instructions, mistakes);
    instructions.return_to(stream);
    block
}

fn read_block<I: InstructionSet>(
    stream: &mut PtxTokenStream<'_>,
    reader: &mut BodyReader<I>,
    instructions: &mut InstructionReader,
    mistakes: &mut Mistakes,
) -> Parsed<Block<I>> {
    let BodyReader { pending, skips_instructions } = reader;
    // Of each open block: the offset of its brace, and the index of its first statement.
    let mut innermost = (stream.position(), 0);
    let mut outer = Vec::new();
    let mut is_abandoned = false;
    stream.expect(b'{')?;
    pending.clear();
    loop {
        if is_abandoned || stream.eat(b'}') {
            let block = Block {
                statements: split_off(pending, innermost.1),
                span: stream.span_from(innermost.0),
            };
            let Some(parent) = outer.pop() else {
                return Ok(block);
            };
            innermost = parent;
            pending.push(Statement::Block(block));
        } else if stream.peek() == b'{' {
            if outer.len() == MAX_NESTING {
                return Err(stream.too_deep("blocks"));
            }
            outer.push(innermost);
            innermost = (stream.position(), pending.len());
            stream.advance(1);
        } else if stream.peek() == b'@' || is_at_opcode(stream) {
            if *skips_instructions {
                skip_instruction(stream);
            } else if let Err((start, error)) = guarded_run(stream, instructions, pending) {
                is_abandoned = recover(error, start, innermost.0, stream, mistakes)?;
            }
        } else if let Some((name, span)) = usual_label(stream) {
            pending.extend(once_with(|| Statement::Label(Label { name: name.into(), span })));
        } else {
            let start = stream.position();
            match statement(stream) {
                Ok(Some(statement)) => pending.push(statement),
                Ok(None) => {}
                Err(error) => is_abandoned = recover(error, start, innermost.0, stream, mistakes)?,
            }
        }
    }
}

/// An error, and the offset of the statement that it is in.
type FaultyStatement = (usize, PtxParseError);

/// Reads an instruction that may have a guard, and those without one that follow it.
#[inline]
fn guarded_run<I: InstructionSet>(
    stream: &mut PtxTokenStream<'_>,
    instructions: &mut InstructionReader,
    pending: &mut Vec<Statement<I>>,
) -> Result<(), FaultyStatement> {
    let (start, first) = (stream.position(), pending.len());
    let usual = usual_guard(stream);
    let other = match usual {
        Some(_) => None,
        None => Guard::parse_if_next(stream).map_err(|error| (start, error))?,
    };
    let outcome = instruction_run(stream, instructions, pending);
    let has_read_first = pending.len() > first;
    let is_guarded = usual.is_some() || other.is_some();
    let is_faulty_guarded = is_guarded && !has_read_first;
    if is_guarded && let Some(Statement::Instruction(statement)) = pending.get_mut(first) {
        statement.guard = match usual {
            Some((name, negated)) => Some(Guard { predicate: name.into(), negated }),
            None => other,
        };
        statement.span = Span::new(start, statement.span.end());
    }
    outcome.map_err(|(opcode, error)| {
        let error = explain_instruction(error, opcode, is_faulty_guarded, stream);
        (if has_read_first { opcode } else { start }, error)
    })
}

/// Reads instructions up to the next guard or other statement.
#[inline(never)]
fn instruction_run<I: InstructionSet>(
    stream: &mut PtxTokenStream<'_>,
    instructions: &mut InstructionReader,
    pending: &mut Vec<Statement<I>>,
) -> Result<(), FaultyStatement> {
    let mut start = stream.position();
    let mut recipe = instructions.read(stream).map_err(|error| (start, error))?;
    loop {
        let span = stream.span_from(start);
        let (path, mut slots) = instructions.parts(recipe, span);
        let instruction = I::build(path, &mut slots);
        // The next is read before this one is moved: moving a value just written stalls the processor.
        start = stream.position();
        let next = instructions
            .read_if_usual(stream)
            .or_else(|| is_at_opcode(stream).then(|| instructions.read_any(stream)));
        pending.extend(once_with(|| {
            Statement::Instruction(InstructionStatement { guard: None, instruction, span })
        }));
        let Some(next) = next else { return Ok(()) };
        recipe = next.map_err(|error| (start, error))?;
    }
}

/// Moves past the next `;` that is in no comment or line marker.
#[inline]
fn skip_instruction(stream: &mut PtxTokenStream<'_>) {
    loop {
        let rest = stream.rest();
        let Some(found) = memchr::memchr3(b';', b'/', b'#', rest) else {
            return stream.advance(rest.len());
        };
        // Moving to a comment steps over it.
        stream.advance(if found > 0 && rest[found] != b';' { found } else { found + 1 });
        if rest[found] == b';' {
            return;
        }
        // The rest is inside a comment that never ends.
        if stream.rest().starts_with(b"/*") {
            return stream.advance(stream.rest().len());
        }
    }
}

#[inline(always)]
fn is_at_opcode(stream: &PtxTokenStream<'_>) -> bool {
    // A label has no dot, and most mnemonics are followed by one.
    let is_dotted = || {
        stream.rest().first_chunk::<9>().is_some_and(|text| {
            let [word @ .., _] = *text;
            text[register_length(u64::from_le_bytes(word))] == b'.'
        })
    };
    stream.peek().is_ascii_lowercase() && (is_dotted() || stream.byte_after_word() != b':')
}

/// Reads a guard such as `@%p1` or `@!p`: its predicate, and whether that is negated.
#[inline(always)]
fn usual_guard(stream: &mut PtxTokenStream<'_>) -> Option<(ShortName, bool)> {
    let text @ [b'@', second, ..] = stream.rest().first_chunk::<16>()? else { return None };
    let start = 1 + usize::from(*second == b'!');
    let (name, length) = ShortName::lex_usual(&text[start..])?;
    let end = start + length;
    match text[end..] {
        [b' ', b'a'..=b'z', ..] => stream.advance_to(end, end + 1),
        _ => stream.advance(end),
    }
    Some((name, start == 2))
}

/// Reads a label such as `$L__BB0_1:`, unless a directive follows, whose name it may be.
#[inline(always)]
fn usual_label(stream: &mut PtxTokenStream<'_>) -> Option<(ShortName, Span)> {
    let (start, rest) = (stream.position(), stream.rest());
    let (name, length) = ShortName::lex_any(rest)?;
    if rest.get(length) != Some(&b':') || stream.byte_after(length + 1) == b'.' {
        return None;
    }
    stream.advance(length + 1);
    Some((name, stream.span_from(start)))
}

/// Moves the statements from `first` on out of `pending`.
fn split_off<T>(pending: &mut Vec<T>, first: usize) -> Vec<T> {
    /// A copy of a longer body would double the peak of a module that is one huge function.
    const LONGEST_COPIED: usize = 1 << 13;
    if first > 0 || pending.len() <= LONGEST_COPIED {
        return pending.split_off(first);
    }
    let mut statements = std::mem::take(pending);
    statements.shrink_to_fit();
    statements
}

/// Reports a statement's error, and tells whether its cause is that the body was never closed.
#[cold]
fn recover(
    error: PtxParseError,
    start: usize,
    brace: usize,
    stream: &mut PtxTokenStream<'_>,
    mistakes: &mut Mistakes,
) -> Parsed<bool> {
    let mut ahead = PtxTokenStream::starting_at(stream.source(), start);
    let (expected, help) = if ahead.is_at_end() {
        ("`}`", "close the body with `}`")
    } else if ahead.peek_word() == ".section" || is_definition(&mut ahead) {
        ("`}` before the next item", "close the body above with `}`")
    } else {
        mistakes.skip_statement(error, start, stream)?;
        return Ok(false);
    };
    stream.resume_at(start);
    let error = stream.unexpected(expected).with_help(help);
    mistakes.report(error.with_note(Span::new(brace, brace + 1), "this `{` is never closed"))?;
    Ok(true)
}

/// Whether a kernel is next, or a function with a body.
fn is_definition(ahead: &mut PtxTokenStream<'_>) -> bool {
    Signature::parse(ahead).is_ok_and(|signature| signature.is_kernel() || ahead.peek() == b'{')
}
