//! Constraints and clobbers, as `nvcc` reads them.

use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::source::inline::assembly::{Assembly, Mode, Value};
use crate::source::inline::lexer::run;
use crate::vocabulary::types::ScalarType;

const REGISTERS: [(u8, ScalarType); 7] = [
    (b'b', ScalarType::Pred),
    (b'h', ScalarType::B16),
    (b'r', ScalarType::B32),
    (b'l', ScalarType::B64),
    (b'q', ScalarType::B128),
    (b'f', ScalarType::F32),
    (b'd', ScalarType::F64),
];

/// The constraint letter that gives a register of `type_`.
pub(super) fn letter_of(type_: ScalarType) -> Option<char> {
    REGISTERS.iter().find(|(_, each)| *each == type_).map(|&(letter, _)| letter.into())
}

/// Reads the constraint `text` of an output or an input, and reports what is wrong with it.
pub(super) fn read(
    text: &[u8],
    span: Span,
    is_output: bool,
    assembly: &mut Assembly<'_>,
) -> (Mode, Value) {
    let (modifiers, letters) = text.split_at(run(text, |byte| b"=+&%*?!".contains(&byte)));
    let mode = match (modifiers.contains(&b'+'), modifiers.contains(&b'=')) {
        (true, _) => Mode::InputAndOutput,
        (_, true) => Mode::Output,
        _ => Mode::Input,
    };
    let error = |message: &str| Diagnostic::error(Code::InvalidConstraint, span, message);
    let register = REGISTERS.iter().find(|(letter, _)| letters == [*letter]);
    let value = match (register, letters) {
        (Some(&(_, type_)), _) => Value::Register(type_),
        (_, b"n" | b"i") => Value::Integer,
        (_, b"C") => Value::Text,
        _ => Value::Unknown,
    };
    let mistake = if value == Value::Unknown || letters == b"i" {
        let is_tie = !letters.is_empty() && letters.iter().all(u8::is_ascii_digit);
        let is_for_clang = is_tie || matches!(letters, b"i" | b"c" | b"N");
        assembly.has_foreign_constraint |= !is_for_clang;
        let letters = quoted(&String::from_utf8_lossy(letters));
        let message = format!("nvcc has no constraint {letters} in device code");
        let mistake =
            if is_for_clang { for_clang(error(&message), assembly) } else { error(&message) };
        mistake.with_help(match is_tie {
            true => "write `+` on the output, and leave this input out",
            false => {
                "write one of `h`, `r`, `l` and `q` for an integer of 16, 32, 64 or 128 bits, \
                 `f` for a float, `d` for a double, or `n` for a constant"
            }
        })
    } else if is_output && mode == Mode::Input {
        error("the constraint of an output must start with `=` or `+`")
            .with_help("if this is an input, move it after the second `:`")
    } else if !is_output && mode != Mode::Input {
        error("the constraint of an input cannot have `=` or `+`")
            .with_help("if this is an output, move it before the second `:`")
    } else if is_output && !matches!(value, Value::Register(_)) {
        error("a constant cannot be an output")
    } else if !matches!(modifiers, [] | [b'=' | b'+'] | [b'=' | b'+', b'=' | b'+' | b'&']) {
        error("nvcc takes no modifier but `=` or `+`, and on an output a `&` after that")
    } else {
        return (mode, value);
    };
    assembly.diagnostics.push(mistake);
    // Take the operand as read and written, so that it causes no second diagnostic.
    (Mode::InputAndOutput, if letters == b"i" { value } else { Value::Unknown })
}

/// Makes a warning of an error that clang does not give, if an `#if` may keep the statement for clang.
pub(super) fn for_clang(error: Diagnostic, assembly: &Assembly<'_>) -> Diagnostic {
    if assembly.is_under_if() { Diagnostic { severity: Severity::Warning, ..error } } else { error }
}

pub(super) fn read_clobber(clobber: &[u8], span: Span, assembly: &mut Assembly<'_>) {
    if matches!(clobber, b"memory" | b"%memory") {
        assembly.clobbers_memory = true;
    } else {
        assembly.has_foreign_constraint = true;
        let clobber = quoted(&String::from_utf8_lossy(clobber));
        let message = format!("device code has no clobber {clobber}");
        let error = Diagnostic::error(Code::InvalidConstraint, span, message);
        assembly.diagnostics.push(error.with_help("the only clobber is `memory`"));
    }
}
