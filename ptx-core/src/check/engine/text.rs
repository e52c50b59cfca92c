//! Checking text without keeping its instructions.
//!
//! Each item is first read as an outline, which has all that the symbol table needs. The gaps in
//! the outline are then read as instructions, each checked at once, and mostly without being built.
//! Recovery from a syntax error needs trees, so the items from the first such error on are read whole.

use std::cell::LazyCell;

use ptx_grammar::collect::PushEach;

use super::scouts::Role;
use super::{Checker, Spelling};
use crate::analysis::source_map::SourceMap;
use crate::base::diagnostic::Diagnostic;
use crate::base::encoding::decode;
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::span::{Span, Spanned};
use crate::check::allowances::Allowances;
use crate::check::context::Source;
use crate::check::diagnosed::Diagnosed;
use crate::check::findings::{add_source_lines, capped, fold_misspellings};
use crate::check::options::CheckOptions;
use crate::check::rules::grammar;
use crate::instruction::set::{InstructionSet, reader_for};
use crate::lex::file::file_warnings;
use crate::lex::stream::PtxTokenStream;
use crate::symbols::walk::Node;
use crate::syntax::parse::reader::{Recovered, parse_recovering};
use crate::tree::module::Item;
use crate::tree::statement::{Guard, Statement};

pub(crate) fn check<I: InstructionSet>(file: &[u8], options: &CheckOptions) -> Diagnosed<I> {
    let text = decode(file);
    let needs_tree = options.keeps_tree || options.runs_lints() || options.is_syntax_only;
    let mut outlines_end = if needs_tree { 0 } else { usize::MAX };
    let (parsed, checked) = loop {
        let parsed = parse_recovering(&text, outlines_end);
        match check_parsed(&text, &parsed, options) {
            Ok(checked) => break (parsed, checked),
            Err(offset) => outlines_end = offset,
        }
    };
    let Recovered { outlines, module, errors, is_cut_short, .. } = parsed;
    let has_more = is_cut_short && errors.len() >= MAX_DIAGNOSTICS;
    let keeps_tree = options.keeps_tree && errors.is_empty();
    let mut found = file_warnings(&text);
    found.push_each(errors.into_iter().map(Diagnostic::from).chain(checked));
    if !found.iter().all(Diagnostic::is_error) {
        Allowances::in_ptx(&text).apply(&mut found);
    }
    options.levels.apply(&mut found);
    let mut diagnostics = fold_misspellings(capped(found, has_more));
    let items = module.as_ref().map_or(&[][..], |module| &module.items);
    add_source_lines(&mut diagnostics, &|| SourceMap::of(&[&outlines, items]));
    Diagnosed { module: module.filter(|_| keeps_tree), diagnostics }
}

/// Returns what the rules find, or else the offset from which the items must be read whole.
fn check_parsed<I: InstructionSet>(
    text: &[u8],
    parsed: &Recovered<I>,
    options: &CheckOptions,
) -> Result<Vec<Diagnostic>, usize> {
    let Some(module) = &parsed.module else { return Ok(Vec::new()) };
    if options.is_syntax_only {
        return Ok(grammar::kept_instructions(module));
    }
    let mut source = Source::new::<I>(Some(text));
    source.broken_names = parsed.broken_names.as_ref();
    let mut checker = Checker::new(&module.header, source, options);
    let again = LazyCell::new(|| parse_recovering(text, 0));
    let tree = || {
        let whole =
            if parsed.outlines.is_empty() || !parsed.errors.is_empty() { parsed } else { &*again };
        whole.module.as_ref().filter(|_| whole.errors.is_empty())
    };
    checker.check_header(&tree);
    let bodies = || parsed.outlines.iter().filter(|item| matches!(item, Item::Function(_)));
    let places = || {
        let (first, last) = (bodies().next(), bodies().next_back());
        first.zip(last).map_or(0..0, |(first, last)| first.span().start()..last.span().end())
    };
    let size = bodies().map(Item::size).sum();
    checker.send_scouts::<I>(size, places, |it| it.check_outlines(&parsed.outlines, text).ok());
    checker.check_outlines(&parsed.outlines, text)?;
    if parsed.outlines.is_empty() {
        checker.check_items(&module.items, Spelling::Parsed);
    } else {
        // Scouts for these items would not know what the outlines have declared.
        checker.role = Role::Alone;
        checker.check_places(&module.items, Spelling::Parsed);
    }
    Ok(checker.finish(&tree))
}

impl<'a> Checker<'a> {
    /// Checks the outlines of `text`, or else gives the offset of the first that must be read whole.
    fn check_outlines<I: InstructionSet>(
        &mut self,
        outlines: &'a [Item<I>],
        text: &[u8],
    ) -> Result<(), usize> {
        let mut gaps = PtxTokenStream::new(text);
        // Too many errors also stop this, since a syntax error further on may be their cause.
        outlines.chunks(1).try_for_each(|outline| {
            self.check_outline(outline, &mut gaps).ok_or(outline[0].span().start())
        })
    }

    /// Checks an outline, and reads its instructions from `gaps`. Returns `None` at a syntax error.
    fn check_outline<I: InstructionSet>(
        &mut self,
        outline: &'a [Item<I>],
        gaps: &mut PtxTokenStream<'_>,
    ) -> Option<()> {
        let mut open_blocks: Vec<Span> = Vec::new();
        self.walk(outline, |checker, walk, node| {
            checker.reach(node)?;
            let mut open = |block: Span| {
                open_blocks.push(block);
                block.start() + 1
            };
            gaps.resume_at(match node {
                Node::Item(Item::Function(function)) => open(function.body.span),
                Node::Statement(Statement::Block(block)) => open(block.span),
                Node::Statement(statement) => statement.span().end(),
                Node::Item(_) => return Some(()),
            });
            while let Some(rest) = walk.rest_of_block() {
                if let Some(statement) = rest.first() {
                    return checker.check_gap::<I>(gaps, statement.span().start());
                }
                let end = open_blocks.pop()?.end();
                checker.check_gap::<I>(gaps, end - 1)?;
                gaps.resume_at(end);
                walk.leave_block(&mut checker.context.symbols);
            }
            Some(())
        })
    }

    /// Checks the instructions up to `end`. A missing `;` can make them end elsewhere.
    fn check_gap<I: InstructionSet>(
        &mut self,
        gaps: &mut PtxTokenStream<'_>,
        end: usize,
    ) -> Option<()> {
        if gaps.position() == end {
            return Some(());
        }
        if let Role::Follower(_) = self.role {
            self.rules.pass_instructions(&self.context);
            while let Role::Follower(noted) = &mut self.role
                && let Some(start) = noted.next_if(|&start| start < end)
            {
                gaps.resume_at(start);
                self.check_instructions::<I>(gaps, start + 1)?;
            }
            return Some(());
        }
        if !self.role.is_due(gaps.position())? {
            return Some(());
        }
        self.check_instructions::<I>(gaps, end)?;
        (gaps.position() == end).then_some(())
    }

    /// Checks the instructions that start before `end`.
    fn check_instructions<I: InstructionSet>(
        &mut self,
        gaps: &mut PtxTokenStream<'_>,
        end: usize,
    ) -> Option<()> {
        let mut reader = reader_for::<I>(gaps);
        while gaps.position() < end && !self.context.findings.is_full() {
            let start = gaps.position();
            let guard = if gaps.peek() == b'@' { Guard::parse_if_next(gaps).ok()? } else { None };
            let mnemonic = gaps.position();
            let recipe = reader.read(gaps).ok()?;
            let (path, mut slots) = reader.parts(recipe, gaps.span_from(mnemonic));
            self.enter_instruction(Span::new(start, slots.span.end()), slots.span, guard.as_ref());
            if !self.rules.accepts_unbuilt(&self.context, &slots) {
                let (plan_id, built) = (slots.plan_id(), I::build(path, &mut slots));
                self.rules.check_instruction(&self.context, built.view(), plan_id);
            }
            self.note(start);
        }
        reader.return_to(gaps);
        Some(())
    }
}
