//! `ptx-tool print`

use std::io::Write;
use std::path::PathBuf;

use crate::cli::input::Kept;
use crate::cli::output::{Failure, Problem, write_result};
use crate::cli::select::Selection;

/// Write a module as canonical PTX, without comments
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool print kernel.ptx
  ptx-tool print --normalize old.ptx > old.txt
  ptx-tool print --from-json kernel.json")]
pub struct Print {
    /// Read the JSON that the `json` command writes, not PTX
    #[arg(long, conflicts_with_all = ["module", "arch"])]
    from_json: bool,

    /// Number registers and labels by first use and drop debug data, to compare or hash builds
    #[arg(long)]
    normalize: bool,

    /// Drop .loc, .file, the debug sections and the target's `debug` option
    #[arg(long)]
    strip_debug: bool,

    #[command(flatten)]
    select: Selection,

    /// The file to read, or `-` for standard input
    file: PathBuf,
}

impl Print {
    pub fn run(self) -> Result<(), Failure> {
        let input = self.select.one(&self.file)?;
        let mut module = match self.from_json {
            true => input.parse_json().map_err(Problem::tell)?,
            false => Kept::into_inner(input.parse()?),
        };
        let name = input.name;
        drop(input.bytes);
        if self.normalize {
            let normal = module.normalize();
            module = normal.map_err(|error| Problem::invalid(&name, &error.to_string()).tell())?;
        } else if self.strip_debug {
            module.strip_debug();
        }
        let module = Kept::new(module);
        write_result(|out| write!(out, "{}", *module))
    }
}
