//! `ptx-tool asm`

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use crate::diagnostics::LineIndex;
use crate::source::inline::{
    Coverage, InlineStatement, SkipReason, SourceLanguage, SourceOptions, SourceReport,
    check_source,
};
use crate::{Architecture, Instruction, Requirements, Version};
use serde::Serialize;

use crate::cli::input::Input;
use crate::cli::output::{Failure, Messages, counted, printable, write_result};
use crate::cli::select::known_architecture;
use crate::cli::{file, report, sources};

/// Check the inline PTX in C, C++, CUDA and Rust sources
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool asm src include
  ptx-tool asm --arch sm_90a --message-format short kernel.cu
  ptx-tool asm --json include")]
pub struct Asm {
    /// The target of the statements that are compiled for every GPU [default: any that fits]
    #[arg(long, value_name = "sm_NN", value_parser = known_architecture)]
    arch: Option<Architecture>,

    /// List the statements that were not checked whole, with the reason
    #[arg(long, conflicts_with = "json")]
    skipped: bool,

    /// List every statement with the oldest version and target that it needs, one object a line
    #[arg(long)]
    json: bool,

    /// The language of all files [default: by each file's extension]
    #[arg(long)]
    language: Option<Language>,

    #[command(flatten)]
    messages: Messages,

    /// The files and folders to check, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Cpp,
    Rust,
}

impl Asm {
    pub fn run(self) -> Result<(), Failure> {
        file::expect_one_pipe(&self.paths)?;
        let summary = Mutex::new(Summary::default());
        let outcome = report::in_order(&sources::find(&self.paths), |source, report| {
            let source = source.as_ref().map_err(|problem| report.fail(problem.clone()))?;
            let input = file::read(&source.path).map_err(|problem| report.fail(problem))?;
            let found = check_source::<Instruction>(&input.bytes, &self.options(source.language));
            summary.lock().unwrap_or_else(PoisonError::into_inner).add(&found);
            if (self.json || self.skipped) && !found.statements.is_empty() {
                report.write(|out| self.list(&input, &found.statements, out))?;
            }
            report.diagnose(&input, self.messages.format(), &found.diagnostics)
        });
        let summary = summary.into_inner().unwrap_or_else(PoisonError::into_inner);
        if !self.json {
            write_result(|out| writeln!(out, "{summary}"))?;
        }
        outcome
    }

    fn options(&self, language: SourceLanguage) -> SourceOptions {
        let options = SourceOptions::new(match self.language {
            Some(Language::Cpp) => SourceLanguage::Cpp,
            Some(Language::Rust) => SourceLanguage::Rust,
            None => language,
        });
        self.arch.map_or(options, |arch| options.with_target(arch))
    }

    fn list(
        &self,
        input: &Input,
        statements: &[InlineStatement],
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let (lines, file) = (LineIndex::new(&input.bytes), printable(&input.name));
        for statement in statements {
            let (line, column) = lines.line_and_column(statement.span.start());
            match statement.coverage {
                _ if self.json => {
                    serde_json::to_writer(
                        &mut *out,
                        &Row::new(&input.name, line, column, statement),
                    )?;
                    writeln!(out)?;
                }
                Coverage::Whole => {}
                Coverage::Partial(reason) => {
                    writeln!(out, "{file}:{line}:{column}: checked in part: {reason}")?
                }
                Coverage::Skipped(reason) => {
                    writeln!(out, "{file}:{line}:{column}: skipped: {reason}")?
                }
            }
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    start: usize,
    end: usize,
    text: &'a str,
    coverage: &'static str,
    reason: Option<&'static str>,
    conditional: bool,
    version: Option<Version>,
    target: Option<Architecture>,
    targets: Vec<Architecture>,
}

impl<'a> Row<'a> {
    fn new(file: &'a str, line: usize, column: usize, statement: &'a InlineStatement) -> Self {
        let needs = statement.requirements.as_ref();
        let targets: Vec<_> = needs.into_iter().flat_map(Requirements::targets).collect();
        Self {
            file,
            line,
            column,
            start: statement.span.start(),
            end: statement.span.end(),
            text: &statement.text,
            coverage: statement.coverage.as_str(),
            reason: statement.coverage.reason().map(SkipReason::as_str),
            conditional: statement.is_conditional,
            version: needs.map(Requirements::version),
            target: targets.first().copied(),
            targets,
        }
    }
}

#[derive(Default)]
struct Summary {
    files: usize,
    whole: usize,
    partial: usize,
    skipped: usize,
    errors: usize,
    warnings: usize,
}

impl Summary {
    fn add(&mut self, report: &SourceReport) {
        self.files += 1;
        for statement in &report.statements {
            match statement.coverage {
                Coverage::Whole => self.whole += 1,
                Coverage::Partial(_) => self.partial += 1,
                Coverage::Skipped(_) => self.skipped += 1,
            }
        }
        let errors = report.diagnostics.iter().filter(|each| each.is_error()).count();
        self.errors += errors;
        self.warnings += report.diagnostics.len() - errors;
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { files, whole, partial, skipped, errors, warnings } = *self;
        let checked = counted(whole + partial, "statement", "statements");
        write!(formatter, "{}: {checked} checked", counted(files, "file", "files"))?;
        if partial > 0 {
            write!(formatter, " ({partial} in part)")?;
        }
        let (errors, warnings) =
            (counted(errors, "error", "errors"), counted(warnings, "warning", "warnings"));
        write!(formatter, ", {skipped} skipped; {errors}, {warnings}")
    }
}
