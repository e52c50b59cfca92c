//! What to write for an integer that stands where a floating-point number must.

use crate::base::diagnostic::Diagnostic;
use crate::base::fix::Fix;
use crate::check::context::Context;

/// Adds to `error` how to write `integer` as a float of `bits`. The error points at the integer, or at a vector with it.
pub(super) fn advise(
    context: &Context<'_>,
    error: Diagnostic,
    integer: i64,
    bits: u32,
) -> Diagnostic {
    let (span, value) = (error.span, format!("{integer}.0"));
    let mut tokens = context.locator(span).tokens().map(|(token, _)| token).peekable();
    let is_alone = tokens.peek().is_some_and(|first| *first != b"{");
    let digits = tokens.find_map(|token| {
        let digits = token.strip_prefix(b"0x").or(token.strip_prefix(b"0X"))?;
        Some(digits.strip_suffix(b"U").unwrap_or(digits).len())
    });
    // Nobody writes a float's value with so many hexadecimal digits.
    let pattern = match (bits, digits, u32::try_from(integer)) {
        (64, Some(15..), _) => Some(format!("0d{integer:016X}")),
        (_, Some(7 | 8), Ok(pattern)) => Some(format!("0f{pattern:08X}")),
        _ => None,
    };
    let (help, fix) = match pattern {
        Some(pattern) => {
            (format!("for a float with these bits, write `{pattern}`"), Fix::guess(span, pattern))
        }
        None => (format!("write `{value}`"), Fix::certain(span, value)),
    };
    error.with_help(help).with_fixes(is_alone.then_some(fix))
}
