//! Lints on the addresses that instructions use, and on who may see the memory there.

mod addresses;
mod early_exit;
mod misaligned;
mod out_of_bounds;
mod proxy_fence;
mod under_aligned;
mod wrong_space;

use addresses::Addresses;

use super::subject::Subject;
use crate::base::diagnostic::Diagnostic;

const LINTS: [fn(&Addresses<'_>) -> Vec<Diagnostic>; 6] = [
    misaligned::find,
    under_aligned::find,
    out_of_bounds::find,
    wrong_space::find,
    proxy_fence::find,
    early_exit::find,
];

pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let addresses = Addresses::new(subject);
    LINTS.iter().flat_map(|find| find(&addresses)).collect()
}
