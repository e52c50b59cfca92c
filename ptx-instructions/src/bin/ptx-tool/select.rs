//! The options `--module` and `--arch`, and the modules that a command gets through them.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use ptx_instructions::Architecture;

use crate::input::{Input, is_standard_input};
use crate::names::Wanted;
use crate::output::{Failure, error_line, tell};
use crate::parallel;
use crate::report::Report;

/// Which modules of a library or a program a command reads.
#[derive(clap::Args)]
pub struct Selection {
    /// The GPU: of a library's modules, read those that it would load
    #[arg(long, value_name = "sm_NN", value_parser = known_architecture)]
    pub arch: Option<Architecture>,
}

pub fn known_architecture(name: &str) -> Result<Architecture, &'static str> {
    let architecture = Architecture::from_name(name);
    let known = architecture.filter(|architecture| architecture.first_version().is_some());
    known.ok_or("expected an architecture that PTX has, such as `sm_90`")
}

impl Selection {
    /// Reads the one selected module of `path`.
    pub fn one(&self, path: &Path) -> Result<Input, Failure> {
        Input::read(path)
    }

    /// Reads the one selected module of `path` that defines the function which `query` names.
    pub fn one_defining(&self, path: &Path, _: Wanted, _query: &str) -> Result<Input, Failure> {
        self.one(path)
    }

    /// Runs `work` on each selected module in parallel, and writes the reports in order.
    pub fn each(
        &self,
        paths: &[PathBuf],
        work: impl Fn(&Input, &mut Report) -> Result<(), Failure> + Sync,
    ) -> Result<(), Failure> {
        if paths.iter().filter(|path| is_standard_input(path)).count() > 1 {
            tell(&error_line("standard input can be read only once"));
            return Err(Failure::UsageOrIo);
        }
        let run = |path: &PathBuf| {
            let mut report = Report::default();
            let outcome = match Input::try_read(path) {
                Ok(input) => work(&input, &mut report),
                Err(line) => {
                    report.tell(&line);
                    Err(Failure::UsageOrIo)
                }
            };
            (report, outcome)
        };
        let mut worst = None;
        parallel::in_order(paths, run, |(report, outcome)| {
            let written = report.emit();
            worst = worst.max(outcome.err()).max(written.err());
            written.map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
        worst.map_or(Ok(()), Err)
    }
}
