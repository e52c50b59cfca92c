//! A module as JSON text.

use std::{fmt, io};

use super::pieces;
use crate::base::encoding::{decode, without_byte_order_mark};
use crate::base::limits::MAX_JSON_BYTES;
use crate::base::suggest::shortened;
use crate::instruction::set::InstructionSet;
use crate::tree::module::Module;

/// JSON that is malformed, too long, of an unknown format version, or not a valid tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonError {
    message: String,
    line: usize,
    column: usize,
}

impl fmt::Display for JsonError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for JsonError {}

impl JsonError {
    fn from_serde(error: &serde_json::Error) -> Self {
        const LONGEST_MESSAGE: usize = 400;
        let (line, column) = (error.line(), error.column());
        let text = error.to_string();
        let position = format!(" at line {line} column {column}");
        // serde quotes unknown keys as they are, whatever their length or content.
        let message = shortened(text.trim_end_matches(&position), LONGEST_MESSAGE);
        Self { message, line: line.max(1), column: column.max(1) }
    }

    /// What is wrong, without the position.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the JSON text, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in bytes, counted from 1. It is the end of the offending value.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl<I: InstructionSet> Module<I> {
    /// The tree as JSON, on one line.
    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write_json(&mut json).expect("a Vec takes any write");
        String::from_utf8(json).expect("JSON is UTF-8")
    }

    /// Writes the same JSON as [`to_json`](Self::to_json), a piece at a time.
    pub fn write_json(&self, mut writer: impl io::Write) -> io::Result<()> {
        pieces::write(self, &mut writer)
    }

    /// Reads a tree from JSON of at most [`MAX_JSON_BYTES`].
    ///
    /// The result always prints as PTX that parses back to it.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, JsonError> {
        let json = decode(json.as_ref());
        if json.len() > MAX_JSON_BYTES {
            return Err(JsonError {
                message: "the JSON is longer than the limit of 1 GiB".to_owned(),
                line: 1,
                column: 1,
            });
        }
        let json = without_byte_order_mark(&json);
        // One pass over all is quicker than validating each string.
        let json = str::from_utf8(json).map_err(|error| {
            let (line, column) = place_of(&json[..error.valid_up_to()]);
            JsonError { message: "the JSON is not UTF-8".to_owned(), line, column }
        })?;
        let whole = || serde_json::from_str(json).map_err(|error| JsonError::from_serde(&error));
        pieces::read(json).map_or_else(whole, Ok)
    }
}

/// Returns the line, and the column in bytes, of what follows `before`.
fn place_of(before: &[u8]) -> (usize, usize) {
    let line_start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
    (1 + memchr::memchr_iter(b'\n', before).count(), 1 + before.len() - line_start)
}
