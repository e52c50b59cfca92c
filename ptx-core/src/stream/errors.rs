//! The errors that a stream can describe on its own.

use crate::limits::MAX_TEXT_BYTES;
use crate::suggest::{listed, nearest, quoted};
use crate::token::first_token;
use crate::{Code, Diagnostic, PtxParseError, PtxTokenStream, Span};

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

    /// The span of the next token.
    pub(crate) fn token_span(&self) -> Span {
        Span::new(self.position, self.position + first_token(self.rest()).1)
    }

    /// The error for a next token that is not `expected`.
    #[cold]
    pub(crate) fn unexpected(&self, expected: &str) -> PtxParseError {
        let span = self.token_span();
        let error = if self.is_at_end() {
            self.error(
                Code::Syntax,
                span,
                format!("expected {expected}, found the end of the text"),
            )
        } else if self.rest().starts_with(b"/*") {
            let opener = Span::new(self.position, self.position + 2);
            self.error(Code::Syntax, opener, "this comment is never closed")
                .with_help("end it with `*/`")
        } else {
            let found = quoted(&String::from_utf8_lossy(&self.source[span.range()]));
            self.error(
                Code::Syntax,
                span,
                format!("expected {expected}, found {found}"),
            )
        };
        error.with_expected(expected)
    }

    /// The same, where `choices` would have done.
    #[cold]
    pub(crate) fn unexpected_word(&self, expected: &str, choices: &[&str]) -> PtxParseError {
        let help = match nearest(self.peek_word(), choices.iter().copied()) {
            Some(choice) => format!("did you mean `{choice}`?"),
            None => format!("write {}", listed(choices, "or")),
        };
        self.unexpected(expected).with_help(help)
    }

    #[cold]
    pub(super) fn missing(&self, punctuation: u8) -> PtxParseError {
        self.unexpected(&format!("`{}`", char::from(punctuation)))
    }

    pub(crate) fn expect_end(&self) -> Result<(), PtxParseError> {
        if self.is_at_end() {
            Ok(())
        } else {
            Err(self.unexpected("the end of the text"))
        }
    }

    pub(crate) fn expect_within_limit(&self) -> Result<(), PtxParseError> {
        if self.source.len() <= MAX_TEXT_BYTES {
            return Ok(());
        }
        Err(self.error(
            Code::Limit,
            Span::default(),
            "the text is longer than the limit of 1 GiB",
        ))
    }
}
