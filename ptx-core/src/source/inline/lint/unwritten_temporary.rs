//! A register that the statement declares, and whose value it uses on a path that has not written it.

use super::listing::Kind;
use super::subject::Subject;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;

pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (listing, mut warnings) = (&subject.listing, Vec::new());
    let mut leaks = subject.leaks().to_vec();
    leaks.retain(|leak| {
        // Code passes an unwritten register on purpose for bytes that it ignores, as to `prmt`.
        let register = listing.registers[leak.register];
        register.kind == Kind::Temporary && (leak.is_written_first || register.is_predicate)
    });
    leaks.dedup_by_key(|leak| leak.first);
    for leak in leaks {
        let Some(first) = leak.first else { continue };
        let (step, name) = (&listing.steps[first], quoted(listing.registers[leak.register].name));
        let (place, message) = if leak.is_written_first {
            let message =
                format!("{name} is used later, and is undefined when {}", step.why_skipped());
            (subject.write_of(step, leak.register), message)
        } else {
            (subject.read_of(step, leak.register), format!("{name} is read before it is written"))
        };
        let warning = Diagnostic::warning(Code::UnwrittenTemporary, place, message);
        warnings.push(warning.with_help("give it a value first, with no guard"));
    }
    warnings
}
