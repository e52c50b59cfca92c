//! An `asm` statement under one choice of `#if` arms, in terms that C++ and Rust share.

use std::ops::Range;

use super::outline::Site;
use super::preprocess::condition::Truth;
use super::preprocess::{Expansion, Reading};
use super::report::SkipReason;
use super::token::{Token, span_of};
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
    /// A constant that is computed from literals.
    Number(u32),
    Text,
    /// The name of a function, variable or label.
    Symbol,
    /// Something that the compiler refuses, or that is for another processor.
    Unknown,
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
    pub(super) expression: &'a [Token<'a>],
    /// Whether it is a variable that the function has assigned to before the statement.
    pub(super) is_assigned: bool,
}

pub(super) struct Assembly<'a> {
    pub(super) site: Site,
    pub(super) expansion: &'a Expansion,
    pub(super) reading: &'a Reading,
    /// From the keyword to the closing parenthesis.
    pub(super) tokens: &'a [Token<'a>],
    pub(super) is_rust: bool,
    pub(super) is_volatile: bool,
    pub(super) clobbers_memory: bool,
    /// Whether it has Rust's option `nomem`.
    pub(super) has_nomem: bool,
    /// Whether a macro that is not known may stand for `volatile`.
    pub(super) has_unknown_qualifier: bool,
    /// Whether such a macro may supply clobbers.
    pub(super) has_unknown_clobbers: bool,
    /// The contents of the strings, mapped to the file.
    pub(super) template: MappedText,
    /// The template with `%0`, `%1`… for its placeholders, mapped to the template.
    pub(super) ptx: MappedText,
    pub(super) operands: Vec<Operand<'a>>,
    /// The offset in the PTX and the operand of each unknown constant that is a part of a word.
    pub(super) constants_in_words: Vec<(usize, usize)>,
    /// Whether a macro supplies further operands.
    pub(super) has_unknown_operands: bool,
    /// Whether a constraint or clobber is one of another processor.
    pub(super) has_foreign_constraint: bool,
    /// Whether an `#if` may keep it for builds whose pointers have 32 bits.
    pub(super) may_have_narrow_pointers: bool,
    /// Why some of the text is unknown.
    pub(super) gap: Option<SkipReason>,
    /// The mistakes in operands and placeholders, which count only if this is PTX.
    pub(super) diagnostics: Vec<Diagnostic>,
    /// The `%` sequences that `nvcc` drops or leaves unexpanded, by their offset in the PTX. If the
    /// PTX has an error at one, its diagnostic is shown instead.
    pub(super) suspects: Vec<(usize, Diagnostic)>,
}

impl<'a> Assembly<'a> {
    pub(super) fn new(site: Site, expansion: &'a Expansion, reading: &'a Reading) -> Self {
        Self {
            site,
            expansion,
            reading,
            tokens: &[],
            is_rust: false,
            is_volatile: false,
            clobbers_memory: false,
            has_nomem: false,
            has_unknown_qualifier: false,
            has_unknown_clobbers: false,
            template: MappedText::new(),
            ptx: MappedText::new(),
            operands: Vec::new(),
            constants_in_words: Vec::new(),
            has_unknown_operands: false,
            has_foreign_constraint: false,
            may_have_narrow_pointers: expansion.around.tests_pointer_width
                || reading.chosen.tests_pointer_width,
            gap: None,
            diagnostics: Vec::new(),
            suspects: Vec::new(),
        }
    }

    /// Whether an `#if` may keep it for another compiler or processor.
    pub(super) fn is_under_if(&self) -> bool {
        self.expansion.around.always.min(self.reading.chosen.always) != Truth::Yes
    }

    /// Whether the build that the user named is sure to compile some reading of the statement.
    pub(super) fn is_compiled(&self) -> bool {
        !self.site.is_conditional && self.expansion.around.on_target == Truth::Yes
    }

    /// Whether the compiler may have been told not to drop or move the statement.
    pub(super) fn may_stay_in_place(&self) -> bool {
        self.is_volatile
            || self.clobbers_memory
            || self.has_unknown_qualifier
            || self.has_unknown_clobbers
    }

    pub(super) fn has_unknown_text(&self) -> bool {
        self.ptx.as_bytes().contains(&UNKNOWN_TEXT)
    }

    /// Appends unknown text to the template.
    pub(super) fn push_unknown(&mut self, origin: Span, reason: SkipReason) {
        if !self.template.as_bytes().ends_with(&[UNKNOWN_TEXT]) {
            self.template.push([UNKNOWN_TEXT], origin);
        }
        self.gap.get_or_insert(reason);
    }

    /// Copies a part of the template to the PTX.
    pub(super) fn copy(&mut self, part: Range<usize>) {
        self.ptx.push(&self.template.as_bytes()[part.clone()], Span::new(part.start, part.end));
    }

    /// Writes the operand `index` for the placeholder at `place` in the template. If there is no
    /// such operand, it reports that with `help`.
    pub(super) fn substitute(&mut self, index: usize, place: Span, help: &str) {
        // As in `.v%1` or `m64n%2k16`, where it is a part of a word.
        let joins = |byte: &u8| is_word_byte(*byte) || *byte == UNKNOWN_TEXT;
        let before = self.ptx.as_bytes();
        let value = match self.operands.get(index) {
            Some(operand) => operand.value,
            // The operand of an address may have any width, so the instruction can still be checked.
            None if self.has_unknown_operands && before.ends_with(b"[") => Value::Symbol,
            None if self.has_unknown_operands => {
                return self.leave_unknown(place, SkipReason::Macro);
            }
            None => {
                let message = no_operand_for(&self.template.as_bytes()[place.range()]);
                return self.refuse(place, message, help);
            }
        };
        let is_continued = self.template.as_bytes().get(place.end()).is_some_and(joins);
        let is_glued = is_continued
            || before.last().is_some_and(|byte| joins(byte) || b".%".contains(byte))
            || before.ends_with(b"::");
        let mut digits = itoa::Buffer::new();
        match value {
            Value::Number(number) => self.ptx.push(digits.format(number), place),
            // The name of a register may follow an opcode at once, since `%` starts a new word.
            Value::Register(_) if !is_continued => self.ptx.push(operand_name(index), place),
            Value::Integer | Value::Symbol if !is_glued => {
                self.ptx.push(operand_name(index), place)
            }
            Value::Unknown => self.leave_unknown(place, SkipReason::InvalidOperand),
            _ => {
                self.constants_in_words
                    .extend((value == Value::Integer).then_some((before.len(), index)));
                self.leave_unknown(place, SkipReason::TextOperand);
            }
        }
    }

    /// An error at `place` in the template.
    pub(super) fn placeholder_error(&self, place: Span, message: String, help: &str) -> Diagnostic {
        Diagnostic::error(Code::InvalidPlaceholder, self.template.origin(place), message)
            .with_help(help)
    }

    /// Reports the placeholder at `place` in the template, and leaves its instruction unchecked.
    pub(super) fn refuse(&mut self, place: Span, message: String, help: &str) {
        self.diagnostics.push(self.placeholder_error(place, message, help));
        self.leave_unknown(place, SkipReason::InvalidOperand);
    }

    fn leave_unknown(&mut self, place: Span, reason: SkipReason) {
        self.ptx.push([UNKNOWN_TEXT], place);
        self.gap.get_or_insert(reason);
    }

    /// Moves a diagnostic from the PTX to the file, and words it in the file's terms.
    pub(super) fn move_to_file(&self, diagnostic: &mut Diagnostic) {
        let word = self.ptx.as_bytes().get(diagnostic.span.range()).unwrap_or_default();
        self.ptx.map_diagnostic(diagnostic);
        if let Some(operand) = Self::index_of(word).and_then(|index| self.operands.get(index)) {
            let [name, written] = [word, &self.template.as_bytes()[diagnostic.span.range()]]
                .map(|text| quoted(&String::from_utf8_lossy(text)));
            diagnostic.message = diagnostic.message.replace(&name, &written);
            self.template.map_diagnostic(diagnostic);
            let message = format!("{written} is this operand");
            return diagnostic.notes.push(Note { span: operand.constraint, message });
        }
        self.template.map_diagnostic(diagnostic);
    }

    /// Points a diagnostic in a macro at the macro's use too. Fixes are dropped, since they would change every use.
    pub(super) fn at_use(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let macro_use = self.expansion.macro_use;
        if macro_use.is_some() || self.tokens.iter().any(|token| token.is_moved) {
            diagnostic.fixes.clear();
        }
        let Some(place) = macro_use else { return diagnostic };
        // A word that is joined from a definition and an argument has no one place.
        let (written, span) = (span_of(self.tokens), diagnostic.span);
        if span.start() < written.end() && span.end() > written.end() {
            diagnostic.span = place;
        }
        match place.range().contains(&diagnostic.span.start()) {
            true => diagnostic.with_note(self.tokens[0].span, "the macro's statement"),
            false => diagnostic.with_note(place, "in this use of the macro"),
        }
    }

    /// Returns the place in the file of `span` in the PTX, or that of the macro's use.
    pub(super) fn origin(&self, span: Span) -> Span {
        self.expansion.macro_use.unwrap_or_else(|| self.template.origin(self.ptx.origin(span)))
    }

    /// The index of the operand that `name`, such as `%2`, stands for, whether it exists or not.
    pub(super) fn index_of(name: &[u8]) -> Option<usize> {
        str::from_utf8(name.strip_prefix(b"%")?).ok()?.parse().ok()
    }
}

/// `%0`, `%1` and so on.
pub(super) fn operand_name(index: usize) -> String {
    ["%", itoa::Buffer::new().format(index)].concat()
}

pub(super) fn no_operand_for(placeholder: &[u8]) -> String {
    format!("there is no operand for {}", quoted(&String::from_utf8_lossy(placeholder)))
}
