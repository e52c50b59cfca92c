//! `ptx-tool link`

use std::io::Write;
use std::path::PathBuf;

use crate::edit::LinkDiagnostic;
use crate::{Isa, Version};

use crate::cli::input::{Kept, Module};
use crate::cli::output::{Failure, Messages, tell, write_result};
use crate::cli::select::Selection;

/// Join modules into one, resolving their .extern names
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  ptx-tool link kernel.ptx probe.ptx > both.ptx")]
pub struct Link {
    #[command(flatten)]
    select: Selection,

    #[command(flatten)]
    messages: Messages,

    /// The files to join, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Link {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.messages.format();
        let inputs = self.select.one_of_each(&self.files)?;
        let modules = Vec::from_iter(inputs.iter().flat_map(|input| input.parse_telling(format)));
        if modules.len() < inputs.len() {
            return Err(Failure::InvalidInput);
        }
        let tell_all = |found: Vec<LinkDiagnostic>| {
            for same in found.chunk_by(|one, next| one.module == next.module) {
                let diagnostics = Vec::from_iter(same.iter().map(|it| it.diagnostic.clone()));
                tell(&inputs[same[0].module].render(format, &diagnostics));
            }
        };
        let newest = modules.iter().map(|module| module.header.version).max();
        let isa = Isa::current().for_version(newest.unwrap_or(Version::LATEST));
        let (linked, warnings) =
            isa.scope(|| Module::link_with_warnings(modules)).map_err(|refusal| {
                tell_all(refusal.errors);
                Failure::InvalidInput
            })?;
        tell_all(warnings);
        let linked = Kept::new(linked);
        write_result(|out| write!(out, "{}", *linked))
    }
}
