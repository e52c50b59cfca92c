//! `ptx-tool check`

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use ptx_instructions::{Diagnostic, MessageFormat, Module};

use crate::input::{Input, is_standard_input};
use crate::output::{Failure, error_line, renderer, tell};

/// Report what ptxas would refuse
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool check kernel.ptx
  ptx-tool check --message-format short build/*.ptx")]
pub struct Check {
    /// Check the grammar only, not names, types, versions or targets
    #[arg(long)]
    syntax_only: bool,

    /// How to write diagnostics
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: Format,

    /// The files to check, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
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

/// What there is to say about one file.
struct Report {
    messages: String,
    failure: Option<Failure>,
}

impl Report {
    fn tell(&self) -> Option<Failure> {
        tell(&self.messages);
        self.failure
    }
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let mut piped = self.files.iter().filter(|path| is_standard_input(path));
        if piped.nth(1).is_some() {
            tell(&error_line("standard input can be read only once"));
            return Err(Failure::UsageOrIo);
        }
        let worst = match &self.files[..] {
            [only] => self.check(only).tell(),
            _ => self.check_in_parallel(),
        };
        worst.map_or(Ok(()), Err)
    }

    /// Tells each report as soon as those of all earlier files are told.
    fn check_in_parallel(&self) -> Option<Failure> {
        let reports: Vec<OnceLock<Report>> = self.files.iter().map(|_| OnceLock::new()).collect();
        let report = |index: usize| {
            let path = self.files.get(index)?;
            Some(reports[index].get_or_init(|| self.check(path)))
        };
        let next = AtomicUsize::new(0);
        let work = || while report(next.fetch_add(1, Ordering::Relaxed)).is_some() {};
        let workers = thread::available_parallelism().map_or(1, NonZero::get);
        thread::scope(|scope| {
            for _ in 0..workers.min(self.files.len()) {
                // This thread checks whatever no worker has begun, so it needs none.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            (0..).map_while(report).map(Report::tell).max().flatten()
        })
    }

    fn check(&self, path: &Path) -> Report {
        let input = match Input::try_read(path) {
            Ok(input) => input,
            Err(messages) => {
                let failure = Some(Failure::UsageOrIo);
                return Report { messages, failure };
            }
        };
        let diagnostics = match self.syntax_only {
            true => <Module>::parse_with_diagnostics(&input.bytes).diagnostics,
            false => <Module>::check_text(&input.bytes),
        };
        let format = match self.message_format {
            Format::Human => MessageFormat::Human,
            Format::Short => MessageFormat::Short,
            Format::Json => MessageFormat::Json,
        };
        Report {
            messages: renderer(format).render(&input.name, &input.bytes, &diagnostics),
            failure: diagnostics.iter().any(Diagnostic::is_error).then_some(Failure::InvalidInput),
        }
    }
}
