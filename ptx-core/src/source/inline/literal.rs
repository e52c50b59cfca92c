//! The contents of string literals.

use std::borrow::Cow;

use memchr::memchr;

use super::lexer::{Tokens, continuation_length, run};
use super::options::SourceLanguage;
use crate::base::span::Span;
use crate::check::fragment::mapped::MappedText;

/// Appends what the string token at `index` stands for.
pub(super) fn decode(tokens: &Tokens<'_>, index: usize, out: &mut MappedText) {
    let is_rust = tokens.language == SourceLanguage::Rust;
    let (contents, is_raw) = contents(tokens, index);
    let mut at = contents.start();
    while at < contents.end() {
        let rest = &tokens.source[at..contents.end()];
        let plain = memchr(b'\\', rest).filter(|_| !is_raw).unwrap_or(rest.len());
        out.push(&rest[..plain], Span::new(at, at + plain));
        at += plain;
        if plain < rest.len() {
            let (character, length) = escape(&rest[plain..], is_rust);
            if let Some(character) = character {
                out.push(character.encode_utf8(&mut [0; 4]), Span::new(at, at + length));
            }
            at += length;
        }
    }
}

/// What the string token at `index` stands for.
pub(super) fn text<'a>(tokens: &Tokens<'a>, index: usize) -> Cow<'a, [u8]> {
    let written = &tokens.source[contents(tokens, index).0.range()];
    if !written.contains(&b'\\') {
        return Cow::Borrowed(written);
    }
    let mut decoded = MappedText::new();
    decode(tokens, index, &mut decoded);
    Cow::Owned(decoded.as_bytes().to_vec())
}

/// The text between the delimiters of the string token at `index`, and whether it has no escapes.
fn contents(tokens: &Tokens<'_>, index: usize) -> (Span, bool) {
    let (span, text) = (tokens.span(index), tokens.text(index));
    let quote = run(text, |byte| byte != b'"');
    let (opening, closing, is_raw) = match &text[..quote] {
        [.., b'R'] => {
            let parenthesis = run(text, |byte| byte != b'(');
            (parenthesis + 1, parenthesis - quote + 1, true)
        }
        prefix @ [.., b'r' | b'#'] => {
            (quote + 1, 1 + prefix.iter().filter(|&&byte| byte == b'#').count(), true)
        }
        _ => (quote + 1, 1, false),
    };
    (Span::new(span.start() + opening, span.end() - closing), is_raw)
}

/// The character that the escape at the start of `text` stands for, if any, and its length.
fn escape(text: &[u8], is_rust: bool) -> (Option<char>, usize) {
    if let Some(length) = continuation_length(text) {
        let indentation = run(&text[length..], |byte| is_rust && byte.is_ascii_whitespace());
        return (None, length + indentation);
    }
    let number = |start: usize, radix: u32, most: usize| {
        let digits = text[start..].iter().take(most);
        let digits = digits.map_while(|&byte| char::from(byte).to_digit(radix));
        let (value, count) = digits.fold((0_u32, 0), |(value, count), digit| {
            (value.wrapping_mul(radix).wrapping_add(digit), count + 1)
        });
        (Some(char::from_u32(value).unwrap_or(char::REPLACEMENT_CHARACTER)), start + count)
    };
    let character = match text[1..] {
        [b'u' | b'x', b'{', ..] => {
            let (character, length) = number(3, 16, usize::MAX);
            return (character, (length + 1).min(text.len()));
        }
        [b'x', ..] => return number(2, 16, if is_rust { 2 } else { usize::MAX }),
        [b'u', ..] => return number(2, 16, 4),
        [b'U', ..] => return number(2, 16, 8),
        [b'0'..=b'7', ..] => return number(1, 8, if is_rust { 1 } else { 3 }),
        [b'n', ..] => '\n',
        [b't', ..] => '\t',
        [b'r', ..] => '\r',
        [b'f', ..] => '\x0C',
        [b'v', ..] => '\x0B',
        [b'a', ..] => '\x07',
        [b'b', ..] => '\x08',
        [other, ..] if other.is_ascii() => other.into(),
        _ => return (None, 1),
    };
    (Some(character), 2)
}
