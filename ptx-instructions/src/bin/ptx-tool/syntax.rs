//! `ptx-tool syntax`

use std::io::Write;

use ptx_instructions::macro_support::reference;
use ptx_instructions::{Instruction, InstructionSet};

use crate::output::{Failure, error_line, tell, write_result};

/// Show the forms, values and gates of an opcode
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool syntax ld
  ptx-tool syntax cp.async.bulk")]
pub struct Syntax {
    /// An opcode, with any modifiers that the forms should have
    opcode: String,
}

impl Syntax {
    pub fn run(self) -> Result<(), Failure> {
        let page = reference(Instruction::TABLE, &self.opcode).map_err(|error| {
            let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
            tell(&error_line(&format!("{}{help}", error.message())));
            Failure::InvalidInput
        })?;
        write_result(|out| out.write_all(page.as_bytes()))
    }
}
