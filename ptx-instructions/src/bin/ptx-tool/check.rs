//! `ptx-tool check`

use std::path::PathBuf;

use ptx_instructions::Module;

use crate::output::{Failure, Messages};
use crate::select::Selection;

/// Report what ptxas would refuse
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool check kernel.ptx
  ptx-tool check --message-format short build/*.ptx")]
pub struct Check {
    /// Check the grammar only, not names, types, versions or targets
    #[arg(long)]
    syntax_only: bool,

    #[command(flatten)]
    messages: Messages,

    #[command(flatten)]
    select: Selection,

    /// The files to check, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        self.select.each(&self.files, |input, report| {
            let diagnostics = match self.syntax_only {
                true => <Module>::parse_with_diagnostics(&input.bytes).diagnostics,
                false => <Module>::check_text(&input.bytes),
            };
            report.diagnose(input, self.messages.format(), &diagnostics)
        })
    }
}
