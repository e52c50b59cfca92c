//! The `asm!` macro of Rust.

use foldhash::HashMap;
use memchr::{memchr, memchr2};

use super::assembly::{Assembly, Mode, Operand, Value};
use super::literal;
use super::report::SkipReason;
use super::token::{Kind, Token, bracketed, span_of, split, text_at};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::vocabulary::types::ScalarType;

const DOUBLE_IT: &str = "to write a brace of PTX, double it";

/// Reads the macro call at the site of `assembly`, unless no arguments follow.
pub(super) fn read<'a>(file: &'a [Token<'a>], mut assembly: Assembly<'a>) -> Option<Assembly<'a>> {
    let tokens = &file[assembly.site.keyword..];
    let open = tokens.get(2).filter(|open| matches!(open.text, b"(" | b"[" | b"{"))?;
    let (inside, after) = bracketed(&tokens[2..]).unwrap_or_else(|| {
        let error = Diagnostic::error(Code::Syntax, open.span, "this bracket is never closed");
        assembly.diagnostics.push(error);
        (&tokens[3..], &[])
    });
    (assembly.tokens, assembly.is_rust) = (&tokens[..tokens.len() - after.len()], true);
    let mut options = Vec::new();
    for (position, argument) in split(inside, ",").filter(|it| !it.is_empty()).enumerate() {
        if argument[0].is("options") {
            options.extend(argument.iter().map(|token| token.text));
        } else if argument[0].is("clobber_abi") {
            assembly.has_foreign_constraint = true;
        } else if let Some(operand) = operand(argument, &mut assembly) {
            // The numbers of all operands after a macro's are unknown.
            assembly.operands.extend((!assembly.has_unknown_operands).then_some(operand));
        } else if assembly.operands.is_empty() && (position == 0 || !argument[0].is("$")) {
            if position > 0 {
                let start = argument[0].span.start();
                assembly.template.push("\n", Span::new(start, start));
            }
            template(argument, &mut assembly);
        } else {
            assembly.has_unknown_operands = true;
            // Here a macro's variable may as well be further text.
            assembly.push_unknown(argument[0].span, SkipReason::Macro);
        }
    }
    let has = |option: &str| options.contains(&option.as_bytes());
    assembly.is_volatile = !has("pure");
    assembly.has_nomem = has("nomem");
    assembly.clobbers_memory = !has("nomem") && !has("readonly");
    match has("raw") {
        true => assembly.copy(0..assembly.template.as_bytes().len()),
        false => expand(&mut assembly),
    }
    Some(assembly)
}

/// Appends a string, or the strings of a `concat!`.
fn template(argument: &[Token<'_>], assembly: &mut Assembly<'_>) {
    let parts = match argument {
        [name, bang, rest @ ..] if name.is("concat") && bang.is("!") => bracketed(rest),
        _ => None,
    };
    for part in split(parts.map_or(argument, |(parts, _)| parts), ",") {
        match part {
            [] => {}
            [string] if string.kind == Kind::String => {
                literal::decode(string, true, |text, place| assembly.template.push(text, place));
            }
            _ => assembly.push_unknown(span_of(part), SkipReason::Macro),
        }
    }
}

/// Reads `name = in(class) expression`, `const expression` and their like.
fn operand<'a>(argument: &'a [Token<'a>], assembly: &mut Assembly<'a>) -> Option<Operand<'a>> {
    let (name, tokens) = match argument {
        [name, equals, rest @ ..] if equals.is("=") => (Some(name.text), rest),
        _ => (None, argument),
    };
    let mut register = |mode| {
        let value = match text_at(tokens, 2) {
            b"reg16" => Value::Register(ScalarType::B16),
            b"reg32" => Value::Register(ScalarType::B32),
            b"reg64" => Value::Register(ScalarType::B64),
            _ => Value::Unknown,
        };
        assembly.has_foreign_constraint |= value == Value::Unknown && text_at(tokens, 2) != b"$";
        (mode, value, tokens.len().min(4))
    };
    let number =
        || str::from_utf8(text_at(tokens, 1)).ok()?.parse().ok().filter(|_| tokens.len() == 2);
    let (mode, value, length) = match tokens.first()?.text {
        b"in" => register(Mode::Input),
        b"out" | b"lateout" => register(Mode::Output),
        b"inout" | b"inlateout" => register(Mode::InputAndOutput),
        b"const" => (Mode::Input, number().map_or(Value::Integer, Value::Number), 1),
        b"sym" | b"label" => (Mode::Input, Value::Symbol, 1),
        _ => return None,
    };
    let (constraint, expression) = tokens.split_at(length);
    Some(Operand {
        name,
        value,
        mode,
        constraint: span_of(constraint),
        expression,
        is_assigned: false,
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
            assembly.refuse(Span::new(at, at + 1), message, DOUBLE_IT);
            at += 1;
            continue;
        };
        let key = rest[1..end].split(|&byte| byte == b':').next().unwrap_or_default().trim_ascii();
        let index = match str::from_utf8(key).ok().and_then(|key| key.parse().ok()) {
            None if key.is_empty() => implicit.next(),
            number => number.or_else(|| names.get(key).copied()),
        };
        assembly.substitute(index.unwrap_or(usize::MAX), Span::new(at, at + end + 1), DOUBLE_IT);
        at += end + 1;
    }
    assembly.copy(at..template.len());
}
