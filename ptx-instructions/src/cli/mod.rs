//! `ptx-tool`: checks, runs, explains and rewrites PTX, wherever it lives.
//!
//! It is a module so that the Python package can run it too. It uses only the public API.

mod asm;
mod cfg;
mod check;
mod diff;
mod explain;
mod extract;
mod file;
mod findings;
mod info;
mod input;
mod json;
mod link;
mod list;
mod loading;
mod names;
mod output;
mod parallel;
mod print;
mod report;
mod retarget;
mod run;
mod sarif;
mod select;
mod sources;
mod syntax;
mod unpack;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use clap::{Arg, ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use loading::Loading;
use output::{Failure, Messages, printable, tell, write_result};

/// Check, run, explain and rewrite NVIDIA PTX, without the CUDA toolkit.
#[derive(Parser)]
#[command(name = "ptx-tool", bin_name = "ptx-tool", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  ptx-tool check --arch sm_86 --cuda 12.4 kernel.ptx
  ptx-tool run saxpy.ptx --grid 4 --block 256 1000 2.0 x.npy y.npy
  ptx-tool print kernel.ptx
  ptx-tool json kernel.ptx > kernel.json
  ptx-tool info kernel.ptx
  ptx-tool cfg --function saxpy kernel.ptx
  ptx-tool diff old.ptx new.ptx
  ptx-tool explain 'atom.global.add.u32 %r1, [%rd1], 1;'
  ptx-tool extract saxpy library.ptx > saxpy.ptx
  ptx-tool list --arch sm_90 libcurand.so
  ptx-tool unpack --out-dir ptx libcurand.so
  ptx-tool asm --arch sm_90 src
  ptx-tool link kernel.ptx probe.ptx > both.ptx
  ptx-tool retarget --version lowest kernel.ptx
  ptx-tool syntax cp.async
  ptx-tool check --isa gelu.txt kernel.ptx

A file is PTX text, or a library, program or object file with PTX in it.
`check` and `asm` also take folders. The file `-` is standard input.
Exit status: 0 fine, 1 invalid input, 2 wrong usage or failed I/O.";

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Run(run::Run),
    Print(print::Print),
    Json(json::Json),
    Info(info::Info),
    Cfg(cfg::Cfg),
    Diff(diff::Diff),
    Explain(explain::Explain),
    Extract(extract::Extract),
    List(list::List),
    Unpack(unpack::Unpack),
    Asm(asm::Asm),
    Link(link::Link),
    Retarget(retarget::Retarget),
    Syntax(syntax::Syntax),
}

/// Runs the tool with `arguments`, of which the first is its own name, and returns the exit status.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    load_and_run(&Vec::from_iter(arguments)).map_or_else(|failure| failure as u8, |()| 0)
}

fn load_and_run(words: &[OsString]) -> Result<(), Failure> {
    let command = || Arguments::command().mut_subcommands(Loading::augment_args);
    // `--arch` may name a target that only a block knows, so it is judged once they are loaded.
    let as_text = |arg: Arg| match arg.get_id() == "arch" {
        true => arg.value_parser(clap::value_parser!(String)),
        false => arg,
    };
    let lenient = || command().mut_subcommands(|each| each.mut_args(as_text));
    let (matches, is_judged) = match command().try_get_matches_from(words) {
        Ok(matches) => (matches, true),
        Err(_) => match lenient().try_get_matches_from(words) {
            Ok(matches) => (matches, false),
            Err(reply) => return answer(&reply),
        },
    };
    let options = matches.subcommand().map_or(&matches, |(_, options)| options);
    let loading = match Loading::from_arg_matches(options) {
        Ok(loading) => loading,
        Err(reply) => return answer(&reply),
    };
    if loading.isa.iter().any(|path| file::is_standard_input(path)) {
        file::expect_one_pipe(&Vec::from_iter(words.iter().map(PathBuf::from)))?;
    }
    loading.load(Messages::format_among(options))?.scope(|| {
        let parse = |matches: ArgMatches| Arguments::from_arg_matches(&matches);
        let matches = if is_judged { Ok(matches) } else { command().try_get_matches_from(words) };
        matches.and_then(parse).map_or_else(|it| answer(&it), run)
    })
}

/// Writes the help or the usage error that the arguments led to. An error quotes the arguments.
fn answer(reply: &clap::Error) -> Result<(), Failure> {
    let text = reply.render().to_string();
    if !reply.use_stderr() {
        return write_result(|out| out.write_all(text.as_bytes()));
    }
    tell(&text.lines().map(|line| printable(line) + "\n").collect::<String>());
    Err(Failure::UsageOrIo)
}

fn run(arguments: Arguments) -> Result<(), Failure> {
    match arguments.command {
        Command::Check(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Print(command) => command.run(),
        Command::Json(command) => command.run(),
        Command::Info(command) => command.run(),
        Command::Cfg(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Extract(command) => command.run(),
        Command::List(command) => command.run(),
        Command::Unpack(command) => command.run(),
        Command::Asm(command) => command.run(),
        Command::Link(command) => command.run(),
        Command::Retarget(command) => command.run(),
        Command::Syntax(command) => command.run(),
    }
}
