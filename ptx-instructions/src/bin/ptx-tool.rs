//! The command-line tool.

use std::process::ExitCode;

/// A tree is many small allocations, and this gets them from the system in huge pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    ptx_instructions::cli::main(std::env::args_os()).into()
}
