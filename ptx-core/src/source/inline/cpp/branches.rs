//! The tokens between the parentheses of an `asm`, which `#if` lines may split.

use crate::base::span::Span;
use crate::source::inline::lexer::{Kind, Tokens};
use crate::source::inline::report::SkipReason;

/// The most branches of an `#if` inside a statement that are each checked.
const MOST_READINGS: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Argument {
    Token(usize),
    /// An `#if` through its `#endif`, of which no branch was chosen.
    Undecided(Span),
}

impl Argument {
    pub(super) fn token(&self) -> Option<usize> {
        match *self {
            Self::Token(index) => Some(index),
            Self::Undecided(_) => None,
        }
    }
}

pub(super) struct Arguments {
    /// The index of the closing parenthesis, or of the last token read.
    pub(super) last: usize,
    pub(super) is_split: bool,
    pub(super) readings: Result<Vec<Vec<Argument>>, SkipReason>,
}

impl Arguments {
    /// Reads from the parenthesis at `open`.
    ///
    /// If every `#if` inside has the same conditions, each branch gives a reading. If not, only
    /// the preprocessor knows which branches go together, and all stay undecided.
    pub(super) fn read(tokens: &Tokens<'_>, open: usize) -> Self {
        let first = Pass::run(tokens, open, Some(0));
        let conditions = |group: &Group| {
            let line =
                |&index: &usize| (index..tokens.directive_end(index)).map(|at| tokens.text(at));
            group.branches.iter().flat_map(line).collect::<Vec<_>>()
        };
        let (last, passes) = match first.groups.split_first() {
            None => (first.last, vec![first]),
            Some((group, others)) => {
                let (shared, count) = (conditions(group), group.branches.len());
                let are_alike = others.iter().all(|other| conditions(other) == shared);
                if are_alike && count <= MOST_READINGS && !first.has_nested_group {
                    let others = (1..count).map(|branch| Pass::run(tokens, open, Some(branch)));
                    (first.last, [first].into_iter().chain(others).collect())
                } else {
                    (first.last, vec![Pass::run(tokens, open, None)])
                }
            }
        };
        let is_split = passes.iter().any(|pass| !pass.groups.is_empty());
        let closed = passes.into_iter().filter(|pass| pass.is_closed);
        let readings: Vec<_> = closed.map(|pass| pass.arguments).collect();
        let readings = match readings.is_empty() {
            true if is_split => Err(SkipReason::SplitByIf),
            true => Err(SkipReason::Incomplete),
            false => Ok(readings),
        };
        Self { last, is_split, readings }
    }
}

/// An `#if` with its `#elif` and `#else` lines.
struct Group {
    branches: Vec<usize>,
    /// The index of the end of its `#endif`.
    end: usize,
}

/// The statement as the compiler sees it under one choice of branches.
#[derive(Default)]
struct Pass {
    arguments: Vec<Argument>,
    groups: Vec<Group>,
    has_nested_group: bool,
    is_closed: bool,
    last: usize,
}

impl Pass {
    fn run(tokens: &Tokens<'_>, open: usize, choice: Option<usize>) -> Self {
        let mut pass = Self { last: open, ..Self::default() };
        let (mut index, mut depth, mut chosen_end) = (open + 1, 0_usize, 0);
        while let Some(kind) = tokens.kind(index) {
            match (kind, tokens.text(index)) {
                // The macro ends, or the `)` is missing and the next statement has begun.
                (Kind::DirectiveEnd, _) | (Kind::Word, b"asm" | b"__asm" | b"__asm__") => break,
                (Kind::Punctuation(b';'), _) if depth == 0 => break,
                (Kind::Punctuation(b')'), _) if depth == 0 => {
                    (pass.is_closed, pass.last) = (true, index);
                    break;
                }
                (Kind::Directive, b"if" | b"ifdef" | b"ifndef") => {
                    let Some(group) = Group::read(tokens, index) else { break };
                    pass.has_nested_group |= index < chosen_end;
                    let branch = choice.filter(|_| index >= chosen_end);
                    index = match branch.and_then(|branch| group.branches.get(branch)) {
                        Some(&branch) => {
                            chosen_end = group.end;
                            tokens.directive_end(branch)
                        }
                        None => {
                            let span = tokens.span_of(index, group.end);
                            pass.arguments.push(Argument::Undecided(span));
                            group.end
                        }
                    };
                    pass.groups.push(group);
                }
                // The end of the chosen branch, or of the one that the statement began in.
                (Kind::Directive, b"else" | b"elif" | b"elifdef" | b"elifndef") => {
                    let Some(end) = end_of_other_branches(tokens, index) else { break };
                    index = end;
                }
                (Kind::Directive, _) => index = tokens.directive_end(index),
                _ => {
                    match kind {
                        Kind::Punctuation(b'(') => depth += 1,
                        Kind::Punctuation(b')') => depth -= 1,
                        _ => {}
                    }
                    pass.arguments.push(Argument::Token(index));
                    pass.last = index;
                }
            }
            index += 1;
        }
        pass
    }
}

impl Group {
    /// Reads the group whose `#if` is at `first`, unless another statement starts in it.
    fn read(tokens: &Tokens<'_>, first: usize) -> Option<Self> {
        let is_in_statement =
            |&index: &usize| !matches!(tokens.word(index), Some(b"asm" | b"__asm" | b"__asm__"));
        Self::read_from(tokens, first, (first + 1..tokens.len()).take_while(is_in_statement))
    }

    fn read_from(
        tokens: &Tokens<'_>,
        first: usize,
        rest: impl Iterator<Item = usize>,
    ) -> Option<Self> {
        let (mut branches, mut depth) = (vec![first], 0_usize);
        for index in rest.filter(|&index| tokens.kind(index) == Some(Kind::Directive)) {
            match tokens.text(index) {
                b"if" | b"ifdef" | b"ifndef" => depth += 1,
                b"endif" if depth > 0 => depth -= 1,
                b"endif" => return Some(Self { branches, end: tokens.directive_end(index) }),
                b"else" | b"elif" | b"elifdef" | b"elifndef" if depth == 0 => branches.push(index),
                _ => {}
            }
        }
        None
    }
}

/// The end of the `#endif` after the `#else` or `#elif` at `first`.
///
/// The branches between may each start the statement anew. Only so many such starts are passed,
/// since each of them looks for the same `#endif` again.
fn end_of_other_branches(tokens: &Tokens<'_>, first: usize) -> Option<usize> {
    let mut starts = 0;
    let rest = (first + 1..tokens.len()).take_while(|&index| {
        starts += usize::from(matches!(tokens.word(index), Some(b"asm" | b"__asm" | b"__asm__")));
        starts < MOST_READINGS
    });
    Group::read_from(tokens, first, rest).map(|group| group.end)
}
