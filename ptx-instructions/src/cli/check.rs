//! `ptx-tool check`

use std::path::{Path, PathBuf};

use crate::Version;
use crate::check::{CheckOptions, parse_max_version};
use crate::vocabulary::CudaVersion;
use ignore::Error::WithPath;
use ignore::WalkBuilder;

use crate::cli::file::is_standard_input;
use crate::cli::findings::Findings;
use crate::cli::output::{Failure, Problem, with_help};
use crate::cli::select::Selection;

/// Report what ptxas would refuse
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool check kernel.ptx
  ptx-tool check --arch sm_86 --cuda 12.4 kernel.ptx
  ptx-tool check --lint --deny warnings --message-format short build")]
#[command(mut_arg("arch", |arch| arch.help(
    "Give the verdict of `ptxas -arch=sm_NN`; of a library's modules, check what this GPU would load"
)))]
pub struct Check {
    /// Check the grammar only, not names, types, versions or targets
    #[arg(long, conflicts_with_all = ["arch", "cuda", "deny", "lint", "max_version", "relocatable"])]
    syntax_only: bool,

    /// Refuse what this CUDA toolkit (12.4) or driver (550.54) is too old to read
    #[arg(long, value_name = "VERSION", value_parser = |text: &str| text.parse::<CudaVersion>().map_err(with_help))]
    cuda: Option<CudaVersion>,

    /// Refuse a module that is newer than this version of PTX
    #[arg(long, value_name = "X.Y", value_parser = |text: &str| parse_max_version(text).map_err(with_help))]
    max_version: Option<Version>,

    /// The module will be linked with others, as after `ptxas -c` or `nvcc -rdc=true`
    #[arg(long)]
    relocatable: bool,

    #[command(flatten)]
    findings: Findings,

    #[command(flatten)]
    select: Selection,

    /// The files to check, folders of `.ptx` files, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let options = self.options().with_levels(self.findings.levels()?);
        let files = self.paths.iter().map(|path| ptx_files(path).map_err(Problem::tell));
        let (files, format) =
            (files.collect::<Result<Vec<_>, _>>()?.concat(), self.findings.format());
        let outcome =
            self.select.each_checked(&files, Some((&options, format)), &|input, report| {
                self.findings.add(report, input, &input.check(&options))
            });
        self.findings.finish(outcome)
    }

    fn options(&self) -> CheckOptions {
        if self.syntax_only {
            return CheckOptions::syntax_only().with_tree(false);
        }
        let mut options = CheckOptions::default()
            .with_relocatable(self.relocatable)
            .with_lints(self.findings.lint);
        if let Some(gpu) = self.select.arch {
            options = options.with_arch(gpu);
        }
        if let Some(cuda) = self.cuda {
            options = options.with_cuda(cuda);
        }
        if let Some(version) = self.max_version {
            options = options.with_max_version(version);
        }
        options
    }
}

/// Returns `path`, or if it is a folder all `.ptx` files under it, sorted by name.
///
/// PTX is mostly the output of a build, so what `.gitignore` lists is taken too.
fn ptx_files(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    if is_standard_input(path) || !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_ptx = |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ptx"));
    let mut walk = WalkBuilder::new(path);
    walk.standard_filters(false).follow_links(true).sort_by_file_name(Ord::cmp);
    let files = Vec::from_iter(walk.build().filter_map(|found| match found {
        Ok(entry) => Some(entry.into_path()).filter(|path| is_ptx(path) && path.is_file()),
        // Opening it tells why it cannot be read. A dead link to anything else hides no PTX.
        Err(WithPath { path, .. }) => Some(path).filter(|path| is_ptx(path) || path.is_dir()),
        // A link back to a folder above has no I/O error, and adds no file.
        Err(error) => error.io_error().map(|_| path.to_owned()),
    }));
    match files.is_empty() {
        true => Err(Problem::usage(&path.display().to_string(), "this folder has no `.ptx` file")),
        false => Ok(files),
    }
}
