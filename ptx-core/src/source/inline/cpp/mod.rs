//! The `asm` statement of C and C++, once it has been preprocessed.

mod constraint;
mod placeholder;
pub(super) mod widths;

use super::assembly::{Assembly, Mode, Operand, Value};
use super::literal;
use super::preprocess::condition::{Truth, integer};
use super::report::SkipReason;
use super::token::{Kind, Token, bracketed, looks_like_macro, span_of, split, text_at};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;

/// Reads the statement at the site of `assembly`, unless the keyword starts none.
pub(super) fn read<'a>(file: &'a [Token<'a>], mut assembly: Assembly<'a>) -> Option<Assembly<'a>> {
    let tokens = &file[assembly.site.keyword..assembly.reading.tokens.end];
    let is_qualifier = |token: &Token<'_>| {
        matches!(token.text, b"volatile" | b"inline" | b"goto" | b"const")
            || (looks_like_macro(token.text) && !token.is_asm())
    };
    let open = 1 + tokens[1..].iter().take(4).position(|token| !is_qualifier(token))?;
    if !tokens[open].is("(") || text_at(file, assembly.site.keyword.wrapping_sub(1)) == b"." {
        return None;
    }
    // A `;` outside brackets is the end of a statement that lacks its `)`.
    let closed = bracketed(&tokens[open..]).map(|(inside, _)| inside);
    let inside = split(closed.unwrap_or(&tokens[open + 1..]), ";").next()?;
    let is_closed = closed.is_some_and(|all| all.len() == inside.len());
    assembly.tokens = &tokens[..=open + inside.len() + usize::from(is_closed)];
    let is_name =
        |token: &Token<'_>| !token.is(":") && !token.text.iter().any(|it| b"; ".contains(it));
    if assembly.site.follows_declarator && open == 1 && inside.iter().all(is_name) {
        return None;
    }

    let mut sections = split(inside, ":");
    template(sections.next().unwrap_or_default(), &mut assembly);
    let lists = Vec::from_iter(sections);
    if is_closed {
        // A macro in the template may hold the lists as well.
        assembly.has_unknown_operands = lists.is_empty() && assembly.gap.is_some();
        let is_goto = tokens[..open].iter().any(|token| token.is("goto"));
        operand_lists(&lists, is_goto, &mut assembly);
    } else {
        assembly.has_unknown_operands = true;
        assembly.push_unknown(tokens[open].span, SkipReason::Incomplete);
        // What follows the use of a macro may close it.
        if !assembly.expansion.is_in_definition {
            refuse(tokens[open].span, "this `(` is never closed", &mut assembly);
        }
    }
    assembly.has_unknown_clobbers |= assembly.has_unknown_operands && lists.len() < 3;
    assembly.has_unknown_qualifier = tokens[1..open]
        .iter()
        .any(|it| looks_like_macro(it.text) && !it.text.starts_with(b"__inline"));
    assembly.is_volatile = assembly.operands.iter().all(|operand| operand.mode == Mode::Input)
        || tokens[..open].iter().any(Token::is_volatile)
        || (assembly.expansion.adds_volatile && tokens[0].is("asm"));
    placeholder::expand(&mut assembly);
    Some(assembly)
}

fn refuse(span: Span, message: &str, assembly: &mut Assembly<'_>) {
    assembly.diagnostics.push(Diagnostic::error(Code::Syntax, span, message));
}

/// Whether a macro that is not known may make something right of `tokens`.
fn may_hold_macro(tokens: &[Token<'_>]) -> bool {
    tokens.iter().any(|token| matches!(token.kind, Kind::Word | Kind::Unknown | Kind::Unclosed))
}

fn template<'a>(all: &[Token<'a>], assembly: &mut Assembly<'a>) {
    let is_narrow_string = |it: &Token<'_>| matches!(it.text, [b'"' | b'R', ..] | [b'u', b'8', ..]);
    if !may_hold_macro(all) && (all.is_empty() || !all.iter().all(is_narrow_string)) {
        let place = span_of(if all.is_empty() { assembly.tokens } else { all });
        refuse(place, "the text of an `asm` must be plain strings, and a `:` follows it", assembly);
    }
    let mut rest = all;
    while let [token, after @ ..] = rest {
        match token.kind {
            Kind::String => {
                literal::decode(token, false, |text, at| assembly.template.push(text, at))
            }
            _ => assembly.push_unknown(token.span, SkipReason::Macro),
        }
        // The arguments of a macro belong to its unknown text.
        rest = if token.is("(") { bracketed(rest).unwrap_or_default().1 } else { after };
    }
}

/// Reads the outputs, the inputs and the clobbers.
fn operand_lists<'a>(lists: &[&'a [Token<'a>]], is_goto: bool, assembly: &mut Assembly<'a>) {
    if lists.len() > 3 && !is_goto {
        refuse(span_of(assembly.tokens), "an `asm` has at most three `:`", assembly);
    }
    for (index, list) in lists.iter().enumerate().take(3).filter(|(_, list)| !list.is_empty()) {
        for item in split(list, ",") {
            let rest = match index {
                2 => clobber(item, assembly),
                _ => operands(item, index == 0, assembly),
            };
            let is_wrong = match rest {
                [] => item.is_empty(),
                [first, ..] if index == 2 => first.is("(") || !may_hold_macro(rest),
                _ => !may_hold_macro(rest),
            };
            if let Some(error) = misplaced_clobber(rest, index) {
                assembly.diagnostics.push(error);
                assembly.has_unknown_clobbers = true;
                continue;
            }
            if is_wrong {
                let message = match index {
                    2 => "expected a clobber; inputs follow the second `:`",
                    _ => "expected an operand such as `\"r\"(x)`; clobbers follow the third `:`",
                };
                refuse(span_of(if item.is_empty() { list } else { item }), message, assembly);
            }
            // The numbers of all operands after a macro are unknown.
            assembly.has_unknown_operands |= index < 2 && !rest.is_empty();
            assembly.has_unknown_clobbers |= index == 2 && !rest.is_empty();
        }
    }
}

/// Reports `tokens` if they are `"memory"`, and the list with the number `index` is one of operands.
fn misplaced_clobber(tokens: &[Token<'_>], index: usize) -> Option<Diagnostic> {
    let list = ["outputs", "inputs"].get(index)?;
    let (text, span, rest) = joined_strings(tokens)?;
    let message = format!("`\"memory\"` is a clobber, but stands among the {list}");
    let help = "clobbers follow the third `:`";
    (text == b"memory" && rest.is_empty())
        .then(|| Diagnostic::error(Code::InvalidConstraint, span, message).with_help(help))
}

/// Joins the strings that start `tokens`. Returns their text, their place and what follows them.
fn joined_strings<'a>(tokens: &'a [Token<'a>]) -> Option<(Vec<u8>, Span, &'a [Token<'a>])> {
    let count = tokens.iter().take_while(|token| token.kind == Kind::String).count();
    let ((strings, rest), mut text) = (tokens.split_at(count), Vec::new());
    strings.iter().for_each(|token| literal::decode(token, false, |piece, _| text.extend(piece)));
    (count > 0).then(|| (text, span_of(strings), rest))
}

/// Reads a clobber, and returns the tokens that are left.
fn clobber<'a>(tokens: &'a [Token<'a>], assembly: &mut Assembly<'a>) -> &'a [Token<'a>] {
    let Some((text, span, rest)) = joined_strings(tokens) else { return tokens };
    if rest.is_empty() {
        constraint::read_clobber(&text, span, assembly);
    }
    rest
}

/// Reads each `[name] "constraint" (expression)`, between which `nvcc` needs no comma. Returns the
/// tokens that are left.
fn operands<'a>(
    mut tokens: &'a [Token<'a>],
    is_output: bool,
    assembly: &mut Assembly<'a>,
) -> &'a [Token<'a>] {
    loop {
        let (name, unnamed) = match tokens {
            [open, name, _, rest @ ..] if open.is("[") => (Some(name.text), rest),
            _ => (None, tokens),
        };
        let Some((text, span, rest)) = joined_strings(unnamed) else { return tokens };
        let Some((expression, rest)) = bracketed(rest) else { return tokens };
        tokens = rest;
        if assembly.has_unknown_operands {
            continue;
        }
        // An `#if` that chooses a constraint mostly chooses the width of pointers.
        assembly.may_have_narrow_pointers |=
            unnamed[0].is_moved && assembly.reading.chosen.always != Truth::Yes;
        let (mode, mut value) = constraint::read(&text, span, is_output, assembly);
        // C and PTX may differ on what is negative or does not fit an `int`.
        if value == Value::Integer
            && let Some(number @ 0..=0x7FFF_FFFF) = integer(expression)
        {
            value = Value::Number(number as u32);
        }
        assembly.operands.push(Operand {
            name,
            value,
            mode,
            constraint: span,
            expression,
            is_assigned: false,
        });
    }
}
