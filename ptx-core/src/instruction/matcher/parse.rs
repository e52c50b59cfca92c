//! Reading one instruction.

use std::any::{Any, TypeId};
use std::cell::Cell;

use super::arrange::{Arranger, Plan};
use super::cache::{HeadCache, HeadId, Recipe, RecipeId};
use super::head::Head;
use super::operand_list::OperandList;
use super::shape::Shape;
use super::slots::Slots;
use crate::base::error::Parsed;
use crate::base::span::Span;
use crate::instruction::explain::operands::operands_error;
use crate::instruction::scope::Scope;
use crate::instruction::table::SetTable;
use crate::instruction::untyped::UntypedInstruction;
use crate::lex::name::{Modifier, Name};
use crate::lex::stream::{Opaque, PtxTokenStream};
use crate::lex::traits::PtxParser;
use crate::lex::window::Window;

/// Reads the instructions of one set. Between calls it is kept in the stream's `slot`.
pub(crate) struct InstructionReader {
    set: TypeId,
    table: SetTable,
    scope: Scope,
    cache: HeadCache,
    operands: OperandList,
    verbatim_plans: usize,
    unknown: Option<UntypedInstruction>,
}

impl Opaque for InstructionReader {}

thread_local! {
    /// The last reader on this thread. The next module or lone instruction has mostly the same heads.
    static SPARE: Cell<Option<Box<InstructionReader>>> = const { Cell::new(None) };
}

impl InstructionReader {
    /// Takes the reader for `set` out of `stream`, or makes one with `tables`.
    #[inline]
    pub(crate) fn take_from(
        stream: &mut PtxTokenStream<'_>,
        set: TypeId,
        tables: fn() -> (SetTable, Scope),
    ) -> Box<Self> {
        match Self::kept_in(stream) {
            Some(reader) if reader.set == set => reader,
            _ => Self::new(set, tables()),
        }
    }

    /// Leaves the reader in `stream` for the next caller.
    #[inline]
    pub(crate) fn return_to(self: Box<Self>, stream: &mut PtxTokenStream<'_>) {
        stream.slot = Some(self);
    }

    /// Gives `stream` the reader that this thread has kept, if that was made in the same `scope`.
    pub(crate) fn lend_spare(stream: &mut PtxTokenStream<'_>, scope: Scope) {
        let spare = SPARE.try_with(Cell::take).ok().flatten();
        spare.filter(|it| it.scope == scope).into_iter().for_each(|it| it.return_to(stream));
    }

    /// Keeps the reader of `stream` for [`lend_spare`](Self::lend_spare).
    pub(crate) fn keep_spare(stream: &mut PtxTokenStream<'_>) {
        let _ = SPARE.try_with(|spare| spare.set(Self::kept_in(stream)));
    }

    #[inline]
    fn kept_in(stream: &mut PtxTokenStream<'_>) -> Option<Box<Self>> {
        (stream.slot.take()? as Box<dyn Any>).downcast().ok()
    }

    #[cold]
    fn new(set: TypeId, (table, scope): (SetTable, Scope)) -> Box<Self> {
        let (cache, operands) = (HeadCache::new(), OperandList::default());
        Box::new(Self { set, table, scope, cache, operands, verbatim_plans: 0, unknown: None })
    }

    /// Reads from the opcode through the semicolon.
    #[inline(never)]
    pub(crate) fn read(&mut self, stream: &mut PtxTokenStream<'_>) -> Parsed<RecipeId> {
        self.read_if_usual(stream).unwrap_or_else(|| self.read_any(stream))
    }

    /// Reads the next statement if it is an instruction with a recent head and a usual first operand.
    /// Otherwise nothing is consumed.
    #[inline(always)]
    pub(crate) fn read_if_usual(
        &mut self,
        stream: &mut PtxTokenStream<'_>,
    ) -> Option<Parsed<RecipeId>> {
        let (start, window) = (stream.position(), Window::over(stream.rest())?);
        let (head, length) = self.cache.recent_head(window)?;
        let blanks = match window.at(length)? {
            [b' ', b'\t', ..] => 2,
            after => after.iter().position(|byte| !matches!(byte, b' ' | b'\t'))?,
        };
        let shape = self.operands.read_if_usual(stream, window, length + blanks)?;
        Some(shape.and_then(|shape| self.recipe_for(head, shape, start, stream)))
    }

    /// Reads an instruction, whatever its head and layout.
    #[inline(never)]
    pub(crate) fn read_any(&mut self, stream: &mut PtxTokenStream<'_>) -> Parsed<RecipeId> {
        let start = stream.position();
        let head = self.cache.read_head(stream, &self.table)?;
        let shape = self.operands.read(stream)?;
        self.recipe_for(head, shape, start, stream)
    }

    /// The recipe for the instruction that was just read, from `start` on.
    #[inline(always)]
    fn recipe_for(
        &mut self,
        head: HeadId,
        shape: Shape,
        start: usize,
        stream: &PtxTokenStream<'_>,
    ) -> Parsed<RecipeId> {
        match self.cache.find_recipe(head, shape) {
            Some(recipe) => Ok(recipe),
            None => self.arrange(head, shape, stream.source(), stream.span_from(start)),
        }
    }

    /// What [`InstructionSet::build`] takes, for the instruction that was read last.
    #[inline(always)]
    pub(crate) fn parts(&mut self, recipe: RecipeId, span: Span) -> (&[u16], Slots<'_>) {
        let Recipe { path, plan } = self.cache.recipe(recipe);
        (path, Slots { plan, operands: self.operands.as_mut_vec(), unknown: &self.unknown, span })
    }

    /// Matches the operands to one of the head's forms.
    #[inline(never)]
    fn arrange(
        &mut self,
        head: HeadId,
        shape: Shape,
        source: &[u8],
        span: Span,
    ) -> Parsed<RecipeId> {
        let operands = self.operands.as_slice();
        let mut arranger = Arranger::new(operands);
        // The cache may hold only the first form that fits the head.
        let mut plan = arranger.arrange_as_written(self.cache.candidates(head));
        if plan.is_none() {
            let mut stream = PtxTokenStream::starting_at(source, span.start());
            self.cache.find_all_candidates(head, &mut stream, self.table)?;
            plan = arranger.arrange(self.cache.candidates(head));
        }
        let candidates = self.cache.candidates(head);
        let Some(mut plan) = plan else {
            return match self.table.unknown_path() {
                Some(path) => self.keep_unknown(path, source, span),
                None => Err(operands_error(source, span, candidates, operands)),
            };
        };
        let candidate = &candidates[plan.candidate];
        let path = candidate.path.as_slice().into();
        plan.form = Some(candidate.form);
        if shape == Shape::UNUSUAL || arranger.saw_values || !self.cache.has_room_for_recipe(head) {
            return Ok(self.cache.keep_once(Recipe { path, plan }));
        }
        if plan.is_verbatim(candidate.form, operands) {
            plan.plan_id = Some(self.verbatim_plans);
            self.verbatim_plans += 1;
        }
        Ok(self.cache.keep(head, shape, Recipe { path, plan }))
    }

    /// Keeps an instruction that no form takes, for the set's member at `path`.
    #[cold]
    fn keep_unknown(&mut self, path: Vec<u16>, source: &[u8], span: Span) -> Parsed<RecipeId> {
        let mut stream = PtxTokenStream::starting_at(source, span.start());
        if self.scope.has_blocks()
            && let Some(strict) =
                self.scope.strict_table_for(&Head::lex(&mut stream.lookahead())?.words)
        {
            // No form took it, so this fails, and says why.
            Self::new(self.set, (strict, Scope::NONE)).read_any(&mut stream.lookahead())?;
        }
        let mnemonic = Name::parse(&mut stream)?;
        let mut unknown = UntypedInstruction::new(mnemonic, Vec::new(), self.operands.take());
        while stream.peek() == b'.' {
            unknown.modifiers.push(Modifier::parse(&mut stream)?);
        }
        unknown.span = span;
        self.unknown = Some(unknown);
        Ok(self.cache.keep_once(Recipe { path: path.into(), plan: Plan::EMPTY }))
    }
}
