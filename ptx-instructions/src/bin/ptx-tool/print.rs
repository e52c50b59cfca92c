//! `ptx-tool print`

use std::io::Write;
use std::path::PathBuf;

use ptx_instructions::Module;

use crate::output::{Failure, located_error_line, tell, write_result};
use crate::select::Selection;

/// Write a module as canonical PTX, without comments
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool print kernel.ptx
  ptx-tool print --from-json kernel.json")]
pub struct Print {
    /// Read the JSON that the `json` command writes, not PTX
    #[arg(long)]
    from_json: bool,

    #[command(flatten)]
    select: Selection,

    /// The file to read, or `-` for standard input
    file: PathBuf,
}

impl Print {
    pub fn run(self) -> Result<(), Failure> {
        let input = self.select.one(&self.file)?;
        let module = if self.from_json {
            Module::from_json(&input.bytes).map_err(|error| {
                let place = format!("{}:{}:{}", input.name, error.line(), error.column());
                tell(&located_error_line(&place, error.message()));
                Failure::InvalidInput
            })?
        } else {
            input.parse()?
        };
        drop(input);
        write_result(|out| write!(out, "{module}"))
    }
}
