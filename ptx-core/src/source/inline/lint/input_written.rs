//! An instruction that writes an input, whose register the compiler goes on using.

use super::listing::{Kind, Step};
use super::subject::Subject;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::source::inline::assembly::Mode;

pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (listing, mut warnings) = (&subject.listing, Vec::new());
    let mut is_open =
        Vec::from_iter(listing.registers.iter().map(|it| it.kind == Kind::Operand(Mode::Input)));
    let help = match subject.assembly.is_rust {
        false => "move it to the outputs with `+`, or write to a `.reg` instead",
        true => "make it `inout`, or write to a `.reg` instead",
    };
    for step in listing.steps.iter().filter(|step| !copies_to_itself(step)) {
        let written = Vec::from_iter(step.uses.iter().filter(|(register, used)| {
            used.is_written() && !used.is_assumed && std::mem::take(&mut is_open[*register])
        }));
        if let Some((_, used)) = written.first() {
            let name = quoted(used.name.as_str());
            let message = format!("{name} is only an input, but this instruction writes it");
            let place = subject.mention(step, used);
            warnings.push(Diagnostic::warning(Code::InputWritten, place, message).with_help(help));
        }
    }
    warnings
}

/// Whether the instruction is a `mov %0, %0`, which code uses to keep a value in a register.
fn copies_to_itself(step: &Step<'_>) -> bool {
    matches!(step.uses[..], [(to, _), (from, _)] if to == from)
        && step.view.is_move()
        && step.view.values().all(|it| it.as_general().is_some_and(|it| it.as_name().is_some()))
}
