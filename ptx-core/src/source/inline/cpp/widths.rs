//! Constraints against the C++ types of their expressions.
//!
//! `nvcc` converts nothing: `"r"` takes only an integer of 32 bits. With no compiler at hand, a type
//! is known only for a literal, a cast, or a variable that the function declares with a built-in
//! type. Anything else is left alone.

use std::ops::Range;

use foldhash::HashMap;

use super::constraint::letter_of;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::source::inline::assembly::{Assembly, Operand, Value};
use crate::source::inline::lexer::{Kind, Tokens};
use crate::source::inline::options::SourceLanguage;
use crate::source::inline::outline::Site;
use crate::vocabulary::types::ScalarType;

/// The most tokens in a type that is read.
const LONGEST_TYPE: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Type {
    /// The register that would hold the type without its pointers, if that is known.
    base: Option<ScalarType>,
    /// The levels of pointers and arrays.
    pointers: usize,
}

const UNKNOWN: Type = Type { base: None, pointers: 0 };

impl Type {
    fn element(self) -> Self {
        self.pointers.checked_sub(1).map_or(UNKNOWN, |pointers| Self { pointers, ..self })
    }
}

#[derive(Clone, Copy)]
struct Variable {
    type_: Type,
    is_parameter: bool,
}

/// The variables of the current function, as far as it has been read.
#[derive(Default)]
pub(in crate::source::inline) struct Widths<'a> {
    function: Option<usize>,
    next: usize,
    parentheses: usize,
    /// A name that is declared twice with different types, or whose block has ended, is unknown.
    variables: HashMap<&'a [u8], Variable>,
    /// The names that each open block declares.
    blocks: Vec<Vec<&'a [u8]>>,
}

impl<'a> Widths<'a> {
    pub(in crate::source::inline) fn check(
        &mut self,
        tokens: &Tokens<'a>,
        site: &Site,
        assembly: &Assembly<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let is_cpp = tokens.language == SourceLanguage::Cpp;
        let Some(function) = site.function.filter(|_| is_cpp && !site.is_in_macro_definition)
        else {
            return;
        };
        if self.function != site.function {
            // The branches of an `#if` may return to a function, whose start is not read again.
            *self =
                Self { function: site.function, next: function.max(self.next), ..Self::default() };
        }
        while self.next < site.keyword {
            self.read(tokens, self.next);
            self.next += 1;
        }
        diagnostics.extend(
            assembly.operands.iter().filter_map(|operand| self.mismatch(tokens, site, operand)),
        );
    }

    fn mismatch(
        &self,
        tokens: &Tokens<'_>,
        site: &Site,
        operand: &Operand<'_>,
    ) -> Option<Diagnostic> {
        let Range { start, end } = operand.expression;
        let error = |message: String| {
            Diagnostic::error(Code::InvalidConstraint, operand.constraint, message)
        };
        let wanted = match operand.value {
            Value::Register(wanted) if wanted != ScalarType::Pred => wanted,
            // Clang takes a parameter whose value it knows after inlining.
            Value::Integer if end == start + 1 && site.branch.is_none() => {
                self.variables.get(tokens.text(start)).filter(|variable| variable.is_parameter)?;
                let message = "`n` takes a constant expression, and a function's parameter is none";
                return Some(error(message.into()).with_help("make it a parameter of a template"));
            }
            _ => return None,
        };
        let type_ = self.type_of(tokens, start..end);
        let (found, what) = match type_ {
            Type { pointers: 1.., .. } | Type { base: Some(ScalarType::B64), .. }
                if site.may_have_narrow_pointers =>
            {
                return None;
            }
            Type { pointers: 1.., .. } => (ScalarType::B64, "a pointer".into()),
            Type { base, .. } => (base?, described(base?)),
        };
        let letter = letter_of(wanted).filter(|_| found != wanted)?;
        let message = format!(
            "the constraint `{letter}` takes {}, but this operand is {what}",
            described(wanted)
        );
        let help = match letter_of(found) {
            Some(fitting) => format!("convert the operand, or write `{fitting}`"),
            None => "convert the operand: no constraint takes 8 bits".into(),
        };
        Some(
            error(message)
                .with_note(tokens.span_of(start, end - 1), format!("this is {what}"))
                .with_help(help),
        )
    }

    /// The type of `5`, `(T)x`, `static_cast<T>(…)` or `x`, with any `*` before and `[…]` after.
    fn type_of(&self, tokens: &Tokens<'_>, expression: Range<usize>) -> Type {
        let Range { start, end } = expression;
        let first = (start..end).find(|&index| !tokens.is(index, b'*')).unwrap_or(end);
        let closer = |from: usize, byte| {
            (from..end.min(from + LONGEST_TYPE + 1)).find(|&at| tokens.is(at, byte))
        };
        let named = |from: usize, to: usize| match read_type(tokens, from) {
            Some((type_, after)) if after == to => type_,
            _ => UNKNOWN,
        };
        let (mut type_, mut at) = match tokens.text(first) {
            b"static_cast" | b"reinterpret_cast" | b"const_cast" => match closer(first + 2, b'>') {
                Some(close) => (named(first + 2, close), after_brackets(tokens, close + 1, end)),
                None => return UNKNOWN,
            },
            b"(" => match closer(first + 1, b')') {
                Some(close)
                    if close + 2 == end || after_brackets(tokens, close + 1, end) == end =>
                {
                    (named(first + 1, close), end)
                }
                _ => return UNKNOWN,
            },
            digits if digits.len() < 10 && digits.iter().all(u8::is_ascii_digit) => {
                (Type { base: Some(ScalarType::B32), pointers: 0 }, first + 1)
            }
            name => {
                (self.variables.get(name).map_or(UNKNOWN, |variable| variable.type_), first + 1)
            }
        };
        while at < end && tokens.is(at, b'[') {
            (type_, at) = (type_.element(), after_brackets(tokens, at, end));
        }
        if at == end { (start..first).fold(type_, |type_, _| type_.element()) } else { UNKNOWN }
    }

    /// Follows blocks, and notes the token at `index` if it may be the name in a declaration.
    fn read(&mut self, tokens: &Tokens<'a>, index: usize) {
        match tokens.kind(index) {
            Some(Kind::Punctuation(b'(')) => self.parentheses += 1,
            Some(Kind::Punctuation(b')')) => self.parentheses = self.parentheses.saturating_sub(1),
            Some(Kind::Punctuation(b'{')) => self.blocks.push(Vec::new()),
            Some(Kind::Punctuation(b'}')) => {
                for name in self.blocks.pop().unwrap_or_default() {
                    self.variables.insert(name, Variable { type_: UNKNOWN, is_parameter: false });
                }
            }
            Some(Kind::Word) if may_be_declared(tokens, index) => {
                let is_parameter = self.blocks.is_empty() && self.parentheses == 1;
                // The scope of a name in other parentheses, as of a `for`, is not followed.
                let is_followed = is_parameter || self.parentheses == 0;
                let type_ = declared_type(tokens, index).filter(|_| is_followed).unwrap_or(UNKNOWN);
                let (name, is_parameter) = (tokens.text(index), is_parameter && type_ != UNKNOWN);
                let variable =
                    self.variables.entry(name).or_insert(Variable { type_, is_parameter });
                variable.is_parameter &= is_parameter;
                if variable.type_ != type_ {
                    variable.type_ = UNKNOWN;
                }
                self.blocks.last_mut().into_iter().for_each(|block| block.push(name));
            }
            _ => {}
        }
    }
}

fn described(type_: ScalarType) -> String {
    match type_ {
        ScalarType::F32 => "a `float`".into(),
        ScalarType::F64 => "a `double`".into(),
        _ => format!("an integer of {} bits", type_.bits()),
    }
}

/// Whether the word at `index` follows what may be a type, and is followed as a declarator is.
fn may_be_declared(tokens: &Tokens<'_>, index: usize) -> bool {
    let ends_type = |index| match tokens.kind(index) {
        Some(Kind::Word) => !matches!(tokens.text(index), b"return" | b"else"),
        Some(Kind::Punctuation(b'>')) => !tokens.is(index.wrapping_sub(1), b'-'),
        _ => false,
    };
    let before =
        (0..index).rev().take(LONGEST_TYPE).find(|&at| !matches!(tokens.text(at), b"*" | b"&"));
    let is_later_declarator =
        tokens.is(index.wrapping_sub(1), b',') && matches!(tokens.text(index + 1), b";" | b"=");
    matches!(tokens.text(index + 1), b"," | b";" | b"=" | b")" | b"[" | b"(" | b"{" | b":" | b">")
        && (is_later_declarator || before.is_some_and(ends_type))
}

/// The type that the tokens before the name at `index` spell, if they start a declaration.
fn declared_type(tokens: &Tokens<'_>, index: usize) -> Option<Type> {
    let starts = |&at: &usize| matches!(tokens.text(at), b"(" | b"," | b";" | b"{" | b"}" | b"<");
    let start = (0..index).rev().take(LONGEST_TYPE + 1).find(starts)? + 1;
    let (mut type_, _) = read_type(tokens, start).filter(|&(_, after)| after == index)?;
    let mut at = index + 1;
    while tokens.is(at, b'[') {
        (type_.pointers, at) = (type_.pointers + 1, after_brackets(tokens, at, at + LONGEST_TYPE));
    }
    matches!(tokens.text(at), b"," | b";" | b"=" | b")" | b">").then_some(type_)
}

/// Reads a built-in type with its qualifiers and pointers, and returns the index after it.
fn read_type(tokens: &Tokens<'_>, start: usize) -> Option<(Type, usize)> {
    use ScalarType::{B8, B16, B32, B64, F32, F64};
    let (mut words, mut pointers, mut at) = (Vec::new(), 0, start);
    while at < start + LONGEST_TYPE {
        match tokens.text(at) {
            b"const" | b"volatile" | b"static" | b"constexpr" | b"__restrict__" | b"__restrict"
            | b"__shared__" | b"&" | b"std" | b":" => {}
            b"*" => pointers += 1,
            word @ (b"unsigned" | b"signed" | b"int" | b"long" | b"short" | b"char" | b"bool"
            | b"float" | b"double" | b"void" | b"size_t" | b"uintptr_t" | b"int8_t"
            | b"uint8_t" | b"int16_t" | b"uint16_t" | b"int32_t" | b"uint32_t"
            | b"int64_t" | b"uint64_t") => words.push(word),
            _ => break,
        }
        at += 1;
    }
    if words.is_empty() {
        return None;
    }
    words.retain(|word| !matches!(*word, b"unsigned" | b"signed" | b"int"));
    let base = match words[..] {
        [b"char" | b"bool" | b"int8_t" | b"uint8_t"] => Some(B8),
        [b"short" | b"int16_t" | b"uint16_t"] => Some(B16),
        [] | [b"int32_t" | b"uint32_t"] => Some(B32),
        [b"long", b"long"] | [b"int64_t" | b"uint64_t" | b"size_t" | b"uintptr_t"] => Some(B64),
        [b"float"] => Some(F32),
        [b"double"] => Some(F64),
        // `long` has 32 bits on Windows.
        _ => None,
    };
    Some((Type { base, pointers }, at))
}

/// The index after the brackets that open at `open`, or one past `end` if they do not close by then.
fn after_brackets(tokens: &Tokens<'_>, open: usize, end: usize) -> usize {
    let mut depth = 0_usize;
    for index in open..end {
        match tokens.text(index) {
            b"(" | b"[" => depth += 1,
            b")" | b"]" if depth == 1 => return index + 1,
            b")" | b"]" if depth > 1 => depth -= 1,
            _ if depth == 0 => break,
            _ => {}
        }
    }
    end + 1
}
