//! Reading a fragment's statements, whose braces need not match.

use ptx_grammar::collect::{CollectVec, PushEach};

use super::UnmatchedBraces;
use super::constants::UnknownConstants;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::error::PtxParseError;
use crate::base::limits::{MAX_DIAGNOSTICS, MAX_NESTING};
use crate::base::span::{Span, Spanned};
use crate::instruction::set::{InstructionSet, table_of, with_span};
use crate::instruction::table::OperandKind;
use crate::lex::stream::PtxTokenStream;
use crate::lex::token::tokens_in;
use crate::lex::traits::PtxParser;
use crate::syntax::parse::recovery::{BrokenNames, Mistakes};
use crate::tree::statement::{Block, Guard, InstructionStatement, Statement};

/// What is left of a fragment when its broken statements are left out.
pub(super) struct Parsed<I> {
    pub(super) statements: Vec<Statement<I>>,
    pub(super) errors: Vec<PtxParseError>,
    pub(super) has_more_errors: bool,
    pub(super) broken_names: BrokenNames,
    pub(super) unmatched: UnmatchedBraces,
}

pub(super) fn statements<I: InstructionSet>(
    constants: &UnknownConstants<'_>,
    allows_unmatched_braces: bool,
) -> Parsed<I> {
    let mut reader = Reader {
        stream: PtxTokenStream::new(&*constants.text),
        constants,
        allows_unmatched_braces,
        mistakes: Mistakes::gathering(),
        statements: Vec::new(),
        open_blocks: Vec::new(),
        unmatched: UnmatchedBraces::default(),
        deepest: 0,
    };
    let last_error = reader.read().err();
    while let Some((brace, outer)) = reader.open_blocks.pop() {
        reader.unmatched.opening.insert(0, brace);
        reader.end_block(brace.start(), outer);
    }
    let Reader { statements, mistakes, unmatched, .. } = reader;
    let has_more_errors = last_error.is_some() && mistakes.errors.len() + 1 >= MAX_DIAGNOSTICS;
    let errors = mistakes.errors.into_iter().chain(last_error).collect_vec();
    Parsed { statements, errors, has_more_errors, broken_names: mistakes.broken_names, unmatched }
}

struct Reader<'a, I> {
    stream: PtxTokenStream<'a>,
    constants: &'a UnknownConstants<'a>,
    allows_unmatched_braces: bool,
    mistakes: Mistakes,
    /// The statements so far of the innermost open block.
    statements: Vec<Statement<I>>,
    /// Each open block's brace, and the statements that precede it in the block outside.
    open_blocks: Vec<(Span, Vec<Statement<I>>)>,
    unmatched: UnmatchedBraces,
    /// The greatest depth of blocks so far, which an unmatched `}` adds to.
    deepest: usize,
}

impl<I: InstructionSet> Reader<'_, I> {
    /// Reads to the end, or to an error that nothing can be read after.
    fn read(&mut self) -> Result<(), PtxParseError> {
        self.stream.open_file()?;
        while !self.stream.is_at_end() {
            let start = self.stream.position();
            let first = Span::new(start, start + 1);
            if self.stream.eat(b'{') {
                self.reach_depth(self.open_blocks.len() + 1, first)?;
                self.open_blocks.push((first, std::mem::take(&mut self.statements)));
            } else if self.stream.eat(b'}') {
                self.close_brace(first)?;
            } else {
                match Statement::parse(&mut self.stream).or_else(|error| self.retry(start, error)) {
                    Ok(statement) => self.statements.push(statement),
                    Err(error) => self.mistakes.skip_statement(error, start, &mut self.stream)?,
                }
            }
        }
        match self.open_blocks.last() {
            Some(&(brace, _)) if !self.allows_unmatched_braces => {
                let error = self.stream.error(Code::Syntax, brace, "this `{` is never closed");
                Err(error.with_expected("`}`").with_help("close the block with `}`"))
            }
            _ => Ok(()),
        }
    }

    fn close_brace(&mut self, brace: Span) -> Result<(), PtxParseError> {
        if let Some((opening, outer)) = self.open_blocks.pop() {
            self.end_block(opening.start(), outer);
        } else if self.allows_unmatched_braces {
            self.reach_depth(self.deepest + 1, brace)?;
            self.unmatched.closing.push(brace);
            self.end_block(0, Vec::new());
        } else {
            let error = self.stream.error(Code::Syntax, brace, "this `}` closes nothing");
            self.mistakes.report(error.with_help("remove it"))?;
        }
        Ok(())
    }

    fn end_block(&mut self, start: usize, outer: Vec<Statement<I>>) {
        let statements = std::mem::replace(&mut self.statements, outer);
        let span = self.stream.span_from(start);
        self.statements.push(Statement::Block(Block { statements, span }));
    }

    fn reach_depth(&mut self, depth: usize, brace: Span) -> Result<(), PtxParseError> {
        self.deepest = self.deepest.max(depth);
        if depth > MAX_NESTING {
            let message = format!("blocks are nested deeper than the limit of {MAX_NESTING}");
            return Err(self.stream.error(Code::Limit, brace, message));
        }
        Ok(())
    }

    /// Reads a refused instruction again with other numbers for its unknown constants, since a
    /// form may take only a few, as for the size of a `cp.async`.
    fn retry(&mut self, start: usize, error: PtxParseError) -> Result<Statement<I>, PtxParseError> {
        let source = self.stream.source();
        let rest = Span::new(start, source.len());
        if self.constants.within(rest).is_empty() {
            return Err(error);
        }
        let mut ahead = PtxTokenStream::starting_at(source, start);
        let Ok(guard) = Guard::parse_if_next(&mut ahead) else { return Err(error) };
        let semicolon = tokens_in(source, rest).find(|&(token, _)| token == b";");
        let Some((_, semicolon)) = semicolon else { return Err(error) };
        let span = Span::new(ahead.position(), semicolon.end());
        if self.constants.within(span).is_empty() {
            return Err(error);
        }
        let blames_constant = |span| !self.constants.within(span).is_empty();
        let mut error = error;
        for number in fixed_numbers::<I>(ahead.peek_word()) {
            let text = self.constants.substituted(span, number);
            match with_span(&String::from_utf8_lossy(text.as_bytes()), span) {
                Ok(instruction) => {
                    self.stream.resume_at(span.end());
                    let span = Span::new(start, span.end());
                    return Ok(InstructionStatement { guard, instruction, span }.into());
                }
                Err(other) if blames_constant(error.span()) => {
                    let mut other = Diagnostic::from(other);
                    text.map_diagnostic(&mut other);
                    if !blames_constant(other.span) {
                        error = PtxParseError::new(source, other);
                    }
                }
                Err(_) => {}
            }
        }
        Err(error)
    }
}

/// The numbers that forms with this mnemonic spell out, and some that make other expressions valid.
fn fixed_numbers<I: InstructionSet>(mnemonic: &str) -> Vec<&'static str> {
    let mut numbers = vec!["0", "1", "2"];
    for form in table_of::<I>().forms(Some(mnemonic)) {
        let slots = form.operands.iter().filter(|slot| slot.kind == OperandKind::Number);
        let slots = slots.filter_map(|slot| form.modifiers.get(usize::from(slot.modifier?)));
        numbers.push_each(slots.flat_map(|slot| slot.choices()).map(|(_, number)| number));
    }
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
