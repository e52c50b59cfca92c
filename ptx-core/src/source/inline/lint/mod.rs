//! Slips in a statement's contract with the compiler, which `ptxas` never sees.
//!
//! Each lint is a file. Most judge one statement alone; two also need the rest of the file.

pub(super) mod allow;
mod copies;
mod input_written;
mod listing;
mod missing_clobber;
mod missing_volatile;
mod output_read;
mod split_carry;
pub(super) mod subject;
mod trials;
mod unscoped_name;
mod unwritten_output;
mod unwritten_temporary;
mod wrong_memory_option;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use split_carry::CarryChain;
use subject::{File, Finding, Subject};
use unscoped_name::UnscopedNames;

/// Returns at most one warning for each instruction, with spans in the statement's PTX.
type Find = fn(&Subject<'_>) -> Vec<Diagnostic>;

/// The lints that run by default. Unless asked for, each reports only its sure cases.
const ALWAYS: [Find; 4] =
    [input_written::find, output_read::find, unwritten_output::find, wrong_memory_option::find];

/// The lints for what working code often has.
const ON_REQUEST: [(Code, Find); 3] = [
    (Code::MissingVolatile, missing_volatile::find),
    (Code::MissingClobber, missing_clobber::find),
    (Code::UnwrittenTemporary, unwritten_temporary::find),
];

/// Runs the lints on the statements of one file, which it must see in order.
#[derive(Default)]
pub(super) struct Linter {
    found: Vec<Finding>,
    carry: CarryChain,
    names: UnscopedNames,
}

impl Linter {
    pub fn lint(&mut self, subject: &Subject<'_>) {
        let requested = ON_REQUEST.iter().filter(|(code, _)| subject.options.asks_for(*code));
        for find in ALWAYS.iter().chain(requested.map(|(_, find)| find)) {
            // Placing a warning reads the whole statement.
            let shown = find(subject).into_iter().take(MAX_DIAGNOSTICS + 1);
            self.found.extend(shown.map(|warning| subject.place(warning)));
        }
        if subject.options.asks_for(Code::SplitCarry) {
            self.carry.add(subject);
        }
        self.names.add(subject);
    }

    pub fn finish(mut self, file: File<'_>) -> Vec<Finding> {
        self.found.extend(self.carry.finish());
        self.found.extend(self.names.finish(file));
        self.found
    }
}
