//! `ptx-tool syntax`

mod directives;
mod forms;
mod registers;

use std::io::{self, Write};

use crate::diagnostics::nearest;
use crate::instruction::catalogue::{self, Availability, Form};
use crate::vocabulary::{Architecture, Gate};
use crate::{AnyInstruction, SpecialRegister};
use serde_json::{Value, json};

use crate::cli::output::{Failure, Problem, TOOL, with_help, write_result};
use directives::{DIRECTIVES, Directive};

/// Show the forms, operands, rules and gates of an opcode, a special register or a directive
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool syntax
  ptx-tool syntax ld.relaxed
  ptx-tool syntax --json cp.async.bulk
  ptx-tool syntax %clusterid
  ptx-tool syntax .maxntid")]
pub struct Syntax {
    /// An opcode with any modifiers that the forms should have, a special register or a directive.
    /// Without one, all are listed
    word: Option<String>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

/// What there is to show.
#[derive(Default)]
struct Found {
    forms: Vec<Form>,
    registers: Vec<SpecialRegister>,
    directives: Vec<&'static Directive>,
}

impl Syntax {
    pub fn run(self) -> Result<(), Failure> {
        match &self.word {
            Some(word) => show(word, None, self.json),
            None if self.json => Found::everything().write_json(),
            None => write_result(|out| Found::everything().write_index(out)),
        }
    }
}

/// Writes the pages for `word`. With `arch`, the forms that it lacks are left out.
pub fn show(word: &str, arch: Option<Architecture>, as_json: bool) -> Result<(), Failure> {
    let word = word.trim();
    let mut found = Found::named(word).map_err(Problem::tell)?;
    if let Some(arch) = arch.filter(|_| !found.forms.is_empty()) {
        let is_met = |it: &Availability| it.condition.is_some() || it.gate.admits(arch);
        found.forms.retain(|form| form.gates().iter().all(is_met));
        if found.forms.is_empty() {
            return Err(Problem::invalid(TOOL, &format!("`{arch}` has no form of `{word}`")).tell());
        }
    }
    if as_json { found.write_json() } else { write_result(|out| found.write_pages(out)) }
}

impl Found {
    fn everything() -> Self {
        let forms = catalogue::families::<AnyInstruction>().into_iter().flat_map(|all| all.forms());
        Self {
            forms: forms.filter(|form| !form.is_tolerated()).collect(),
            registers: SpecialRegister::ALL.to_vec(),
            directives: DIRECTIVES.iter().collect(),
        }
    }

    fn named(word: &str) -> Result<Self, Problem> {
        if word.starts_with('%') {
            let names = SpecialRegister::ALL.iter().map(|register| register.as_str());
            let register = registers::find(word);
            let register = register.ok_or_else(|| unknown("special register", word, names))?;
            return Ok(Self { registers: vec![register], ..Self::default() });
        }
        if word.starts_with(['.', '@']) {
            let keywords = DIRECTIVES.iter().map(|directive| directive.keyword);
            let directive = directives::find(word);
            let directive = directive.ok_or_else(|| unknown("directive", word, keywords))?;
            return Ok(Self { directives: vec![directive], ..Self::default() });
        }
        let error = match catalogue::find::<AnyInstruction>(word) {
            Ok(mut forms) => {
                if !forms.iter().all(|form| form.is_tolerated()) {
                    forms.retain(|form| !form.is_tolerated());
                }
                return Ok(Self { forms, ..Self::default() });
            }
            Err(error) => error,
        };
        // A user may leave out the `%` or the dot.
        let found = Self {
            forms: Vec::new(),
            registers: Vec::from_iter(registers::find(&format!("%{word}"))),
            directives: Vec::from_iter(directives::find(&format!(".{word}"))),
        };
        if found.registers.is_empty() && found.directives.is_empty() {
            return Err(Problem::invalid(TOOL, &with_help(error)));
        }
        Ok(found)
    }

    fn write_pages(&self, out: &mut impl Write) -> io::Result<()> {
        let mut pages: Vec<String> = forms::by_family(&self.forms).map(forms::page).collect();
        pages.extend(self.registers.iter().copied().map(registers::page));
        pages.extend(self.directives.iter().map(|directive| directive.page()));
        write!(out, "{}", pages.join("\n"))
    }

    /// Writes a line for each opcode, special register and directive, with what it is for.
    fn write_index(&self, out: &mut impl Write) -> io::Result<()> {
        let mut opcodes: Vec<(String, &str)> = Vec::new();
        for family in forms::by_family(&self.forms) {
            let summary = family[0].family().summary();
            opcodes.extend(forms::opcodes(family).into_iter().map(|opcode| (opcode, summary)));
        }
        opcodes.sort_by(|left, right| left.0.cmp(&right.0));
        let registers = self.registers.iter().map(|&it| (it.to_string(), registers::summary(it)));
        let directives = self.directives.iter().map(|it| (it.keyword.to_owned(), it.summary));
        for (heading, rows) in [
            ("Opcodes:", opcodes),
            ("\nSpecial registers:", registers.collect()),
            ("\nDirectives:", directives.collect()),
        ] {
            writeln!(out, "{heading}")?;
            rows.iter().try_for_each(|(word, summary)| writeln!(out, "  {word:<32} {summary}"))?;
        }
        Ok(())
    }

    fn write_json(&self) -> Result<(), Failure> {
        let object = json!({
            "families": Value::from_iter(forms::by_family(&self.forms).map(forms::json)),
            "special_registers": Value::from_iter(self.registers.iter().copied().map(registers::json)),
            "directives": Value::from_iter(self.directives.iter().map(|directive| directive.json())),
        });
        write_result(|out| writeln!(out, "{object:#}"))
    }
}

fn unknown<'a>(kind: &str, word: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    let help = match nearest(word, known) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "`ptx-tool syntax` lists them all".to_owned(),
    };
    Problem::invalid(TOOL, &format!("there is no {kind} `{word}`; {help}"))
}

fn gate_json(gate: Gate) -> Value {
    json!({
        "version": gate.version.to_string(),
        "targets": Value::from_iter(gate.targets.iter().map(ToString::to_string)),
    })
}
