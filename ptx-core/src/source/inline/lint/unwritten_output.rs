//! An `=` output that some path leaves unwritten. The variable's old value is lost all the same.

use super::listing::Kind;
use super::subject::Subject;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::source::inline::assembly::Mode;

pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (listing, mut warnings) = (&subject.listing, Vec::new());
    for leak in subject.leaks() {
        let register = listing.registers[leak.register];
        if register.kind != Kind::Operand(Mode::Output) {
            continue;
        }
        let (place, message) = match (leak.first, listing.steps.first()) {
            (Some(first), _) if leak.is_written_first => {
                let (step, name) = (&listing.steps[first], quoted(register.name));
                let cause =
                    if step.guard.is_some() { "its guard is false" } else { "a branch skips this" };
                let message = format!("{name} is only an output, and is undefined when {cause}");
                (subject.write_of(step, leak.register), message)
            }
            // A statement with no instruction is a way to get an undefined value on purpose.
            (None, Some(step)) => {
                let message =
                    format!("no instruction writes operand {}, which is an output", leak.register);
                (subject.head(step), message)
            }
            // A read that comes first is for `output_read`.
            _ => continue,
        };
        let warning = Diagnostic::warning(Code::UnwrittenOutput, place, message);
        warnings.push(warning.with_help(subject.how_to_pass_in()));
    }
    warnings
}
