//! Parsing and printing the words that the grammar crate declares.

use ptx_grammar::collect::CollectVec;

use super::target::{Architecture, Version};
use super::text::UnknownWord;
use super::types::{ScalarType, StateSpace};
use crate::base::diagnostic::Code;
use crate::base::error::PtxParseError;
use crate::lex::buffer::Buffer;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::{Print, PtxParser};

impl From<UnknownWord> for PtxParseError {
    fn from(error: UnknownWord) -> Self {
        Self::invalid_text(Code::Syntax, &error.text, error.expected)
    }
}

macro_rules! keywords {
    ($($type_:ident: $what:literal),+) => {$(
        impl PtxParser for $type_ {
            fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
                let word = stream.peek_word();
                let Some(value) = Self::from_spelling(word) else {
                    let known = Self::ALL.iter().map(|value| value.as_str()).collect_vec();
                    return Err(stream.unexpected_word($what, &known));
                };
                stream.advance(word.len());
                Ok(value)
            }
        }

        impl Print for $type_ {
            fn print(&self, out: &mut Buffer) {
                out.push_str(self.as_str());
            }
        }
    )+};
}

keywords!(ScalarType: "a type", StateSpace: "a state space");

impl PtxParser for Version {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        let text = stream.peek_while(|byte| byte.is_ascii_digit() || byte == b'.');
        // The dot of the next directive may follow at once.
        let text = text.strip_suffix('.').unwrap_or(text);
        let version = Self::from_spelling(text)
            .ok_or_else(|| stream.unexpected("a version such as `8.5`"))?;
        stream.advance(text.len());
        Ok(version)
    }
}

impl Print for Version {
    fn print(&self, out: &mut Buffer) {
        out.push_str(&self.to_string());
    }
}

impl PtxParser for Architecture {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        let word = stream.peek_word();
        let architecture = Self::from_name(word)
            .ok_or_else(|| stream.unexpected("an architecture such as `sm_90`"))?;
        stream.advance(word.len());
        Ok(architecture)
    }
}

impl Print for Architecture {
    fn print(&self, out: &mut Buffer) {
        out.push_str(&self.to_string());
    }
}
