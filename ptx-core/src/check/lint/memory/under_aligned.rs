//! Accesses that need more alignment than their variable is declared with.

use foldhash::HashSet;

use super::addresses::{Addresses, noun, warning};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;

/// Returns a warning for the first such access to each variable.
pub(super) fn find(addresses: &Addresses<'_>) -> Vec<Diagnostic> {
    let (mut found, mut reported) = (Vec::new(), HashSet::default());
    for each in addresses.accesses() {
        let (needed, low) = (each.alignment_bits(), each.fact.value.low);
        // With enough known bits the address is aligned, or surely is not, which is another lint.
        if low.count >= needed || low.bits != 0 {
            continue;
        }
        let Some((_, id, base)) = addresses.based(&each.fact) else { continue };
        if base.held_at.is_none()
            && !base.is_dynamic
            && base.alignment < 1 << needed
            && addresses.may_run(each.statement)
            && !addresses.is_examined(id)
            && reported.insert(id.index)
        {
            let message = format!(
                "this {} needs an alignment of {} bytes, but {} is only aligned to {}",
                noun(each),
                1_u32 << needed,
                quoted(base.name.as_str()),
                base.alignment,
            );
            let help = format!("declare it with `.align {}`", 1_u32 << needed);
            found.push(warning(Code::UnderAligned, each, message, Some(&base)).with_help(help));
        }
    }
    found
}
