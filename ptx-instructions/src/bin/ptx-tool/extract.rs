//! `ptx-tool extract`

use std::io::Write;
use std::path::PathBuf;

use crate::input::Input;
use crate::output::{Failure, located_error_line, tell, write_result};

/// Write one kernel with the functions and variables that it reaches
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  ptx-tool extract saxpy library.ptx > saxpy.ptx")]
pub struct Extract {
    /// The kernel's name, as the PTX spells it
    kernel: String,

    /// The file to read, or `-` for standard input
    file: PathBuf,
}

impl Extract {
    pub fn run(self) -> Result<(), Failure> {
        let input = Input::read(&self.file)?;
        let module = input.parse()?.extract(&self.kernel).map_err(|error| {
            tell(&located_error_line(&input.name, &error.to_string()));
            Failure::InvalidInput
        })?;
        write_result(|out| write!(out, "{module}"))
    }
}
