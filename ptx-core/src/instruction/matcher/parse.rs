//! Reading one instruction. Each distinct head is resolved once.

use std::any::{Any, TypeId};

use foldhash::HashMap;

use super::arrange::{Arranger, Plan, Shape};
use super::head::{Candidate, Head};
use super::operand_list::read_operands;
use super::slots::Slots;
use crate::base::error::PtxParseError;
use crate::base::span::Span;
use crate::instruction::explain::modifiers::head_error;
use crate::instruction::explain::operands::operands_error;
use crate::instruction::set::InstructionSet;
use crate::instruction::table::SetTable;
use crate::instruction::untyped::UntypedInstruction;
use crate::lex::bytes::head_length;
use crate::lex::name::{Modifier, Name};
use crate::lex::stream::Opaque;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::{Generated, PtxParser};
use crate::operand::types::Operand;

/// The cache starts again at this size, so that input with ever new heads costs no memory.
const MAX_CACHED_HEADS: usize = 4096;
const MAX_PLANS_PER_HEAD: usize = 8;

/// What a stream keeps from one instruction to the next.
pub(crate) struct ParseState {
    set: TypeId,
    head_indices: HashMap<Box<[u8]>, usize>,
    /// Most heads again, as numbers, whose hashing and comparison do not branch on their length.
    short_head_indices: HashMap<u128, usize>,
    /// Heads with spaces, comments or repeats have endless spellings, so they go by their words.
    padded_head_indices: HashMap<(String, usize), usize>,
    heads: Vec<Resolved>,
    operands: Vec<Operand>,
    are_operands_usual: bool,
    shape: Shape,
    /// The plan of the current instruction, when it is not one to keep.
    single_plan: Plan,
    verbatim_plans: usize,
    unknown: Option<UntypedInstruction>,
    unknown_path: Vec<u16>,
}

struct Resolved {
    candidates: Vec<Candidate>,
    plans: Vec<(Shape, Plan)>,
}

impl<I: InstructionSet> Generated for I {
    /// Reads from the opcode through the semicolon.
    #[inline]
    fn read(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        with_matched::<I, I>(stream, I::build)
    }
}

/// Reads an instruction, and hands what [`InstructionSet::build`] takes to `work`.
#[inline(always)]
pub(crate) fn with_matched<I: InstructionSet, T>(
    stream: &mut PtxTokenStream<'_>,
    work: impl FnOnce(&[u16], &mut Slots<'_>) -> T,
) -> Result<T, PtxParseError> {
    let mut state = ParseState::take(stream, TypeId::of::<I>());
    let outcome = state.read(stream, &I::TABLE, work);
    stream.slot = Some(state);
    outcome
}

/// Parses the text of one instruction, and gives it `span`.
pub(crate) fn with_span<I: InstructionSet>(text: &str, span: Span) -> Result<I, PtxParseError> {
    let mut stream = PtxTokenStream::new(text);
    let instruction = with_matched::<I, I>(&mut stream, |path, slots| {
        slots.span = span;
        I::build(path, slots)
    })?;
    stream.expect_end()?;
    Ok(instruction)
}

/// The first `length` bytes of `text` as one number, if they fit and the text is long enough.
#[inline]
fn as_number(text: &[u8], length: usize) -> Option<u128> {
    let unused = 16_usize.checked_sub(length)?;
    u128::from_le_bytes(*text.first_chunk()?).checked_shl(8 * unused as u32)
}

impl Opaque for ParseState {}

impl ParseState {
    #[inline]
    fn take(stream: &mut PtxTokenStream<'_>, set: TypeId) -> Box<Self> {
        let kept =
            stream.slot.take().and_then(|kept| (kept as Box<dyn Any>).downcast::<Self>().ok());
        match kept {
            Some(state) if state.set == set => state,
            _ => Self::new(set),
        }
    }

    #[cold]
    fn new(set: TypeId) -> Box<Self> {
        Box::new(Self {
            set,
            head_indices: HashMap::default(),
            short_head_indices: HashMap::default(),
            padded_head_indices: HashMap::default(),
            heads: Vec::new(),
            operands: Vec::new(),
            are_operands_usual: true,
            shape: Shape::EMPTY,
            single_plan: Plan::EMPTY,
            verbatim_plans: 0,
            unknown: None,
            unknown_path: Vec::new(),
        })
    }

    /// Inlined, so that the slots are made where they are used. Copying them stalls the processor.
    #[inline(always)]
    fn read<T>(
        &mut self,
        stream: &mut PtxTokenStream<'_>,
        table: &SetTable,
        work: impl FnOnce(&[u16], &mut Slots<'_>) -> T,
    ) -> Result<T, PtxParseError> {
        let start = stream.position();
        let head = self.read_parts(stream, table)?;
        let span = stream.span_from(start);

        let kept = self.heads[head].plans.iter().position(|(known, _)| *known == self.shape);
        let (path, plan, unknown) = match kept.map(Some).or_else(|| self.plan(head)) {
            Some(kept) => {
                let Resolved { candidates, plans } = &self.heads[head];
                let plan = kept.map_or(&self.single_plan, |index| &plans[index].1);
                (&candidates[plan.candidate].path, plan, None)
            }
            None => {
                self.keep_unmatched(head, table, stream.source(), span)?;
                (&self.unknown_path, &Plan::EMPTY, self.unknown.as_ref())
            }
        };
        Ok(work(path, &mut Slots { plan, operands: &mut self.operands, unknown, span }))
    }

    /// Reads through the semicolon, and returns the index in `heads`.
    #[inline(never)]
    fn read_parts(
        &mut self,
        stream: &mut PtxTokenStream<'_>,
        table: &SetTable,
    ) -> Result<usize, PtxParseError> {
        let head = self.read_head(stream, table)?;
        self.shape = read_operands(stream, &mut self.operands, &mut self.are_operands_usual)?;
        Ok(head)
    }

    /// Matches the operands to a form, and gives the index of the plan if it was one to keep.
    #[inline(never)]
    fn plan(&mut self, head: usize) -> Option<Option<usize>> {
        let shape = self.shape;
        let mut arranger = Arranger::new(&self.operands);
        let Resolved { candidates, plans } = &mut self.heads[head];
        self.single_plan = arranger.arrange(candidates)?;
        if shape == Shape::UNUSUAL || arranger.saw_values || plans.len() == MAX_PLANS_PER_HEAD {
            return Some(None);
        }
        let form = candidates[self.single_plan.candidate].form;
        if self.single_plan.is_verbatim(form, &self.operands) {
            self.single_plan.plan_id = Some(self.verbatim_plans);
            self.verbatim_plans += 1;
        }
        plans.reserve_exact(1);
        plans.push((shape, self.single_plan));
        Some(Some(plans.len() - 1))
    }

    /// Reads the opcode and modifiers, and returns their index in `heads`.
    #[inline]
    fn read_head(
        &mut self,
        stream: &mut PtxTokenStream<'_>,
        table: &SetTable,
    ) -> Result<usize, PtxParseError> {
        let (start, rest) = (stream.position(), stream.rest());
        let length = head_length(rest);
        let known = match as_number(rest, length) {
            Some(number) => self.short_head_indices.get(&number),
            None => self.head_indices.get(&rest[..length]),
        };
        if let Some(&index) = known {
            stream.advance(length);
            // A head may go on after a space.
            if stream.peek() != b'.' {
                return Ok(index);
            }
            stream.resume_at(start);
        }
        self.resolve_head(stream, *table)
    }

    #[inline(never)]
    fn resolve_head(
        &mut self,
        stream: &mut PtxTokenStream<'_>,
        table: SetTable,
    ) -> Result<usize, PtxParseError> {
        let start = stream.position();
        let head = Head::lex(stream)?;
        let text = &stream.source()[stream.span_from(start).range()];
        let is_padded = text.len() > head.words.iter().map(|word| word.len()).sum();
        let padded = is_padded.then(|| (head.words.concat(), head.unbroken));
        let known = match &padded {
            Some(words) => self.padded_head_indices.get(words),
            None => self.head_indices.get(text),
        };
        if let Some(&index) = known {
            return Ok(index);
        }
        let candidates = head.candidates(table);
        if candidates.is_empty() && table.unknown_path().is_none() {
            return Err(head_error(stream.source(), &head, table));
        }
        if self.heads.len() == MAX_CACHED_HEADS {
            self.heads.clear();
            self.head_indices.clear();
            self.short_head_indices.clear();
            self.padded_head_indices.clear();
        }
        if !is_padded && let Some(number) = as_number(&stream.source()[start..], text.len()) {
            self.short_head_indices.insert(number, self.heads.len());
        }
        match padded {
            Some(words) => self.padded_head_indices.insert(words, self.heads.len()),
            None => self.head_indices.insert(text.into(), self.heads.len()),
        };
        self.heads.push(Resolved { candidates, plans: Vec::new() });
        Ok(self.heads.len() - 1)
    }

    /// Keeps an instruction that no form takes, if the set has a place for it.
    #[cold]
    fn keep_unmatched(
        &mut self,
        head: usize,
        table: &SetTable,
        source: &[u8],
        span: Span,
    ) -> Result<(), PtxParseError> {
        let Some(path) = table.unknown_path() else {
            return Err(operands_error(source, span, &self.heads[head].candidates, &self.operands));
        };
        let mut stream = PtxTokenStream::starting_at(source, span.start());
        let mut unknown = UntypedInstruction::new(
            Name::parse(&mut stream)?,
            Vec::new(),
            self.operands.drain(..).collect(),
        );
        while stream.peek() == b'.' {
            unknown.modifiers.push(Modifier::parse(&mut stream)?);
        }
        unknown.span = span;
        (self.unknown, self.unknown_path) = (Some(unknown), path);
        Ok(())
    }
}
