//! Writing results and messages, and how a command can fail.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::Hash;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Architecture, ArchitectureKind, MessageFormat, Renderer};

/// Why a command failed, as its exit status. The user has been told by the time one exists.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    InvalidInput = 1,
    UsageOrIo = 2,
}

/// The place of a failure that has none in a file.
pub const TOOL: &str = "ptx-tool";

/// A failure that has no line and column, and that the user has yet to hear of.
#[derive(Clone)]
pub struct Problem {
    pub failure: Failure,
    place: String,
    message: String,
    /// Lines that follow the message.
    list: String,
}

impl Problem {
    pub fn invalid(place: &str, message: &str) -> Self {
        let (place, message) = (place.to_owned(), message.to_owned());
        Self { failure: Failure::InvalidInput, place, message, list: String::new() }
    }

    pub fn usage(place: &str, message: &str) -> Self {
        Self { failure: Failure::UsageOrIo, ..Self::invalid(place, message) }
    }

    pub fn unreadable(name: &str, error: impl Display) -> Self {
        Self::usage(TOOL, &format!("cannot read {name}: {error}"))
    }

    pub fn unwritable(path: &Path, error: io::Error) -> Self {
        Self::usage(TOOL, &format!("cannot write {}: {error}", path.display()))
    }

    /// Adds a line for each of the user's choices.
    pub fn listing(mut self, choices: impl Iterator<Item = String>) -> Self {
        self.list.extend(choices.map(|choice| format!("  {}\n", printable(&choice))));
        self
    }

    pub fn text(&self) -> String {
        located_error_line(&self.place, &self.message) + &self.list
    }

    pub fn tell(self) -> Failure {
        tell(&self.text());
        self.failure
    }

    /// Tells of a problem that the command can do without.
    pub fn warn(self) {
        tell(&(printable(&format!("{}: warning: {}", self.place, self.message)) + "\n"));
    }
}

/// Returns `count` with the noun that agrees with it.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Keeps the first of equal values.
pub fn distinct<T: Copy + Eq + Hash>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    values.filter(|&value| seen.insert(value)).collect()
}

/// Lists `targets`, which are in rising order, as `sm_90 and later` if no later one is missing.
pub fn target_ranges(targets: &[Architecture]) -> String {
    let Some(first) = targets.first() else { return "no known target".to_owned() };
    let is_open_ended = Architecture::known()
        .filter(|known| known >= first)
        .all(|later| targets.contains(&later) || later.kind != first.kind);
    match Architecture::known().next() {
        Some(oldest) if is_open_ended && oldest == *first => "any target".to_owned(),
        _ if is_open_ended && first.kind == ArchitectureKind::Baseline => {
            format!("{first} and later")
        }
        _ => Vec::from_iter(targets.iter().map(ToString::to_string)).join(", "),
    }
}

/// The option `--message-format`.
#[derive(clap::Args)]
pub struct Messages {
    /// How to write diagnostics
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// With source lines and help
    Human,
    /// FILE:LINE:COLUMN: error: MESSAGE
    Short,
    /// One JSON object a line
    Json,
}

impl Messages {
    pub fn format(&self) -> MessageFormat {
        match self.message_format {
            Format::Human => MessageFormat::Human,
            Format::Short => MessageFormat::Short,
            Format::Json => MessageFormat::Json,
        }
    }
}

/// A renderer for messages that go to [`tell`], which removes colours where they are unwanted.
pub fn renderer(format: MessageFormat) -> Renderer {
    Renderer::new(format).with_color(true)
}

/// Writes to standard error. If that fails there is nobody to tell, and the exit status remains.
pub fn tell(messages: &str) {
    if !messages.is_empty() {
        let _ = anstream::stderr().write_all(messages.as_bytes());
    }
}

/// The line for a failure that has no place in a file.
pub fn error_line(message: &str) -> String {
    located_error_line(TOOL, message)
}

/// `PLACE: error: MESSAGE`, with nothing in it that a terminal would obey.
pub fn located_error_line(place: &str, message: &str) -> String {
    printable(&format!("{place}: error: {message}")) + "\n"
}

/// Escapes the characters of `text` that a terminal would obey instead of showing.
pub fn printable(text: &str) -> String {
    // Unlike that of `char`, the `escape_debug` of `str` leaves a combining mark on its letter.
    let quotes = ['\\', '\'', '"'];
    let mut safe = String::with_capacity(text.len());
    for piece in text.split_inclusive(quotes) {
        let plain = piece.trim_end_matches(quotes);
        safe.extend(plain.escape_debug());
        safe.push_str(&piece[plain.len()..]);
    }
    safe
}

/// Writes a command's result to standard output. A reader that has had enough is no failure.
pub fn write_result(
    write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            IS_OUTPUT_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        Err(error) => {
            tell(&error_line(&format!("cannot write the output: {error}")));
            Err(Failure::UsageOrIo)
        }
        Ok(()) => Ok(()),
    }
}

static IS_OUTPUT_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has had enough, so that further work is wasted.
pub fn is_output_closed() -> bool {
    IS_OUTPUT_CLOSED.load(Ordering::Relaxed)
}
