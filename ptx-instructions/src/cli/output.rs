//! Writing results and messages, and how a command can fail.

use std::collections::HashSet;
use std::hash::Hash;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

pub use crate::diagnostics::printable;
use crate::limits::MAX_DIAGNOSTICS;
use crate::source::binary::ReadError;
use crate::vocabulary::{Architecture, ArchitectureKind};
use crate::{MessageFormat, PtxParseError};

/// Why a command failed, as its exit status. The user has been told by the time one exists.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    InvalidInput = 1,
    UsageOrIo = 2,
}

/// What a message starts with if it is about no file.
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

    /// The problem with the file called `name`.
    pub fn of(name: &str, error: ReadError) -> Self {
        match &error {
            ReadError::Io(_) => Self::usage(TOOL, &format!("cannot read {name}: {error}")),
            ReadError::NoSuchModule(_, labels) => {
                Self::usage(name, &format!("{error}; the file has:"))
                    .listing(labels.iter().cloned())
            }
            _ => Self::invalid(name, &error.to_string()),
        }
    }

    /// Adds a line for each of the user's choices.
    pub fn listing(self, choices: impl Iterator<Item = String>) -> Self {
        Self { list: bounded(choices.map(|choice| format!("  {}\n", printable(&choice)))), ..self }
    }

    /// `PLACE: SEVERITY: MESSAGE`, with nothing in it that a terminal would obey.
    pub fn text(&self, severity: &str) -> String {
        printable(&format!("{}: {severity}: {}", self.place, self.message)) + "\n" + &self.list
    }

    pub fn tell(self) -> Failure {
        tell(&self.text("error"));
        self.failure
    }

    /// Tells of problems that the command can do without.
    pub fn warn_of(problems: impl Iterator<Item = Self>) {
        tell(&bounded(problems.map(|problem| problem.text("warning"))));
    }
}

/// Joins the first [`MAX_DIAGNOSTICS`] of `lines`, and counts the others.
pub fn bounded(mut lines: impl Iterator<Item = String>) -> String {
    let shown = String::from_iter(lines.by_ref().take(MAX_DIAGNOSTICS));
    match lines.count() {
        0 => shown,
        more => format!("{shown}  and {more} more\n"),
    }
}

/// Returns the message of `error` and its help, on one line.
pub fn with_help(error: PtxParseError) -> String {
    let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{}{help}", error.message())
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
    /// Returns the format that a command's options ask for, which need not have this one.
    pub fn format_among(options: &clap::ArgMatches) -> MessageFormat {
        let word =
            options.try_get_raw("message_format").ok().flatten().and_then(|mut it| it.next());
        let chosen = word.and_then(|word| clap::ValueEnum::from_str(word.to_str()?, false).ok());
        Self { message_format: chosen.unwrap_or(Format::Human) }.format()
    }

    pub fn format(&self) -> MessageFormat {
        match self.message_format {
            Format::Human => MessageFormat::Human,
            Format::Short => MessageFormat::Short,
            Format::Json => MessageFormat::Json,
        }
    }
}

/// Writes to standard error. If that fails there is nobody to tell, and the exit status remains.
pub fn tell(messages: &str) {
    if !messages.is_empty() {
        let _ = anstream::stderr().write_all(messages.as_bytes());
    }
}

/// Writes a command's result to standard output. A closed pipe is no failure.
///
/// A terminal gets control characters escaped, since PTX may have any in a string or a comment.
pub fn write_result(
    write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> Result<(), Failure> {
    let (mut stdout, mut unescaped) = (io::stdout().lock(), Vec::new());
    let sink: &mut dyn Write = if stdout.is_terminal() { &mut unescaped } else { &mut stdout };
    let mut out = BufWriter::with_capacity(1 << 16, sink);
    let written = write(&mut out).and_then(|()| out.flush());
    drop(out);
    let escaped = |line: &str| Vec::from_iter(line.split('\t').map(printable)).join("\t");
    let text = String::from_utf8_lossy(&unescaped);
    let show = |()| text.lines().try_for_each(|line| writeln!(stdout, "{}", escaped(line)));
    match written.and_then(show) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            IS_OUTPUT_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        other => other.map_err(|error| unwritable(&error).tell()),
    }
}

pub fn unwritable(error: &io::Error) -> Problem {
    Problem::usage(TOOL, &format!("cannot write the output: {error}"))
}

static IS_OUTPUT_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has closed it, so that further work is wasted.
pub fn is_output_closed() -> bool {
    IS_OUTPUT_CLOSED.load(Ordering::Relaxed)
}
