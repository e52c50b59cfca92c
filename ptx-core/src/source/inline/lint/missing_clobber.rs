//! A store in a C++ statement without the clobber `memory`.

use super::subject::{Subject, is_addressable};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::instruction::view::memory::Direction;

pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let assembly = subject.assembly;
    if assembly.is_rust || assembly.clobbers_memory || assembly.has_unknown_clobbers {
        return Vec::new();
    }
    let store = subject.first_access(|it| is_addressable(it) && it.direction != Direction::Load);
    Vec::from_iter(store.map(|step| {
        let message = "this writes memory, but the statement has no clobber, so the compiler may move other accesses past it";
        Diagnostic::warning(Code::MissingClobber, subject.head(step), message)
            .with_help("add `\"memory\"` after a third `:`")
    }))
}
