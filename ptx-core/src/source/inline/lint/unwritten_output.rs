//! An `=` output that some path leaves unwritten. The variable's old value is lost all the same.

use super::listing::Kind;
use super::subject::Subject;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::source::inline::assembly::Mode;

pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (listing, operands) = (&subject.listing, &subject.assembly.operands);
    let is_requested = subject.options.asks_for(Code::UnwrittenOutput);
    if !is_requested && !operands.iter().any(|it| it.mode == Mode::Output && it.is_assigned) {
        return Vec::new();
    }
    let mut leaks = subject.leaks().to_vec();
    leaks.retain(|leak| listing.registers[leak.register].kind == Kind::Operand(Mode::Output));
    // An assignment shows that the old value is wanted, unless another output tells when to ignore this
    // one. Several writes may cover all cases in a way that the trials cannot compute.
    let are_all_outputs =
        leaks.len() == operands.iter().filter(|it| it.mode != Mode::Input).count();
    leaks.retain(|leak| {
        let is_sure = are_all_outputs && leak.writes == 1 && operands[leak.register].is_assigned;
        // A read that comes first is for `output_read`.
        (leak.is_written_first || leak.first.is_none()) && (is_requested || is_sure)
    });
    leaks.dedup_by_key(|leak| leak.first);
    let mut warnings = Vec::new();
    for leak in leaks {
        let (place, message) = match (leak.first, listing.steps.first()) {
            (Some(first), _) => {
                let (step, name) =
                    (&listing.steps[first], quoted(listing.registers[leak.register].name));
                let message = format!(
                    "{name} is only an output, and is undefined when {}",
                    step.why_skipped()
                );
                (subject.write_of(step, leak.register), message)
            }
            (None, Some(step)) => {
                let message =
                    format!("no instruction writes operand {}, which is an output", leak.register);
                (subject.head(step), message)
            }
            // A statement with no instruction is a way to get an undefined value on purpose.
            (None, None) => continue,
        };
        let warning = Diagnostic::warning(Code::UnwrittenOutput, place, message);
        warnings.push(warning.with_help(subject.how_to_pass_in()));
    }
    warnings
}
