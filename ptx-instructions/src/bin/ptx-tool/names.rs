//! The names of functions, as people read and write them.

use std::borrow::Cow;

use crate::input::Input;
use crate::output::{Failure, located_error_line, printable, tell};

/// The kind of function that a name on the command line stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Kernel,
    /// A kernel or a `.func`.
    Function,
}

/// Returns `name` as human output shows it.
pub fn readable(name: &str) -> Cow<'_, str> {
    printable(name).into()
}

/// Returns the one of `names` that `query` stands for, or tells the candidates.
pub fn pick<'a>(
    input: &Input,
    wanted: Wanted,
    query: &str,
    names: impl Iterator<Item = &'a str>,
) -> Result<&'a str, Failure> {
    let names: Vec<_> = names.collect();
    names.iter().copied().find(|name| *name == query).ok_or_else(|| {
        let noun = if wanted == Wanted::Function { "function" } else { "kernel" };
        let quoted: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
        let others = match quoted.is_empty() {
            true => "defines none".to_owned(),
            false => format!("has {}", quoted.join(" and ")),
        };
        let message = format!("there is no {noun} `{query}`; the module {others}");
        tell(&located_error_line(&input.name, &message));
        Failure::InvalidInput
    })
}
