//! One `asm` statement, in terms that C++ and Rust share.

use std::ops::Range;

use super::lexer::Tokens;
use super::report::SkipReason;
use crate::base::diagnostic::{Code, Diagnostic, Note};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::check::fragment::mapped::MappedText;
use crate::lex::bytes::is_word_byte;
use crate::vocabulary::types::ScalarType;

/// Stands in the PTX for text that only the compiler knows, such as a macro's.
pub(super) const UNKNOWN_TEXT: u8 = 1;

/// What the compiler puts in place of an operand's placeholder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    /// A register of the type that compilers before `sm_100` declare.
    Register(ScalarType),
    /// A constant whose value only the compiler knows.
    Integer,
    /// A constant that is written as a decimal literal.
    Number(u32),
    Text,
    /// The name of a function, variable or label.
    Symbol,
    /// Something that the compiler refuses, or that is for another processor.
    Unknown,
}

impl Value {
    /// The value of a constant operand with the tokens `expression`.
    pub(super) fn of_constant(tokens: &Tokens<'_>, expression: Range<usize>) -> Self {
        let literal = Some(tokens.text(expression.start)).filter(|_| expression.len() == 1);
        let decimal = literal.filter(|digits| !matches!(digits, [b'0', _, ..]));
        let number = decimal.and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
        number.map_or(Self::Integer, Self::Number)
    }
}

/// Which way an operand's value moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Input,
    Output,
    InputAndOutput,
}

pub(super) struct Operand<'a> {
    pub(super) name: Option<&'a [u8]>,
    pub(super) value: Value,
    pub(super) mode: Mode,
    /// The constraint, or in Rust the `in(reg32)`.
    pub(super) constraint: Span,
    /// The tokens of the C++ expression.
    pub(super) expression: Range<usize>,
}

/// What stands at an `asm` keyword.
pub(super) struct Found<'a> {
    /// The index of the last token.
    pub(super) last: usize,
    /// Whether there is an `#if` inside the statement.
    pub(super) is_split: bool,
    /// One for each branch of such an `#if`, and otherwise one.
    pub(super) readings: Result<Vec<Assembly<'a>>, SkipReason>,
}

#[derive(Default)]
pub(super) struct Assembly<'a> {
    /// The contents of the strings, mapped to the file.
    pub(super) template: MappedText,
    /// The template with `%0`, `%1`… for its placeholders, mapped to the template.
    pub(super) ptx: MappedText,
    pub(super) operands: Vec<Operand<'a>>,
    /// Whether a macro supplies further operands.
    pub(super) has_unknown_operands: bool,
    /// Whether a constraint or clobber is one of another processor.
    pub(super) has_foreign_constraint: bool,
    /// Whether a register class is one that only PTX has.
    pub(super) has_ptx_constraint: bool,
    /// Why some of the text is unknown.
    pub(super) gap: Option<SkipReason>,
    /// The mistakes in operands and placeholders, which count only if this is PTX.
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Assembly<'_> {
    /// Appends unknown text to the template.
    pub(super) fn push_unknown(&mut self, origin: Span, reason: SkipReason) {
        self.template.push([UNKNOWN_TEXT], origin);
        self.gap.get_or_insert(reason);
    }

    /// Copies a part of the template to the PTX.
    pub(super) fn copy(&mut self, part: Range<usize>) {
        self.ptx.push(&self.template.as_bytes()[part.clone()], Span::new(part.start, part.end));
    }

    /// Writes the operand `index` for the placeholder at `place` in the template. If there is no
    /// such operand, it reports that with `help`.
    pub(super) fn substitute(&mut self, index: usize, place: Span, help: impl FnOnce() -> String) {
        // As in `.v%1` or `m64n%2k16`, where it is a part of a word.
        let joins = |byte: &u8| is_word_byte(*byte) || *byte == UNKNOWN_TEXT;
        let before = self.ptx.as_bytes();
        let value = match self.operands.get(index) {
            Some(operand) => operand.value,
            // Whatever the macro makes of an address, its instruction can be checked.
            None if self.has_unknown_operands && before.ends_with(b"[") => Value::Symbol,
            None if self.has_unknown_operands => {
                return self.leave_unknown(place, SkipReason::Macro);
            }
            None => {
                let written = String::from_utf8_lossy(&self.template.as_bytes()[place.range()]);
                let message = format!("there is no operand for {}", quoted(&written));
                return self.refuse(place, message, help());
            }
        };
        let is_continued = self.template.as_bytes().get(place.end()).is_some_and(joins);
        let is_glued = is_continued
            || before.last().is_some_and(|byte| joins(byte) || b".%".contains(byte))
            || before.ends_with(b"::");
        let name = OperandName::new(index);
        match value {
            Value::Number(number) => self.ptx.push(itoa::Buffer::new().format(number), place),
            // The name of a register may follow an opcode at once, since `%` starts a new word.
            Value::Register(_) if !is_continued => self.ptx.push(name.as_bytes(), place),
            Value::Integer | Value::Symbol if !is_glued => self.ptx.push(name.as_bytes(), place),
            Value::Unknown => self.leave_unknown(place, SkipReason::InvalidOperand),
            _ => self.leave_unknown(place, SkipReason::TextOperand),
        }
    }

    /// Reports the placeholder at `place` in the template, and leaves its instruction unchecked.
    pub(super) fn refuse(&mut self, place: Span, message: String, help: String) {
        let error =
            Diagnostic::error(Code::InvalidPlaceholder, self.template.origin(place), message);
        self.diagnostics.push(error.with_help(help));
        self.leave_unknown(place, SkipReason::InvalidOperand);
    }

    fn leave_unknown(&mut self, place: Span, reason: SkipReason) {
        self.ptx.push([UNKNOWN_TEXT], place);
        self.gap.get_or_insert(reason);
    }

    /// Moves a diagnostic from the PTX to the file `source`, and words it in that file's terms.
    pub(super) fn move_to_file(&self, diagnostic: &mut Diagnostic, source: &[u8]) {
        let word = self.ptx.as_bytes().get(diagnostic.span.range()).unwrap_or_default();
        self.ptx.map_diagnostic(diagnostic);
        self.template.map_diagnostic(diagnostic);
        if let Some(operand) = Self::index_of(word).and_then(|index| self.operands.get(index)) {
            let [name, written] = [word, &source[diagnostic.span.range()]]
                .map(|text| quoted(&String::from_utf8_lossy(text)));
            diagnostic.message = diagnostic.message.replace(&name, &written);
            let message = format!("{written} is this operand");
            diagnostic.notes.push(Note { span: operand.constraint, message });
        }
    }

    /// Returns the place in the file of `span` in the PTX.
    pub(super) fn origin(&self, span: Span) -> Span {
        self.template.origin(self.ptx.origin(span))
    }

    /// The index of the operand that `name`, such as `%2`, stands for, whether it exists or not.
    pub(super) fn index_of(name: &[u8]) -> Option<usize> {
        str::from_utf8(name.strip_prefix(b"%")?).ok()?.parse().ok()
    }
}

/// `%0`, `%1` and so on, without an allocation.
pub(super) struct OperandName([u8; 24], usize);

impl OperandName {
    pub(super) fn new(index: usize) -> Self {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(index).as_bytes();
        let mut name = [b'%'; 24];
        name[1..=digits.len()].copy_from_slice(digits);
        Self(name, digits.len() + 1)
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.0[..self.1]
    }
}
