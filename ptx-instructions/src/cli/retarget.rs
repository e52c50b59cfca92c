//! `ptx-tool retarget`

use std::io::Write;
use std::path::PathBuf;
use std::slice;

use crate::edit::NewVersion;
use clap::ArgGroup;

use crate::cli::input::Kept;
use crate::cli::output::{Failure, Messages, tell, write_result};
use crate::cli::select::Selection;

/// Change the .version or .target of a module, if its code allows that
#[derive(clap::Args)]
#[command(
    group(ArgGroup::new("change").args(["version", "arch"]).required(true).multiple(true)),
    mut_arg("arch", |arch| arch.help("The new target. Of a library's modules, read one that this GPU would load")),
    after_help = "\
Examples:
  ptx-tool retarget --version lowest kernel.ptx > portable.ptx
  ptx-tool retarget --version 7.8 --arch sm_75 kernel.ptx"
)]
pub struct Retarget {
    /// The new version, or `lowest` for the lowest that the code allows
    #[arg(long, value_name = "X.Y|lowest", value_parser = new_version)]
    version: Option<NewVersion>,

    #[command(flatten)]
    select: Selection,

    #[command(flatten)]
    messages: Messages,

    /// The file to read, or `-` for standard input
    file: PathBuf,
}

fn new_version(text: &str) -> Result<NewVersion, &'static str> {
    if text == "lowest" {
        return Ok(NewVersion::Lowest);
    }
    text.parse()
        .map(NewVersion::Exactly)
        .map_err(|_| "expected a version such as `8.5`, or `lowest`")
}

impl Retarget {
    pub fn run(self) -> Result<(), Failure> {
        let input = self.select.one_of_each(slice::from_ref(&self.file))?.remove(0);
        let refuse = |errors: &[_]| {
            tell(&input.render(self.messages.format(), errors));
            Failure::InvalidInput
        };
        let document = Kept::new(input.document(self.messages.format())?);
        let retargeted = document
            .retarget_text(self.version.unwrap_or_default(), self.select.arch)
            .map_err(|refusal| refuse(&refusal.obstacles))?;
        write_result(|out| out.write_all(&retargeted))
    }
}
