//! The `asm!` macro of Rust.

use std::ops::Range;

use foldhash::HashMap;
use memchr::{memchr, memchr2};

use super::assembly::{Assembly, Found, Mode, Operand, Value};
use super::lexer::{Kind, Tokens};
use super::literal;
use super::outline::Site;
use super::report::SkipReason;
use crate::base::span::Span;
use crate::vocabulary::types::ScalarType;

const DOUBLE_IT: &str = "to write a brace of PTX, double it";

/// Reads the macro call at `site`, unless no arguments follow.
pub(super) fn read<'a>(tokens: &Tokens<'a>, site: &Site) -> Option<Found<'a>> {
    let open = site.keyword + 2;
    if !matches!(tokens.text(open), b"(" | b"[" | b"{") {
        return None;
    }
    let Some((arguments, last)) = arguments(tokens, open) else {
        return Some(Found {
            last: tokens.len(),
            is_split: false,
            readings: Err(SkipReason::Incomplete),
        });
    };
    let (mut assembly, mut is_raw) = (Assembly::default(), false);
    for (position, argument) in arguments.into_iter().enumerate() {
        if tokens.word(argument.start) == Some(b"options") {
            is_raw |= argument.into_iter().any(|index| tokens.text(index) == b"raw");
        } else if tokens.word(argument.start) == Some(b"clobber_abi") {
            assembly.has_foreign_constraint = true;
        } else if let Some(operand) = operand(tokens, argument.clone(), &mut assembly) {
            // The numbers of all operands after a macro's are unknown.
            if !assembly.has_unknown_operands {
                assembly.operands.push(operand);
            }
        } else if assembly.operands.is_empty()
            && (position == 0 || !tokens.is(argument.start, b'$'))
        {
            if position > 0 {
                assembly.template.push("\n", tokens.span(argument.start - 1));
            }
            template(tokens, argument, &mut assembly);
        } else {
            assembly.has_unknown_operands = true;
            // Here a macro's variable may as well be further text.
            assembly.push_unknown(tokens.span(argument.start), SkipReason::Macro);
        }
    }
    match is_raw {
        true => assembly.copy(0..assembly.template.as_bytes().len()),
        false => expand(&mut assembly),
    }
    Some(Found { last, is_split: false, readings: Ok(vec![assembly]) })
}

/// The tokens of each argument after the bracket at `open`, and the index of its partner.
fn arguments(tokens: &Tokens<'_>, open: usize) -> Option<(Vec<Range<usize>>, usize)> {
    let (mut arguments, mut start, mut depth) = (Vec::new(), open + 1, 0_usize);
    for index in open + 1.. {
        match tokens.kind(index)? {
            Kind::Punctuation(b'(' | b'[' | b'{') => depth += 1,
            Kind::Punctuation(b')' | b']' | b'}') if depth > 0 => depth -= 1,
            Kind::Punctuation(end @ (b')' | b']' | b'}' | b',')) if depth == 0 => {
                arguments.extend(Some(start..index).filter(|argument| !argument.is_empty()));
                start = index + 1;
                if end != b',' {
                    return Some((arguments, index));
                }
            }
            _ => {}
        }
    }
    None
}

/// Appends a string, or the strings of a `concat!`.
fn template(tokens: &Tokens<'_>, argument: Range<usize>, assembly: &mut Assembly<'_>) {
    let is_concat = tokens.text(argument.start) == b"concat" && tokens.is(argument.start + 1, b'!');
    let parts = is_concat.then(|| arguments(tokens, argument.start + 2)).flatten();
    for part in parts.map_or(vec![argument], |(parts, _)| parts) {
        if part.len() == 1 && tokens.kind(part.start) == Some(Kind::String) {
            literal::decode(tokens, part.start, &mut assembly.template);
        } else {
            assembly.push_unknown(tokens.span_of(part.start, part.end - 1), SkipReason::Macro);
        }
    }
}

/// Reads `name = in(class) expression`, `const expression` and their like.
fn operand<'a>(
    tokens: &Tokens<'a>,
    argument: Range<usize>,
    assembly: &mut Assembly<'a>,
) -> Option<Operand<'a>> {
    let name = tokens.word(argument.start).filter(|_| tokens.is(argument.start + 1, b'='));
    let first = argument.start + if name.is_some() { 2 } else { 0 };
    let fixed = |value| (Mode::Input, value, first);
    let mut register = |mode| {
        let type_ = match tokens.text(first + 2) {
            b"reg16" => Some(ScalarType::B16),
            b"reg32" => Some(ScalarType::B32),
            b"reg64" => Some(ScalarType::B64),
            _ => None,
        };
        assembly.has_ptx_constraint |= type_.is_some();
        assembly.has_foreign_constraint |= type_.is_none() && !tokens.is(first + 2, b'$');
        (mode, type_.map_or(Value::Unknown, Value::Register), first + 3)
    };
    let (mode, value, last) = match tokens.word(first)? {
        b"in" => register(Mode::Input),
        b"out" | b"lateout" => register(Mode::Output),
        b"inout" | b"inlateout" => register(Mode::InputAndOutput),
        b"const" => fixed(Value::of_constant(tokens, first + 1..argument.end)),
        b"sym" | b"label" => fixed(Value::Symbol),
        _ => return None,
    };
    Some(Operand {
        name,
        value,
        mode,
        constraint: tokens.span_of(first, last),
        expression: last + 1..argument.end,
    })
}

/// Turns the template into PTX. `{}`, `{0}` and `{name}` are placeholders, and `{{` is a brace.
fn expand(assembly: &mut Assembly<'_>) {
    let template = assembly.template.as_bytes().to_vec();
    let named = assembly.operands.iter().enumerate();
    let names: HashMap<_, _> =
        named.filter_map(|(index, operand)| Some((operand.name?, index))).collect();
    let (mut at, mut implicit) = (0, 0..);
    while let Some(plain) = memchr2(b'{', b'}', &template[at..]) {
        assembly.copy(at..at + plain);
        at += plain;
        let rest = &template[at..];
        if rest.get(1) == rest.first() {
            assembly.ptx.push(&rest[..1], Span::new(at, at + 2));
            at += 2;
            continue;
        }
        let end = memchr2(b'{', b'}', &rest[1..]).map(|inside| inside + 1);
        let Some(end) = end.filter(|&end| {
            rest[0] == b'{' && rest[end] == b'}' && memchr(b';', &rest[..end]).is_none()
        }) else {
            let message = format!("this `{}` is a part of no placeholder", char::from(rest[0]));
            assembly.refuse(Span::new(at, at + 1), message, DOUBLE_IT.into());
            at += 1;
            continue;
        };
        let key = rest[1..end].split(|&byte| byte == b':').next().unwrap_or_default().trim_ascii();
        let index = match str::from_utf8(key).ok().and_then(|key| key.parse().ok()) {
            None if key.is_empty() => implicit.next(),
            number => number.or_else(|| names.get(key).copied()),
        };
        assembly.substitute(index.unwrap_or(usize::MAX), Span::new(at, at + end + 1), || {
            DOUBLE_IT.into()
        });
        at += end + 1;
    }
    assembly.copy(at..template.len());
}
