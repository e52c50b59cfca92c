//! Reading a file or standard input, no further than the limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ptx_instructions::limits::{MAX_JSON_BYTES, MAX_TEXT_BYTES};
use ptx_instructions::{Diagnostic, MessageFormat, Module};

use crate::output::{Failure, error_line, renderer, tell};

const MAX_BYTES: usize =
    if MAX_TEXT_BYTES > MAX_JSON_BYTES { MAX_TEXT_BYTES } else { MAX_JSON_BYTES };

/// The contents of a file, and what messages call it.
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Whether this is a module inside a library or a program.
    pub is_embedded: bool,
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Input {
    /// Reads `path`. The error is the line to show.
    pub fn try_read(path: &Path) -> Result<Self, String> {
        let (name, bytes) = if is_standard_input(path) {
            ("<stdin>".to_owned(), read_limited(io::stdin().lock(), 0))
        } else {
            (path.display().to_string(), read_file(path))
        };
        match bytes {
            Ok(bytes) => Ok(Self { name, bytes, is_embedded: false }),
            Err(error) => Err(error_line(&format!("cannot read {name}: {error}"))),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Failure> {
        Self::try_read(path).map_err(|line| {
            tell(&line);
            Failure::UsageOrIo
        })
    }

    /// Parses the input as PTX, which need not pass the checks.
    pub fn parse(&self) -> Result<Module, Failure> {
        let parsed = Module::parse_with_diagnostics(&self.bytes);
        parsed.module.ok_or_else(|| {
            tell(&self.render(MessageFormat::Human, &parsed.diagnostics));
            Failure::InvalidInput
        })
    }

    /// Renders diagnostics of this input, for standard error.
    pub fn render(&self, format: MessageFormat, diagnostics: &[Diagnostic]) -> String {
        renderer(format).render(&self.name, &self.bytes, diagnostics)
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_BYTES as u64 {
        // The library refuses this by its length, and the message quotes only its start. Zeroed
        // pages that nobody touches cost nothing.
        let mut bytes = vec![0; MAX_BYTES + 1];
        file.read_exact(&mut bytes[..1024])?;
        return Ok(bytes);
    }
    read_limited(file, length as usize)
}

/// Reads one byte past the limit at most, which is enough for the library to refuse the text.
fn read_limited(reader: impl Read, expected_length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected_length + 1)?;
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
