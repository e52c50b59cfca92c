//! The `asm` statement of C and C++.

mod branches;
mod constraint;
mod placeholder;
pub(super) mod widths;

use std::borrow::Cow;

use super::assembly::{Assembly, Found, Operand, Value};
use super::lexer::{Kind, Tokens, looks_like_macro};
use super::literal;
use super::outline::{Outline, Site};
use super::report::SkipReason;
use crate::base::span::Span;
use branches::{Argument, Arguments};

/// How deeply a macro that stands for a string is followed through others.
const MOST_MACRO_LEVELS: usize = 3;

/// The most tokens in the body of a macro that is followed.
const LONGEST_MACRO: usize = 8;

/// The longest string in a macro that is followed, since each use copies it.
const LONGEST_MACRO_STRING: usize = 256;

/// Reads the statement at `site`, unless the keyword starts none.
pub(super) fn read<'a>(
    tokens: &Tokens<'a>,
    outline: &Outline<'a>,
    site: &Site,
) -> Option<Found<'a>> {
    let is_qualifier = |index| {
        tokens.word(index).is_some_and(|word| {
            matches!(word, b"volatile" | b"inline" | b"goto")
                || (looks_like_macro(word) && !word.starts_with(b"__asm"))
        })
    };
    let open = (site.keyword + 1..).take(4).find(|&index| !is_qualifier(index))?;
    let is_member = tokens.is(site.keyword.wrapping_sub(1), b'.');
    if !tokens.is(open, b'(') || is_member {
        return None;
    }
    let Arguments { last, is_split, readings } = Arguments::read(tokens, open);
    let is_symbol_name = |list: &Vec<Argument>| {
        let is_name = |index| !tokens.text(index).iter().any(|byte| b"; ".contains(byte));
        list.iter().all(|each| each.token().is_some_and(|at| !tokens.is(at, b':') && is_name(at)))
    };
    if site.follows_declarator
        && open == site.keyword + 1
        && readings.as_ref().is_ok_and(|readings| readings.iter().all(is_symbol_name))
    {
        return None;
    }
    let parser = Parser { tokens, outline, site };
    let parse = |arguments: &Vec<Argument>| parser.assembly(arguments);
    Some(Found {
        last,
        is_split,
        readings: readings.map(|readings| readings.iter().map(parse).collect()),
    })
}

/// Adjacent strings, which are one to the compiler.
struct Joined<'a> {
    text: Cow<'a, [u8]>,
    span: Span,
}

struct Parser<'p, 'a> {
    tokens: &'p Tokens<'a>,
    outline: &'p Outline<'a>,
    site: &'p Site,
}

impl<'a> Parser<'_, 'a> {
    fn assembly(&self, arguments: &[Argument]) -> Assembly<'a> {
        let mut assembly = Assembly::default();
        let mut sections = self.split(arguments, b':');
        self.template(sections.next().unwrap_or_default(), &mut assembly);
        let mut has_lists = false;
        for is_output in [true, false] {
            let Some(list) = sections.next() else { break };
            has_lists = true;
            for mut parts in self.split(list, b',') {
                // `nvcc` needs no comma between operands. The numbers of all after a macro are unknown.
                while !parts.is_empty() && !assembly.has_unknown_operands {
                    match self.operand(parts, is_output, &mut assembly) {
                        Some(rest) => parts = rest,
                        None => assembly.has_unknown_operands = true,
                    }
                }
            }
        }
        // A macro in the template may hold the lists as well.
        assembly.has_unknown_operands |= !has_lists && assembly.gap.is_some();
        for clobber in self.split(sections.next().unwrap_or_default(), b',') {
            if let Some((Joined { text, span }, [])) = self.joined_strings(clobber) {
                constraint::check_clobber(&text, span, &mut assembly);
            }
        }
        placeholder::expand(&mut assembly, self.site.keyword);
        assembly
    }

    /// Cuts `arguments` at each `separator` outside brackets.
    fn split<'l>(
        &self,
        arguments: &'l [Argument],
        separator: u8,
    ) -> impl Iterator<Item = &'l [Argument]> {
        let mut depth = 0_usize;
        arguments.split(move |argument| {
            match argument.token().and_then(|index| self.tokens.kind(index)) {
                Some(Kind::Punctuation(b'(' | b'[' | b'{')) => depth += 1,
                Some(Kind::Punctuation(b')' | b']' | b'}')) => depth = depth.saturating_sub(1),
                kind => return depth == 0 && kind == Some(Kind::Punctuation(separator)),
            }
            false
        })
    }

    fn template(&self, pieces: &[Argument], assembly: &mut Assembly<'a>) {
        let (tokens, mut depth) = (self.tokens, 0_usize);
        for piece in pieces {
            let index = match *piece {
                Argument::Token(index) => index,
                Argument::Undecided(span) => {
                    assembly.push_unknown(span, SkipReason::SplitByIf);
                    continue;
                }
            };
            match tokens.kind(index) {
                // The arguments of a macro belong to its unknown text.
                Some(Kind::Punctuation(b'(')) => depth += 1,
                Some(Kind::Punctuation(b')')) => depth = depth.saturating_sub(1),
                _ if depth > 0 => {}
                Some(Kind::String) => literal::decode(tokens, index, &mut assembly.template),
                _ => match self.macro_text(index, MOST_MACRO_LEVELS) {
                    Some(text) => assembly.template.push(text, tokens.span(index)),
                    None => assembly.push_unknown(tokens.span(index), SkipReason::Macro),
                },
            }
        }
        if assembly.template.as_bytes().is_empty()
            && pieces.iter().any(|piece| self.is(piece, b'('))
        {
            assembly.push_unknown(tokens.span(self.site.keyword), SkipReason::Macro);
        }
    }

    fn is(&self, argument: &Argument, punctuation: u8) -> bool {
        argument.token().is_some_and(|index| self.tokens.is(index, punctuation))
    }

    /// The text of the macro named at `index`, if the file defines it once, above, as strings.
    fn macro_text(&self, index: usize, levels: usize) -> Option<Vec<u8>> {
        let tokens = self.tokens;
        let name = (*self.outline.macros.get(tokens.word(index)?)?)?;
        // In another macro's definition, the name may be that of a parameter.
        if levels == 0 || name > self.site.keyword || self.site.is_in_macro_definition {
            return None;
        }
        let mut text = Vec::new();
        for part in (name + 1..).take(LONGEST_MACRO + 1) {
            match tokens.kind(part)? {
                Kind::DirectiveEnd => return Some(text),
                Kind::String if tokens.text(part).len() <= LONGEST_MACRO_STRING => {
                    text.extend(&*literal::text(tokens, part));
                }
                _ => text.extend(self.macro_text(part, levels - 1)?),
            }
        }
        None
    }

    /// Joins the strings that start `parts`, and returns what follows them too.
    fn joined_strings<'l>(&self, parts: &'l [Argument]) -> Option<(Joined<'a>, &'l [Argument])> {
        let tokens = self.tokens;
        let strings = parts.iter().map_while(Argument::token);
        let mut strings = strings.take_while(|&index| tokens.kind(index) == Some(Kind::String));
        let first = strings.next()?;
        let (mut text, mut last, mut count) = (literal::text(tokens, first), first, 1);
        for next in strings {
            text.to_mut().extend(&*literal::text(tokens, next));
            (last, count) = (next, count + 1);
        }
        Some((Joined { text, span: tokens.span_of(first, last) }, &parts[count..]))
    }

    /// Reads `[name] "constraint" (expression)` if `parts` start so, and returns what follows.
    fn operand<'l>(
        &self,
        parts: &'l [Argument],
        is_output: bool,
        assembly: &mut Assembly<'a>,
    ) -> Option<&'l [Argument]> {
        let tokens = self.tokens;
        let (name, parts) = match parts {
            [open, name, close, rest @ ..] if self.is(open, b'[') && self.is(close, b']') => {
                (Some(tokens.word(name.token()?)?), rest)
            }
            _ => (None, parts),
        };
        let (Joined { text, span }, parts) = self.joined_strings(parts)?;
        let open = parts.first().filter(|open| self.is(open, b'('))?;
        let mut depth = 0_usize;
        let length = parts.iter().position(|part| {
            depth = depth + usize::from(self.is(part, b'(')) - usize::from(self.is(part, b')'));
            depth == 0
        })?;
        let (close, rest) = parts[length..].split_first()?;
        let (mode, value) = constraint::read(&text, span, is_output, self.site, assembly);
        let expression = open.token()? + 1..close.token()?;
        let value = match value {
            Value::Integer => Value::of_constant(tokens, expression.clone()),
            other => other,
        };
        assembly.operands.push(Operand { name, value, mode, constraint: span, expression });
        Some(rest)
    }
}
