//! The errors that a stream can describe on its own.

use memchr::memmem;

use ptx_grammar::collect::CollectVec;

use super::bytes::{is_word_byte, word_length};
use super::name::Name;
use super::stream::PtxTokenStream;
use super::token::first_token;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::error::PtxParseError;
use crate::base::fix::Fix;
use crate::base::limits::{MAX_NESTING, MAX_TEXT_BYTES};
use crate::base::span::Span;
use crate::base::suggest::{listed, nearest, quoted};

const PREPROCESSOR_DIRECTIVES: &[&str] = &[
    "define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "pragma",
    "error",
];

impl PtxTokenStream<'_> {
    #[cold]
    pub(crate) fn error(
        &self,
        code: Code,
        span: Span,
        message: impl Into<String>,
    ) -> PtxParseError {
        PtxParseError::new(self.source, Diagnostic::error(code, span, message))
    }

    /// A syntax error at the next token.
    #[cold]
    pub(crate) fn refuse(
        &self,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> PtxParseError {
        self.error(Code::Syntax, self.token_span(), message).with_help(help)
    }

    #[cold]
    pub(crate) fn too_deep(&self, what: &str) -> PtxParseError {
        let message = format!("{what} are nested deeper than the limit of {MAX_NESTING}");
        self.error(Code::Limit, self.token_span(), message)
    }

    /// The span of the next token.
    pub(crate) fn token_span(&self) -> Span {
        Span::new(self.position, self.position + first_token(self.rest()).1)
    }

    /// The error for a next token that is not `expected`.
    #[cold]
    pub(crate) fn unexpected(&self, expected: &str) -> PtxParseError {
        let error = self.lexical_error().or_else(|| self.common_slip()).unwrap_or_else(|| {
            let span = self.token_span();
            let found = match self.source.get(span.range()).unwrap_or_default() {
                [] => "the end of the text".to_owned(),
                token => quoted(&String::from_utf8_lossy(token)),
            };
            let message = format!("expected {expected}, found {found}");
            self.with_likely_cause(self.error(Code::Syntax, span, message), expected)
        });
        error.with_expected(expected)
    }

    fn with_likely_cause(&self, error: PtxParseError, expected: &str) -> PtxParseError {
        let word = self.peek_word();
        if expected.ends_with("`;`") && (self.starts_line() || matches!(self.peek(), b'}' | 0)) {
            let last_byte = Span::new(self.token_end.saturating_sub(1), self.token_end);
            error
                .with_note(last_byte, "the statement may end here")
                .with_help("end the statement before this with `;`")
                .with_fixes([Fix::guess(Span::new(self.token_end, self.token_end), ";")])
        } else if word.len() > 1 && Name::is_reserved(word.as_bytes()) {
            error.with_help(format!("`{word}` is reserved, and cannot be a name"))
        } else {
            error
        }
    }

    /// The error for next text that is a known slip, wherever it stands.
    fn common_slip(&self) -> Option<PtxParseError> {
        self.single_colon().or_else(|| self.cuobjdump_banner())
    }

    /// The error for a next `:` inside a modifier, as in `.shared:cluster`.
    pub(crate) fn single_colon(&self) -> Option<PtxParseError> {
        let after = self.rest().strip_prefix(b":")?;
        let before = self.source.get(..self.position)?;
        let is_part = |byte: &&u8| is_word_byte(**byte) || **byte == b':';
        let first = before.iter().rev().take_while(is_part).count();
        let start = self.position.checked_sub(first + 1).filter(|&dot| before[dot] == b'.')?;
        let last = after.iter().take_while(is_part).count();
        if first == 0 || !is_word_byte(*after.first()?) {
            return None;
        }
        let span = Span::new(start, self.position + 1 + last);
        let written = String::from_utf8_lossy(&self.source[span.range()]);
        let parts = written.split(':').filter(|part| !part.is_empty()).collect_vec();
        let meant = parts.join("::");
        let message = format!("{} has one colon where a modifier needs two", quoted(&written));
        let error = self.error(Code::UnknownModifier, span, message);
        Some(
            error
                .with_help(format!("write {}", quoted(&meant)))
                .with_fixes([Fix::certain(span, meant)]),
        )
    }

    fn cuobjdump_banner(&self) -> Option<PtxParseError> {
        let titles = ["Fatbin ptx code:", "Fatbin elf code:"];
        let title = titles.into_iter().find(|title| self.rest().starts_with(title.as_bytes()))?;
        let span = Span::new(self.position, self.position + title.len());
        let error = self.error(Code::Syntax, span, "this is a banner from `cuobjdump`, not PTX");
        if self.token_end > 0 {
            return Some(
                error.with_help("the listing goes on past one module: give each its own file"),
            );
        }
        let header = memmem::find(self.rest(), b"\n.version");
        let banner = header.map(|length| Span::new(self.position, self.position + length + 1));
        let help = "remove all before `.version`, or extract the PTX with `cuobjdump -xptx all`";
        Some(error.with_help(help).with_fixes(banner.map(|banner| Fix::certain(banner, ""))))
    }

    /// The error for a next `.` that goes on with the name before it.
    #[cold]
    pub(crate) fn dotted_name(&self) -> PtxParseError {
        let rest = self.peek_while(|byte| byte == b'.' || is_word_byte(byte));
        let span = Span::new(self.position, self.position + rest.len());
        let error = self.refuse("a name cannot contain a dot", "write `_` or `$` instead");
        error.with_fixes([Fix::guess(span, rest.replace('.', "_"))])
    }

    /// The error for next bytes that are no token anywhere in PTX.
    fn lexical_error(&self) -> Option<PtxParseError> {
        let mut span = self.token_span();
        let found = quoted(&String::from_utf8_lossy(self.source.get(span.range())?));
        let (code, message, help) = match self.rest() {
            [b'/', b'*', ..] => {
                span = Span::new(self.position, self.position + 2);
                let message = "this comment is never closed".to_owned();
                (Code::Syntax, message, "end it with `*/`")
            }
            [b'#', line @ ..] => {
                let blanks = line.iter().take_while(|byte| b" \t".contains(byte)).count();
                let line = &line[blanks..];
                let (message, help) = match str::from_utf8(&line[..word_length(line)]) {
                    Ok(word) if PREPROCESSOR_DIRECTIVES.contains(&word) => {
                        span = Span::new(span.start(), span.end() + blanks + word.len());
                        (
                            format!(
                                "`#{word}` needs the C preprocessor, which `ptxas` does not run"
                            ),
                            "preprocess the file first, as with `cpp -P`",
                        )
                    }
                    _ => {
                        let message = "`#` starts only a line marker, such as `# 7 \"file.ptx\"`";
                        let error = self.refuse(message, "a comment starts with `//`");
                        return Some(error.with_fixes([Fix::guess(span, "//")]));
                    }
                };
                (Code::Syntax, message, help)
            }
            [0x1B, b'[', ..] => (
                Code::Encoding,
                "there is a terminal's colour code inside the text".to_owned(),
                "save the text without colours",
            ),
            [0, ..] => (
                Code::Encoding,
                "there is a NUL byte inside the text".to_owned(),
                "if this is a buffer, cut it off at its first NUL",
            ),
            [0xEF, 0xBB, 0xBF, ..] => (
                Code::Encoding,
                "there is a byte-order mark inside the text".to_owned(),
                "remove it; it may be left from joining two files",
            ),
            [0x80..=0xFF, ..] => (
                Code::Encoding,
                format!("the character {found} is not ASCII"),
                "outside comments, PTX is ASCII",
            ),
            [control, ..] if control.is_ascii_control() => (
                Code::Encoding,
                format!("the control character {found} cannot stand in PTX"),
                "remove it, or write a space",
            ),
            _ => return None,
        };
        Some(self.error(code, span, message).with_help(help))
    }

    /// The error for a next token that is not `expected`, where one of `choices` would have done.
    #[cold]
    pub(crate) fn unexpected_word(&self, expected: &str, choices: &[&str]) -> PtxParseError {
        let error = self.unexpected(expected);
        if error.help().is_some() {
            return error;
        }
        match nearest(self.peek_word(), choices.iter().copied()) {
            Some(choice) => error.with_spelling(choice),
            None => error.with_help(format!("write {}", listed(choices, "or"))),
        }
    }

    #[cold]
    pub(super) fn missing(&self, punctuation: u8) -> PtxParseError {
        self.unexpected(&format!("`{}`", char::from(punctuation)))
    }

    pub(crate) fn expect_end(&self) -> Result<(), PtxParseError> {
        if self.is_at_end() { Ok(()) } else { Err(self.unexpected("the end of the text")) }
    }

    pub(crate) fn expect_within_limit(&self) -> Result<(), PtxParseError> {
        if self.source.len() <= MAX_TEXT_BYTES {
            return Ok(());
        }
        Err(self.error(Code::Limit, Span::default(), "the text is longer than the limit of 1 GiB"))
    }
}
