//! `ptx-tool explain`

mod facts;
mod json;
mod text;

use std::io::Write;

use crate::check::FragmentOptions;
use crate::diagnostics::decode;
use crate::tree::AddressSize;
use crate::vocabulary::Architecture;
use crate::{AnyInstruction, Code, Fragment, InstructionSet, Statement};

use crate::cli::input::Input;
use crate::cli::output::{Failure, Messages, Problem, tell, write_result};
use crate::cli::select::known_architecture;
use crate::cli::{file, syntax};
use facts::Facts;

/// Say what one instruction reads, writes and accesses, and what it needs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool explain 'atom.global.add.u32 %r1, [%rd1], 1;'
  ptx-tool explain --json --arch sm_80 '@%p1 ld.acquire.gpu.b32 %r1, [%rd1+4]'
  ptx-tool explain mma.sync")]
pub struct Explain {
    /// Write JSON
    #[arg(long)]
    json: bool,

    /// Refuse the instruction if this target lacks it
    #[arg(long, value_name = "sm_NN", value_parser = known_architecture)]
    arch: Option<Architecture>,

    #[command(flatten)]
    messages: Messages,

    /// The instruction, with or without its guard and its `;`, or `-` for standard input.
    /// An opcode that lacks its operands shows its forms, as `syntax` does
    instruction: String,
}

impl Explain {
    pub fn run(self) -> Result<(), Failure> {
        let mut input = match self.instruction.as_str() {
            "-" => file::read("-".as_ref()).map_err(Problem::tell)?,
            text => Input { name: "<instruction>".to_owned(), bytes: text.into(), entry: None },
        };
        input.bytes = decode(&input.bytes).into_owned();
        let text = String::from_utf8_lossy(&input.bytes);
        if is_incomplete(text.trim()) {
            return syntax::show(text.trim().trim_end_matches('.'), self.arch, self.json);
        }
        if !text.lines().any(|line| line.split("//").next().is_some_and(|code| code.contains(';')))
        {
            // On a line of its own, it also ends an instruction that has a comment after it.
            let ending = if text.contains("//") { "\n;" } else { ";" };
            input.bytes.extend_from_slice(ending.as_bytes());
        }
        let mut options = FragmentOptions::new().allow_undeclared_names();
        if let Some(arch) = self.arch {
            options = options.with_target(arch);
        }
        let mut fragment = Fragment::<AnyInstruction>::parse_and_check(&input.bytes, &options);
        if fragment.diagnostics().iter().any(|found| found.code == Code::NarrowAddress) {
            // No module says that addresses have 64 bits.
            let options = options.with_address_size(AddressSize::Bits32);
            fragment = Fragment::<AnyInstruction>::parse_and_check(&input.bytes, &options);
        }
        tell(&input.render(self.messages.format(), fragment.diagnostics()));
        if !fragment.is_valid() {
            return Err(Failure::InvalidInput);
        }
        let [Statement::Instruction(statement)] = fragment.statements() else {
            let message = "expected exactly one instruction; `ptx-tool syntax` knows directives";
            return Err(Problem::invalid(&input.name, message).tell());
        };
        let facts = Facts::new(statement, fragment.requirements(), self.arch);
        write_result(|out| match self.json {
            true => writeln!(out, "{}", json::object(&facts)),
            false => text::write(&facts, out),
        })
    }
}

/// Whether `text` is one word, such as `mma.sync`, that is no whole instruction, as `ret` is.
fn is_incomplete(text: &str) -> bool {
    let is_word = |letter: char| letter.is_ascii_alphanumeric() || "_.:%".contains(letter);
    let whole = || format!("{text};").parse::<AnyInstruction>();
    !text.is_empty() && text.chars().all(is_word) && !whole().is_ok_and(|it| it.view().is_known())
}
