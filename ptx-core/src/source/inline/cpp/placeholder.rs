//! The `%` sequences of a C++ template.

use foldhash::HashMap;
use memchr::memchr;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::source::inline::assembly::Assembly;
use crate::source::inline::lexer::{is_word_byte, run};

/// How far back the start of a `//` comment is looked for.
const LONGEST_COMMENT: usize = 200;

/// Turns the template into PTX. `unique` is the number that `%=` stands for.
pub(super) fn expand(assembly: &mut Assembly<'_>, unique: usize) {
    let template = assembly.template.as_bytes().to_vec();
    let named = assembly.operands.iter().enumerate();
    let names = named.filter_map(|(index, operand)| Some((operand.name?, index))).collect();
    let is_verbatim = assembly.operands.is_empty() && !assembly.has_unknown_operands;
    let mut expander = Expander { assembly, names, unique, is_verbatim, has_met_name: false };
    let mut at = 0;
    while let Some(plain) = memchr(b'%', &template[at..]) {
        expander.assembly.copy(at..at + plain);
        at += plain;
        at += expander.sequence(&template[at..], at);
    }
    expander.assembly.copy(at..template.len());
}

struct Expander<'e, 'a> {
    assembly: &'e mut Assembly<'a>,
    names: HashMap<&'a [u8], usize>,
    unique: usize,
    /// Whether there is no operand. `nvcc` then passes the text on as it is, even with colons.
    is_verbatim: bool,
    has_met_name: bool,
}

impl Expander<'_, '_> {
    /// Expands the sequence that starts `text`, which is at `start`, and returns its length.
    fn sequence(&mut self, text: &[u8], start: usize) -> usize {
        let place = |length| Span::new(start, start + length);
        match text[1..] {
            [b'0'..=b'9', ..] => {
                let length = 1 + run(&text[1..], |byte| byte.is_ascii_digit());
                let index = Assembly::index_of(&text[..length]).unwrap_or(usize::MAX);
                self.operand(index, place(length));
                length
            }
            [b'[', ..] => {
                let end = 2 + run(&text[2..], is_word_byte);
                let length = end + usize::from(text.get(end) == Some(&b']'));
                self.named_operand(&text[2..end], place(length));
                length
            }
            [escaped @ (b'%' | b'='), ..] => {
                match escaped {
                    b'%' => self.assembly.ptx.push("%", place(2)),
                    _ => self.assembly.ptx.push(self.unique.to_string(), place(2)),
                }
                if self.is_verbatim {
                    self.refuse_unexpanded(escaped, place(2));
                }
                2
            }
            [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic() && !self.is_verbatim => {
                let length = 1 + run(&text[1..], is_word_byte);
                let word = String::from_utf8_lossy(&text[..length]);
                let message = format!(
                    "nvcc reads {} as an operand with a modifier, and supports none",
                    quoted(&word)
                );
                let help =
                    format!("for a register of that name, write {}", quoted(&format!("%{word}")));
                self.assembly.refuse(place(length), message, help);
                length
            }
            [b'{' | b'}' | b'|', ..] if !self.is_verbatim => {
                self.assembly.ptx.push(&text[1..2], place(2));
                2
            }
            // As in `%tid.x`, which `nvcc` leaves alone.
            _ => {
                self.assembly.copy(start..start + 1);
                1
            }
        }
    }

    fn operand(&mut self, index: usize, place: Span) {
        // Without operands it is a name like any other, which a comment may hold.
        if self.is_verbatim {
            return self.assembly.copy(place.range());
        }
        let last = self.assembly.operands.len().saturating_sub(1);
        let help =
            || format!("operands are numbered from `%0`, outputs first, so the last is `%{last}`");
        self.assembly.substitute(index, place, help);
    }

    fn named_operand(&mut self, name: &[u8], place: Span) {
        let index = self.names.get(name).copied();
        if index.is_some() && !std::mem::replace(&mut self.has_met_name, true) {
            let message = "clang takes named operands, but nvcc does not";
            let warning = Diagnostic::warning(Code::InvalidPlaceholder, place, message);
            self.report(warning.with_help("write the operand's number, as in `%0`"));
        }
        let help = || "name an operand with `[name]` before its constraint".into();
        self.assembly.substitute(index.unwrap_or(usize::MAX), place, help);
    }

    fn refuse_unexpanded(&mut self, escaped: u8, place: Span) {
        let written = self.assembly.ptx.as_bytes();
        let recent = &written[written.len().saturating_sub(LONGEST_COMMENT)..];
        let line = recent.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        if line.windows(2).any(|pair| pair == b"//") {
            return;
        }
        let (sequence, help) = match escaped {
            b'%' => ("%%", "write one `%`"),
            _ => ("%=", "put the label in braces instead, which gives it a scope of its own"),
        };
        let message = format!("nvcc leaves `{sequence}` as it is in a statement with no operands");
        self.report(Diagnostic::error(Code::InvalidPlaceholder, place, message).with_help(help));
    }

    fn report(&mut self, mut diagnostic: Diagnostic) {
        self.assembly.template.map_diagnostic(&mut diagnostic);
        self.assembly.diagnostics.push(diagnostic);
    }
}
