//! An `=` output that is read before it is written. The compiler passes no value in.

use super::listing::Kind;
use super::subject::Subject;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::instruction::view::control::Flow;
use crate::source::inline::assembly::Mode;

pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (listing, mut warnings) = (&subject.listing, Vec::new());
    // Unknown text may write anything.
    if subject.assembly.gap.is_some() {
        return warnings;
    }
    let mut is_open =
        Vec::from_iter(listing.registers.iter().map(|it| it.kind == Kind::Operand(Mode::Output)));
    for step in &listing.steps {
        for register in step.reads().filter(|&it| std::mem::take(&mut is_open[it])) {
            let name = quoted(listing.registers[register].name);
            let message = format!("{name} is only an output, but is read before it is written");
            let warning =
                Diagnostic::warning(Code::OutputRead, subject.read_of(step, register), message);
            warnings.push(warning.with_help(subject.how_to_pass_in()));
        }
        step.writes().for_each(|register| is_open[register] = false);
        // After a branch, the order of the text says nothing.
        if step.view.flow() == Flow::Branch {
            break;
        }
    }
    warnings
}
