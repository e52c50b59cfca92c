//! Checking text without keeping its instructions.
//!
//! Each item is first read as an outline, which has all that the symbol table needs. The gaps in
//! the outline are then read as instructions, each checked at once, and mostly without being built.

use typed_arena::Arena;

use super::context::Context;
use super::driver::Memory;
use super::text::encoding_warnings;
use super::{capped, header};
use crate::base::diagnostic::Diagnostic;
use crate::base::span::{Span, Spanned};
use crate::instruction::matcher::parse::with_matched;
use crate::instruction::set::InstructionSet;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::symbols::walk::{Node, Walk};
use crate::syntax::parse::block::BodyReader;
use crate::syntax::parse::module::next_item;
use crate::tree::header::Header;
use crate::tree::module::{Item, Module};
use crate::tree::statement::{Guard, Statement};

impl<I: InstructionSet> Module<I> {
    /// The diagnostics of [`parse_and_check`](Self::parse_and_check), in less time and memory,
    /// since no whole tree is kept.
    pub fn check_text(text: impl AsRef<[u8]>) -> Vec<Diagnostic> {
        // A syntax error anywhere in a file bears on what is worth reporting before it.
        check_by_item::<I>(text.as_ref()).unwrap_or_else(|| Self::parse_and_check(text).diagnostics)
    }
}

/// The diagnostics, unless the outline misleads, or there are errors that take a tree to explain.
fn check_by_item<I: InstructionSet>(source: &[u8]) -> Option<Vec<Diagnostic>> {
    let stream = &mut PtxTokenStream::new(source);
    let marks = stream.open_file().ok()?;
    let module_header = Header::parse(stream).ok()?;
    let (outlines, mut bodies) = (Arena::new(), BodyReader::outline());
    let mut checker = Checker {
        context: Context::new(&module_header, Some(source)),
        memory: Memory::default(),
        gaps: stream.lookahead(),
    };
    header::check_header(&mut checker.context, &module_header);
    while !stream.is_at_end() {
        checker.check_item(outlines.alloc(next_item::<I>(stream, &mut bodies).ok()?))?;
    }
    checker.memory.finish(&mut checker.context);
    let mut diagnostics = encoding_warnings(source, &marks, true);
    diagnostics.append(&mut checker.context.diagnostics);
    Some(capped(diagnostics, false))
}

struct Checker<'a> {
    context: Context<'a>,
    memory: Memory,
    /// The cursor for the instructions that the outline skipped.
    gaps: PtxTokenStream<'a>,
}

impl<'a> Checker<'a> {
    fn check_item<I: InstructionSet>(&mut self, outline: &'a Item<I>) -> Option<()> {
        let mut walk = Walk::over(std::slice::from_ref(outline));
        let mut open_blocks: Vec<Span> = Vec::new();
        while let Some(node) = walk.advance(&mut self.context.symbols) {
            self.memory.check_node(&mut self.context, &node);
            let opened = match node {
                Node::Item(Item::Function(function)) => Some(function.body.span),
                Node::Statement(Statement::Block(block)) => Some(block.span),
                Node::Statement(statement) => {
                    self.gaps.resume_at(statement.span().end());
                    None
                }
                Node::Item(_) => None,
            };
            if let Some(block) = opened {
                self.gaps.resume_at(block.start() + 1);
                open_blocks.push(block);
            }
            while let Some(next) = walk.peek_statement() {
                if let Some(statement) = next {
                    self.check_gap::<I>(statement.span().start())?;
                    break;
                }
                let end = open_blocks.pop()?.end();
                self.check_gap::<I>(end - 1)?;
                self.gaps.resume_at(end);
                walk.leave_block(&mut self.context.symbols);
            }
        }
        (!self.context.has_too_many_errors()).then_some(())
    }

    /// Checks the instructions up to `end`. A `;` in a comment can make them end elsewhere.
    fn check_gap<I: InstructionSet>(&mut self, end: usize) -> Option<()> {
        while self.gaps.position() < end && !self.context.has_too_many_errors() {
            self.check_instruction::<I>()?;
        }
        (self.gaps.position() == end).then_some(())
    }

    #[inline]
    fn check_instruction<I: InstructionSet>(&mut self) -> Option<()> {
        let (context, checker) = (&mut self.context, &mut self.memory.instructions);
        let start = self.gaps.position();
        let guard = Guard::parse_if_next(&mut self.gaps).ok()?;
        let is_settled = with_matched::<I, _>(&mut self.gaps, |path, slots| {
            context.start_instruction(Span::new(start, slots.span.end()), guard.as_ref());
            checker.verdict(context, slots).unwrap_or_else(|| {
                checker.check(context, I::build(path, slots).view(), slots.plan_id());
                true
            })
        });
        is_settled.ok()?.then_some(())
    }
}
