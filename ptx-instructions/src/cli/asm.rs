//! `ptx-tool asm`

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use crate::check::{LintLevels, Requirements};
use crate::diagnostics::LineIndex;
use crate::source::inline::{
    Coverage, InlineStatement, SkipReason, SourceLanguage, SourceOptions, SourceReport,
    check_source, source_text,
};
use crate::vocabulary::{Architecture, CudaVersion};
use crate::{AnyInstruction, Version};
use serde::Serialize;

use crate::cli::findings::Findings;
use crate::cli::input::Input;
use crate::cli::output::{
    Failure, Problem, TOOL, counted, printable, tell, with_help, write_result,
};
use crate::cli::select::known_architecture;
use crate::cli::{file, report, sources};

/// Check the inline PTX in C, C++, CUDA and Rust sources
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool asm src include
  ptx-tool asm --arch sm_90a --message-format short kernel.cu
  ptx-tool asm --lint --message-format sarif src > ptx.sarif
  ptx-tool asm --json include")]
pub struct Asm {
    /// Check for this GPU, and only the statements that a build for it compiles [default: any that fits]
    #[arg(long, value_name = "sm_NN", value_parser = known_architecture)]
    arch: Option<Architecture>,

    /// Check for this CUDA toolkit, such as 12.4 [default: the newest]
    #[arg(long, value_name = "VERSION", value_parser = |text: &str| text.parse::<CudaVersion>().map_err(with_help))]
    cuda: Option<CudaVersion>,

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
    findings: Findings,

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
        if self.findings.is_sarif() && (self.json || self.skipped) {
            let message = "SARIF takes standard output, which `--json` and `--skipped` need too";
            return Err(Problem::usage(TOOL, message).tell());
        }
        let levels = self.findings.levels()?;
        let (sources, summary) = (sources::find(&self.paths), Mutex::new(Summary::default()));
        if sources.is_empty() {
            return Err(Problem::usage(TOOL, "found no C, C++, CUDA or Rust file to check").tell());
        }
        let outcome = report::in_order(&sources, |source, report| {
            let source = source.as_ref().map_err(|problem| report.fail(problem.clone()))?;
            let mut input = file::read(&source.path).map_err(|problem| report.fail(problem))?;
            if let Cow::Owned(text) = source_text(&input.bytes) {
                input.bytes = text;
            }
            let found = check_source::<AnyInstruction>(
                &input.bytes,
                &self.options(source.language, levels),
            );
            summary.lock().unwrap_or_else(PoisonError::into_inner).add(&found);
            if (self.json || self.skipped) && !found.statements.is_empty() {
                report.write(|out| self.list(&input, &found.statements, out))?;
            }
            self.findings.add(report, &input, &found.diagnostics)
        });
        let summary = summary.into_inner().unwrap_or_else(PoisonError::into_inner);
        let summary = Summary { files: sources.len(), ..summary };
        if self.findings.is_sarif() {
            tell(&format!("{summary}\n"));
        } else if !self.json {
            write_result(|out| writeln!(out, "{summary}"))?;
        }
        self.findings.finish(outcome)
    }

    fn options(&self, language: SourceLanguage, levels: LintLevels) -> SourceOptions {
        let options = SourceOptions::new(match self.language {
            Some(Language::Cpp) => SourceLanguage::Cpp,
            Some(Language::Rust) => SourceLanguage::Rust,
            None => language,
        });
        let options = options.with_lints(self.findings.lint).with_levels(levels);
        let options = self.cuda.map_or(options, |cuda| options.with_cuda(cuda));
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
    volatile: bool,
    clobbers_memory: bool,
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
            volatile: statement.is_volatile,
            clobbers_memory: statement.clobbers_memory,
            version: needs.map(Requirements::version),
            target: targets.first().copied(),
            targets,
        }
    }
}

#[derive(Default)]
struct Summary {
    files: usize,
    complete_files: usize,
    whole: usize,
    partial: usize,
    skipped: usize,
    errors: usize,
    warnings: usize,
}

impl Summary {
    fn add(&mut self, report: &SourceReport) {
        self.complete_files += usize::from(report.is_complete);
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
        let Self { files, complete_files, whole, partial, skipped, errors, warnings } = *self;
        let checked = counted(whole + partial, "statement", "statements");
        write!(formatter, "{}: {checked} checked", counted(files, "file", "files"))?;
        if partial > 0 {
            write!(formatter, " ({partial} in part)")?;
        }
        let (errors, warnings) =
            (counted(errors, "error", "errors"), counted(warnings, "warning", "warnings"));
        write!(formatter, ", {skipped} skipped; {errors}, {warnings}")?;
        match files - complete_files {
            0 => Ok(()),
            count => {
                write!(formatter, "; {} not checked to the end", counted(count, "file", "files"))
            }
        }
    }
}
