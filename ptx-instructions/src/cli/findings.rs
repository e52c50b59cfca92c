//! The options that `check` and `asm` share: which warnings count, and how findings are written.

use crate::check::LintLevels;
use crate::{Diagnostic, MessageFormat};

use crate::cli::input::Input;
use crate::cli::output::{Failure, Problem, TOOL};
use crate::cli::report::Report;
use crate::cli::sarif::Log;

#[derive(clap::Args)]
pub struct Findings {
    /// Also run the lints that are off by default
    #[arg(long)]
    pub lint: bool,

    /// Drop the warnings with this code. Errors stay. May be repeated
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,

    /// Make errors of the warnings with this code, or with `warnings` of all. It turns a lint on
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    deny: Vec<String>,

    /// How to write diagnostics
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: Format,

    #[arg(skip)]
    log: Log,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// With source lines and help
    Human,
    /// FILE:LINE:COLUMN: error: MESSAGE
    Short,
    /// One JSON object a line
    Json,
    /// One SARIF 2.1.0 document on standard output, for code scanning
    Sarif,
}

impl Findings {
    pub fn levels(&self) -> Result<LintLevels, Failure> {
        LintLevels::parse(&self.allow, &self.deny)
            .map_err(|error| Problem::usage(TOOL, &error.to_string()).tell())
    }

    /// Whether standard output is taken by the SARIF document.
    pub fn is_sarif(&self) -> bool {
        self.message_format == Format::Sarif
    }

    /// Returns the format of what goes to standard error.
    pub fn format(&self) -> MessageFormat {
        match self.message_format {
            Format::Human => MessageFormat::Human,
            Format::Short | Format::Sarif => MessageFormat::Short,
            Format::Json => MessageFormat::Json,
        }
    }

    /// Adds the diagnostics of `input`, and fails if one of them is an error.
    pub fn add(
        &self,
        report: &mut Report,
        input: &Input,
        found: &[Diagnostic],
    ) -> Result<(), Failure> {
        if self.is_sarif() {
            self.log.add(
                if input.entry.is_some() { &report.file } else { &input.name },
                input,
                found,
            );
        }
        report.diagnose(input, self.format(), found)
    }

    /// Writes what had to wait for the last file, and passes `outcome` on.
    pub fn finish(self, outcome: Result<(), Failure>) -> Result<(), Failure> {
        match self.is_sarif() {
            true => self.log.write(outcome.err()).and(outcome),
            false => outcome,
        }
    }
}
