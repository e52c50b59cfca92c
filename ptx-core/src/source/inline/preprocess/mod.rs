//! A preprocessor that reads no header and keeps every arm of an `#if`.
//!
//! It expands only the `asm` statements, and the uses of macros that turn out to hold one. Each is
//! written out once for every choice of the conditions that its text depends on.

pub(super) mod condition;
pub(super) mod directives;
mod expand;

use std::ops::Range;

use typed_arena::Arena;

use super::options::SourceOptions;
use super::token::{Kind, Token, span_of, text_at};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use condition::Build;
use directives::{Directives, Facts};
use expand::{Expander, Run, TooLarge};

/// The most readings of one statement, or of one use of a macro.
const MOST_READINGS: usize = 32;

/// The steps that expansion may take in any file, and the further steps for each of its tokens.
const STEPS: usize = 1 << 22;
const STEPS_PER_TOKEN: usize = 16;

/// A file with its statements expanded.
#[derive(Default)]
pub(super) struct Program<'a> {
    /// Directives are dropped, except for marks where `#if` arms part and the macros that hold an `asm`.
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) expansions: Vec<Expansion>,
    /// Whether text may come from another file.
    pub(super) has_includes: bool,
    /// What kept a part of the file from being read.
    pub(super) errors: Vec<Diagnostic>,
}

/// A statement, or the use of a macro that holds statements.
#[derive(Default)]
pub(super) struct Expansion {
    /// The place of the use, if it is one.
    pub(super) macro_use: Option<Span>,
    pub(super) is_in_definition: bool,
    /// Whether the file has defined `asm` as a macro that adds `volatile`.
    pub(super) adds_volatile: bool,
    /// The arm of an `#if` that it stands in, and the conditions around it.
    pub(super) branch: usize,
    pub(super) around: Facts,
    pub(super) readings: Vec<Reading>,
    pub(super) has_more_readings: bool,
}

/// The text of an expansion under one choice of `#if` arms.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) tokens: Range<usize>,
    pub(super) chosen: Facts,
    /// The chosen arms whose conditions are independent of the `#if`s around the statement.
    pub(super) free_choices: Vec<usize>,
}

impl<'a> Program<'a> {
    /// Takes Rust as it is. All its statements share one reading.
    pub(super) fn of_rust(file: &[Token<'a>]) -> Self {
        let readings = vec![Reading { tokens: 0..file.len(), ..Reading::default() }];
        Self {
            tokens: file.to_vec(),
            expansions: vec![Expansion { readings, ..Expansion::default() }],
            has_includes: true,
            errors: file.iter().filter_map(unclosed).collect(),
        }
    }

    pub(super) fn of_cpp(
        file: &'a [Token<'a>],
        options: &SourceOptions,
        texts: &'a Arena<u8>,
    ) -> Self {
        let build = Build { target: options.target, cuda: options.cuda };
        let directives = &Directives::new(file, build, texts);
        let has_asm = |line: &directives::Line| {
            file[line.start].is("define") && file[line.start..line.end].iter().any(Token::is_asm)
        };
        let has_asm_in_macros = directives.lines.iter().any(has_asm);
        let mut expander = Expander {
            file,
            directives,
            texts,
            budget: STEPS + STEPS_PER_TOKEN * file.len(),
            branch: 0,
            definition: None,
            choices: Vec::new(),
            run: Run::default(),
        };
        let mut program = Self { tokens: Vec::with_capacity(file.len()), ..Self::default() };
        // The tokens before `expanded_to` are a part of an earlier expansion.
        let (mut lines, mut at, mut expanded_to) = (directives.lines.iter(), 0, 0);
        while let Some(&token) = file.get(at) {
            let is_disabled = directives.branches[expander.branch].all.is_disabled;
            let may_be_use = || {
                let is_live = has_asm_in_macros && !is_disabled && expander.definition.is_none();
                is_live && !directives.definitions(token.text, at).is_empty()
            };
            match token.kind {
                Kind::Directive if let Some(line) = lines.next() => {
                    expander.branch = line.branch;
                    let name = text_at(file, at + 1);
                    at = line.end + 1;
                    match token.text {
                        b"if" | b"ifdef" | b"ifndef" => program.mark(Kind::Fork),
                        [b'e', b'l', ..] => program.mark(Kind::Else),
                        b"endif" => program.mark(Kind::Join),
                        b"include" => program.has_includes = true,
                        _ if has_asm(line) => {
                            program.mark(Kind::Directive);
                            expander.definition = directives.definitions(name, line.end).last();
                            at = line.end
                                - expander.definition.and_then(|it| it.body).map_or(0, <[_]>::len);
                        }
                        _ => {}
                    }
                    continue;
                }
                Kind::DirectiveEnd => expander.definition = None,
                Kind::Unclosed if !is_disabled => program.errors.extend(unclosed(&token)),
                Kind::Word if at >= expanded_to && (token.is_asm() || may_be_use()) => {
                    match program.expand(&mut expander, at) {
                        Ok((end, true)) => {
                            program.errors.extend(
                                file[at..end].iter().filter(|_| !is_disabled).filter_map(unclosed),
                            );
                            at = end;
                            continue;
                        }
                        Ok((end, false)) => expanded_to = end,
                        Err(TooLarge) => {
                            let message = "macros expand too far here, so the rest is not checked";
                            program.errors.push(Diagnostic::error(
                                Code::Limit,
                                token.span,
                                message,
                            ));
                            break;
                        }
                    }
                }
                _ => {}
            }
            program.tokens.push(token);
            at += 1;
        }
        // A comment with no end takes the rest of the file, wherever it starts.
        let last = file.iter().rfind(|token| token.kind != Kind::DirectiveEnd);
        let comment = last.filter(|token| token.text.starts_with(b"/*")).and_then(unclosed);
        program.errors.extend(comment.or_else(|| directives.error.clone()));
        program
    }

    fn mark(&mut self, kind: Kind) {
        self.tokens.push(Token::marker(kind));
    }

    /// Writes the readings of the token at `start`, if they hold an `asm`. Returns the index up to
    /// which the file has been expanded, and whether one reading has taken the place of that text.
    fn expand(
        &mut self,
        expander: &mut Expander<'_, 'a>,
        start: usize,
    ) -> Result<(usize, bool), TooLarge> {
        let (file, branches) = (expander.file, &expander.directives.branches);
        let around = branches[expander.branch].all;
        let (mut found, mut end) = (Vec::new(), usize::MAX);
        expander.choices.clear();
        let has_more_readings = loop {
            let mut tokens = Vec::new();
            expander.expand(start, &mut tokens)?;
            end = end.min(expander.run.first_directive.unwrap_or(expander.run.next));
            found.push((tokens, expander.choices.clone(), expander.run.lacks_definition));
            // The latest choice of an `#if` arm becomes that of its `#else`.
            while expander.choices.pop_if(|branch| *branch % 2 == 0).is_some() {}
            match expander.choices.last_mut() {
                Some(latest) if found.len() < MOST_READINGS => *latest += 1,
                latest => break latest.is_some(),
            }
        };
        if !found.iter().flat_map(|(tokens, ..)| tokens).any(Token::is_asm) {
            return Ok((start, false));
        }
        if found.iter().any(|&(.., lacks_definition)| !lacks_definition) {
            found.retain(|&(.., lacks_definition)| !lacks_definition);
        }
        // If there are several readings, they are written as arms of an `#if`, before the original tokens.
        let is_replaced = found.len() == 1 && expander.run.first_directive.is_none();
        let mark = |kind| (!is_replaced).then(|| Token::marker(kind));
        let mut readings = Vec::new();
        self.tokens.extend(mark(Kind::Fork));
        for (tokens, mut choices, _) in found {
            let own = choices.iter().map(|&branch| branches[branch].own);
            let chosen = own.fold(Facts::default(), Facts::and);
            choices.retain(|&branch| branches[branch].own.inputs & around.inputs == 0);
            let place = self.tokens.len()..self.tokens.len() + tokens.len();
            readings.push(Reading { tokens: place, chosen, free_choices: choices });
            self.tokens.extend(tokens.into_iter().chain(mark(Kind::Else)));
        }
        self.tokens.extend(mark(Kind::Join));
        let asm = expander.directives.definitions(b"asm", start).last().and_then(|it| it.body);
        self.expansions.push(Expansion {
            adds_volatile: asm.is_some_and(|body| body.iter().any(Token::is_volatile)),
            macro_use: (!file[start].is_asm()).then(|| span_of(&file[start..end])),
            is_in_definition: expander.definition.is_some(),
            branch: expander.branch,
            around,
            readings,
            has_more_readings,
        });
        Ok((end, is_replaced))
    }
}

/// The error for `token`, if it is a comment or string with no end.
fn unclosed(token: &Token<'_>) -> Option<Diagnostic> {
    (token.kind == Kind::Unclosed).then(|| {
        let what = if token.text.starts_with(b"/*") { "comment" } else { "string" };
        let start = Span::new(token.span.start(), token.span.start() + 1);
        Diagnostic::error(Code::Syntax, start, format!("this {what} is never closed"))
    })
}
