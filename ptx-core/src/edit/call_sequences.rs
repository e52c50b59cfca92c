//! Keeping new code out from between a call and the accesses to its `.param` variables.
//!
//! The calling convention wants the stores of the arguments directly before the call, and the loads
//! of the results directly after it, with no change of control flow in between.

use foldhash::{HashMap, HashSet};
use ptx_grammar::collect::CollectVec;

use super::error::{EditError, Refusal};
use super::footprint::Footprint;
use super::locals::call_parameters;
use super::pending::{Edit, Replaced, Spot};
use super::snippet::SnippetParser;
use super::splice::Kind;
use crate::base::span::{Span, Spanned};
use crate::instruction::set::InstructionSet;
use crate::instruction::view::control::Flow;
use crate::instruction::view::memory::Direction;
use crate::instruction::view::parts::InstructionView;
use crate::lex::name::Name;
use crate::tree::statement::{Block, Statement};
use crate::tree::traversal::Step;
use crate::vocabulary::memory::MemorySpace;

/// A statement other than a block, with its span. `None` stands for a brace.
type Piece<'a, I> = (Span, Option<&'a Statement<I>>);

/// The positions among a body's pieces of a call's first store, the call, and its last load.
struct Sequence<'a> {
    first: usize,
    call: usize,
    last: usize,
    parameters: HashSet<&'a Name>,
}

/// Returns the `.param` variable that a load or a store accesses.
pub(super) fn accessed_parameter(view: InstructionView<'_>) -> Option<(&Name, Direction)> {
    let access = view.memory_accesses().into_iter().find(|it| it.space == MemorySpace::Param)?;
    Some((access.address.as_address()?.base()?, access.direction))
}

fn pieces<I>(body: &Block<I>) -> Vec<Piece<'_, I>> {
    let mut ends = Vec::new();
    let brace = |offset| (Span::new(offset, offset + 1), None);
    let piece = |step: Step<_>| match step {
        Step::Statement(statement) => Some((Statement::span(statement), Some(statement))),
        Step::Enter(block) => {
            ends.push(Statement::span(block).end());
            Some(brace(Statement::span(block).start()))
        }
        Step::Leave => ends.pop().map(|end| brace(end - 1)),
    };
    body.traverse().filter_map(piece).collect_vec()
}

fn sequences<'a, I: InstructionSet>(pieces: &[Piece<'a, I>]) -> Vec<Sequence<'a>> {
    let mut found: Vec<Sequence<'a>> = Vec::new();
    // The first store to each variable since control last forked or joined.
    let (mut stores, mut awaits_results) = (HashMap::default(), false);
    for (index, &(_, statement)) in pieces.iter().enumerate() {
        let view = match statement {
            Some(Statement::Instruction(statement)) => Some(statement.instruction.view()),
            Some(Statement::Label(_)) => None,
            _ => continue,
        };
        if let Some(view) = view.filter(|view| view.flow() == Flow::Next) {
            match (accessed_parameter(view), found.last_mut()) {
                (Some((name, Direction::Load)), Some(open))
                    if awaits_results && open.parameters.contains(name) =>
                {
                    open.last = index;
                }
                (Some((name, Direction::Store)), _) => {
                    stores.entry(name).or_insert(index);
                    awaits_results = false;
                }
                _ => {}
            }
            continue;
        }
        let (stores, call) = (std::mem::take(&mut stores), view.and_then(InstructionView::call));
        awaits_results = call.is_some();
        found.extend(call.map(|call| {
            let passed = call.arguments.iter().chain(call.results).filter_map(|it| it.as_name());
            let parameters = HashSet::from_iter(passed);
            let first = parameters.iter().filter_map(|name| stores.get(name)).min();
            Sequence {
                first: first.copied().unwrap_or(index),
                call: index,
                last: index,
                parameters,
            }
        }));
    }
    found
}

/// Moves each insertion out of the call sequence that it falls in, if that changes no result.
///
/// One that cannot move stays if it is straight-line code, as compilers write there too, or if it
/// uses the call's own variables. `edits` are those of `body`, in the order of the text.
pub(super) fn clear<I: InstructionSet>(
    source: &[u8],
    parser: &SnippetParser<I>,
    body: &Block<I>,
    edits: &mut [Edit<'_>],
) -> Result<(), EditError> {
    let variables = call_parameters(body);
    if variables.is_empty() {
        return Ok(());
    }
    let (pieces, replaced) = (pieces(body), Replaced::new(edits));
    let starts = edits.iter().map(|edit| edit.span().start()).collect_vec();
    let from = |offset: usize| starts.partition_point(|&start| start < offset);
    for Sequence { first, call, last, mut parameters } in sequences(&pieces) {
        let [first_span, call_span, last_span] = [first, call, last].map(|index| pieces[index].0);
        if replaced.covering(call_span).is_some_and(|index| !edits[index].is_same) {
            continue;
        }
        parameters.retain(|name| variables.contains(name));
        let mover = Mover { source, parser, parameters };
        if first < call {
            let start = first_span.start();
            let near = edits[from(start)..from(call_span.start() + 1)].iter_mut();
            // What is inserted before the first store is outside already.
            let inside = near.filter(|edit| edit.span().end() > start);
            mover.move_to(
                (Spot::Before(start), Kind::Hoisted),
                inside,
                pieces[first..call].iter(),
            )?;
        }
        if call < last {
            let inside = edits[from(call_span.end())..from(last_span.start() + 1)].iter_mut().rev();
            let below = (Spot::After(last_span.end()), Kind::Sunk);
            mover.move_to(below, inside, pieces[call + 1..=last].iter().rev())?;
        }
    }
    Ok(())
}

struct Mover<'a, I> {
    source: &'a [u8],
    parser: &'a SnippetParser<I>,
    /// The `.param` variables of the call.
    parameters: HashSet<&'a Name>,
}

impl<I: InstructionSet> Mover<'_, I> {
    /// Moves edits to one end of the sequence. They and `pieces` are listed from that end inward.
    fn move_to<'e, 's: 'e, 'p>(
        &self,
        (spot, kind): (Spot, Kind),
        edits: impl Iterator<Item = &'e mut Edit<'s>>,
        pieces: impl Iterator<Item = &'p Piece<'p, I>>,
    ) -> Result<(), EditError> {
        let (mut passed, mut pieces) = (Footprint::default(), pieces.peekable());
        for edit in edits.filter(|edit| !edit.is_same && !edit.code.is_blank()) {
            let at = edit.span().start();
            let is_passed =
                |(span, _): &&Piece<'_, I>| (span.start() < at) == (kind == Kind::Hoisted);
            while let Some((_, statement)) = pieces.next_if(is_passed) {
                match statement {
                    Some(statement) => passed.add_statement(statement, &|_| false),
                    None => passed.merge(Footprint::fixed()),
                }
            }
            let code = Footprint::of(self.parser, &edit.code)?;
            let is_part_of_call = code.names.iter().any(|name| self.parameters.contains(name));
            if edit.span().is_empty() && !is_part_of_call && code.commutes_with(&passed) {
                (edit.spot, edit.kind) = (spot, kind);
            } else if is_part_of_call || !code.has_control_flow {
                passed.merge(code);
            } else {
                let reason = "the new code has control flow, would fall between a call and its parameters, and depends on the code there";
                return Err(EditError::at(self.source, at, Refusal::Unsuitable, reason));
            }
        }
        Ok(())
    }
}
