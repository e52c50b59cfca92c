//! Reading one instruction. Each distinct head is resolved once.

use foldhash::HashMap;

use super::arrange::{Arranger, Plan, Shape, Source};
use super::explain;
use super::head::{Candidate, Head};
use super::operand_list::read_operands;
use super::slots::Slots;
use super::table::{Codes, MAX_SLOTS, SetTable};
use super::{InstructionSet, UntypedInstruction};
use crate::stream::head_length;
use crate::{Modifier, Name, Operand, PtxParseError, PtxParser, PtxTokenStream, Span};

/// The cache starts again at this size, so that input with ever new heads costs no memory.
const MAX_CACHED_HEADS: usize = 4096;
const MAX_PLANS_PER_HEAD: usize = 8;

/// What a stream keeps from one instruction to the next.
pub(crate) struct ParseState<'a> {
    set: std::any::TypeId,
    head_indices: HashMap<&'a [u8], usize>,
    /// Heads with spaces, comments or repeats have endless spellings, so they go by their words.
    padded_head_indices: HashMap<(Vec<&'a str>, usize), usize>,
    heads: Vec<Resolved>,
    operands: Vec<Operand>,
    /// The plan of the current instruction, when it is not one to keep.
    single_plan: Plan,
    unknown: Option<UntypedInstruction>,
    unknown_path: Vec<u16>,
}

struct Resolved {
    candidates: Vec<Candidate>,
    plans: Vec<(Shape, Plan)>,
}

impl<I: InstructionSet> PtxParser for I {
    /// Reads from the opcode through the semicolon.
    #[inline]
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        let mut state = ParseState::take(stream, std::any::TypeId::of::<I>());
        let instruction =
            state.read(stream, &I::TABLE).map(|(path, mut slots)| I::build(path, &mut slots));
        stream.instructions = Some(state);
        instruction
    }
}

/// Parses the text of one instruction, and gives it `span`.
pub(super) fn with_span<I: InstructionSet>(text: &str, span: Span) -> Result<I, PtxParseError> {
    let mut stream = PtxTokenStream::new(text);
    let mut state = ParseState::new(std::any::TypeId::of::<I>());
    let (path, mut slots) = state.read(&mut stream, &I::TABLE)?;
    stream.expect_end()?;
    slots.span = span;
    Ok(I::build(path, &mut slots))
}

impl<'a> ParseState<'a> {
    #[inline]
    fn take(stream: &mut PtxTokenStream<'a>, set: std::any::TypeId) -> Box<Self> {
        match stream.instructions.take() {
            Some(state) if state.set == set => state,
            _ => Self::new(set),
        }
    }

    #[cold]
    fn new(set: std::any::TypeId) -> Box<Self> {
        Box::new(Self {
            set,
            head_indices: HashMap::default(),
            padded_head_indices: HashMap::default(),
            heads: Vec::new(),
            operands: Vec::new(),
            single_plan: Plan {
                candidate: 0,
                codes: Codes::default(),
                sources: [Source::ABSENT; MAX_SLOTS],
            },
            unknown: None,
            unknown_path: Vec::new(),
        })
    }

    fn read(
        &mut self,
        stream: &mut PtxTokenStream<'a>,
        table: &SetTable,
    ) -> Result<(&[u16], Slots<'_>), PtxParseError> {
        let start = stream.position();
        let head = self.read_head(stream, table)?;
        let shape = read_operands(stream, &mut self.operands)?;
        let span = stream.span_from(start);

        let mut kept = self.heads[head].plans.iter().position(|(known, _)| *known == shape);
        if kept.is_none() {
            match self.plan(head, shape) {
                Some(index) => kept = index,
                None => return self.unmatched(head, table, stream.source(), span),
            }
        }
        let resolved = &self.heads[head];
        let plan = kept.map_or(&self.single_plan, |index| &resolved.plans[index].1);
        let slots = Slots { plan, operands: &mut self.operands, unknown: None, span };
        Ok((&resolved.candidates[plan.candidate].path, slots))
    }

    /// Matches the operands to a form, and gives the index of the plan if it was one to keep.
    #[inline(never)]
    fn plan(&mut self, head: usize, shape: Shape) -> Option<Option<usize>> {
        let mut arranger = Arranger::new(&self.operands);
        let Resolved { candidates, plans } = &mut self.heads[head];
        self.single_plan = arranger.arrange(candidates)?;
        if shape == Shape::UNUSUAL || arranger.saw_values || plans.len() == MAX_PLANS_PER_HEAD {
            return Some(None);
        }
        plans.reserve_exact(1);
        plans.push((shape, self.single_plan));
        Some(Some(plans.len() - 1))
    }

    /// Reads the opcode and modifiers, and returns their index in `heads`.
    #[inline]
    fn read_head(
        &mut self,
        stream: &mut PtxTokenStream<'a>,
        table: &SetTable,
    ) -> Result<usize, PtxParseError> {
        let (start, rest) = (stream.position(), stream.rest());
        let text = &rest[..head_length(rest)];
        if let Some(&index) = self.head_indices.get(text) {
            stream.advance(text.len());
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
        stream: &mut PtxTokenStream<'a>,
        table: SetTable,
    ) -> Result<usize, PtxParseError> {
        let start = stream.position();
        let head = Head::lex(stream)?;
        let text = &stream.source()[stream.span_from(start).range()];
        let is_padded = text.len() > head.words.iter().map(|word| word.len()).sum();
        let padded = is_padded.then(|| (head.words.clone(), head.unbroken));
        let known = match &padded {
            Some(words) => self.padded_head_indices.get(words),
            None => self.head_indices.get(text),
        };
        if let Some(&index) = known {
            return Ok(index);
        }
        let candidates = head.candidates(table);
        if candidates.is_empty() && table.unknown_path().is_none() {
            return Err(explain::head(stream.source(), &head, table));
        }
        if self.heads.len() == MAX_CACHED_HEADS {
            self.heads.clear();
            self.head_indices.clear();
            self.padded_head_indices.clear();
        }
        match padded {
            Some(words) => self.padded_head_indices.insert(words, self.heads.len()),
            None => self.head_indices.insert(text, self.heads.len()),
        };
        self.heads.push(Resolved { candidates, plans: Vec::new() });
        Ok(self.heads.len() - 1)
    }

    /// Keeps an instruction that no form takes, if the set has a place for it.
    #[cold]
    fn unmatched(
        &mut self,
        head: usize,
        table: &SetTable,
        source: &[u8],
        span: Span,
    ) -> Result<(&[u16], Slots<'_>), PtxParseError> {
        let Some(path) = table.unknown_path() else {
            return Err(explain::operands(
                source,
                span,
                &self.heads[head].candidates,
                &self.operands,
            ));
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
        self.unknown_path = path;
        let slots = Slots {
            plan: &self.single_plan,
            operands: &mut [],
            unknown: Some(self.unknown.insert(unknown)),
            span,
        };
        Ok((&self.unknown_path, slots))
    }
}
