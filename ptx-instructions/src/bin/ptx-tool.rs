//! The command-line tool.

use std::process::ExitCode;

fn main() -> ExitCode {
    ptx_instructions::cli::main(std::env::args_os()).into()
}
