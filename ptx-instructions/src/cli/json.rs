//! `ptx-tool json`

use std::io::Write;
use std::path::PathBuf;

use crate::cli::output::{Failure, write_result};
use crate::cli::select::Selection;

/// Write a module's tree as JSON
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  ptx-tool json kernel.ptx > kernel.json")]
pub struct Json {
    #[command(flatten)]
    select: Selection,

    /// The file to read, or `-` for standard input
    file: PathBuf,
}

impl Json {
    pub fn run(self) -> Result<(), Failure> {
        let module = self.select.one(&self.file)?.parse()?;
        write_result(|out| {
            module.write_json(&mut *out)?;
            writeln!(out)
        })
    }
}
