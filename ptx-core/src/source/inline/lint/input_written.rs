//! An instruction that writes an input, whose register the compiler goes on using.

use super::listing::Kind;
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
    for step in &listing.steps {
        for (register, used) in &step.uses {
            if used.is_written() && !used.is_assumed && std::mem::take(&mut is_open[*register]) {
                let name = quoted(used.name.as_str());
                let message = format!("{name} is only an input, but this instruction writes it");
                let place = subject.mention(step, used);
                warnings
                    .push(Diagnostic::warning(Code::InputWritten, place, message).with_help(help));
            }
        }
    }
    warnings
}
