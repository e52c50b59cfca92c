//! `ptx-tool diff`

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::diff::{Change, Outline, changes, pair_modules};
use crate::source::binary::StoredModule;
use crate::{AnyInstruction, Document, Isa, MessageFormat};

use crate::cli::input::Input;
use crate::cli::names::readable;
use crate::cli::output::{Failure, Problem, printable, tell, write_result};
use crate::cli::parallel;
use crate::cli::select::Selection;

/// Show which kernels differ between two files or libraries, and how
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool diff old.ptx new.ptx
  ptx-tool diff --brief --arch sm_90 old/libkernels.so new/libkernels.so

Other numbers for registers and labels, comments, layout and debug data are no difference.
Exit status: 0 the same, 1 different, 2 invalid input, wrong usage or failed I/O.")]
pub struct Diff {
    /// Name what differs, and leave out the lines
    #[arg(long, short = 'q')]
    brief: bool,

    /// Write one JSON object for each part that differs
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    select: Selection,

    /// The old file, or `-` for standard input
    old: PathBuf,

    /// The new file
    new: PathBuf,
}

/// A module of the old file and one of the new. A library may lack either.
type Pair<'a> = [Option<&'a StoredModule>; 2];

impl Diff {
    pub fn run(self) -> Result<(), Failure> {
        // As for `diff`, the status 1 says that the files differ, and every failure has 2.
        match self.compare() {
            Ok(false) => Ok(()),
            Ok(true) => Err(Failure::InvalidInput),
            Err(_) => Err(Failure::UsageOrIo),
        }
    }

    /// Writes the differences, and returns whether there are any.
    fn compare(&self) -> Result<bool, Failure> {
        let files = self.select.all_of_each(&[self.old.clone(), self.new.clone()])?;
        let (old, new) = (&files[0], &files[1]);
        let pairs = match (&old[..], &new[..]) {
            ([_], [_]) => vec![(Some(0), Some(0))],
            _ => pair_modules(&outlines(old)?, &outlines(new)?),
        };
        let pairs =
            pairs.iter().map(|&(one, other)| [one.map(|it| &old[it]), other.map(|it| &new[it])]);
        let mut differs = false;
        each(pairs, compare_pair, |(pair, changes)| {
            differs |= !changes.is_empty();
            write_result(|out| self.write(pair, changes, out))
        })?;
        Ok(differs)
    }

    fn write(&self, pair: Pair<'_>, changes: Vec<Change>, out: &mut dyn Write) -> io::Result<()> {
        let names = pair.map(|side| side.map(|module| module.name.as_str()));
        let is_in_library = pair.iter().flatten().any(|module| module.entry().is_some());
        if is_in_library && !self.json && !changes.is_empty() {
            let [old, new] = names.map(|name| printable(name.unwrap_or("(none)")));
            writeln!(out, "==> {old} -> {new} <==")?;
        }
        for mut change in changes {
            if self.brief {
                change.lines.clear();
            }
            if self.json {
                writeln!(out, "{}", object(names, &change))?;
            } else {
                change.name = readable(&change.name).into_owned();
                writeln!(out, "{change}")?;
            }
        }
        Ok(())
    }
}

/// Runs `work` on each job in parallel, and passes the results to `take` in order, up to a failure.
///
/// `work` fails with the text to tell.
fn each<J: Send, T: Send>(
    jobs: impl ExactSizeIterator<Item = J>,
    work: impl Fn(J) -> Result<T, String> + Sync,
    mut take: impl FnMut(T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (count, mut outcome) = (jobs.len(), Ok(()));
    parallel::in_order(jobs, count, work, |result| {
        let told = result.inspect_err(|messages| tell(messages));
        outcome = told.map_err(|_| Failure::InvalidInput).and_then(&mut take);
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    outcome
}

/// Parses each module only for its outline, since all trees of a library may not fit in memory.
fn outlines(modules: &[StoredModule]) -> Result<Vec<Outline>, Failure> {
    let mut outlines = Vec::new();
    let outline = |stored| Ok(Outline::of(document(stored)?.module()));
    each(modules.iter(), outline, |outline| {
        outlines.push(outline);
        Ok(())
    })?;
    Ok(outlines)
}

fn compare_pair(pair: Pair<'_>) -> Result<(Pair<'_>, Vec<Change>), String> {
    let [old, new] = pair.map(|side| side.map(document).transpose());
    let found = changes(old?.as_ref(), new?.as_ref()).map_err(|error| {
        let names = Vec::from_iter(pair.iter().flatten().map(|module| module.name.as_str()));
        Problem::invalid(&names.join(" or "), &error.to_string()).text("error")
    })?;
    Ok((pair, found))
}

fn document(stored: &StoredModule) -> Result<Document<AnyInstruction>, String> {
    let input =
        Input::read(stored.clone()).map_err(|it| Problem::of(&stored.name, it).text("error"))?;
    let document = Isa::current().document(input.bytes.as_slice());
    document.map_err(|_| input.try_parse(MessageFormat::Human).1)
}

fn object([old, new]: [Option<&str>; 2], change: &Change) -> Value {
    let lines = change.lines.iter();
    let lines = lines.map(|it| json!({ "added": it.is_added, "line": it.line, "text": it.text }));
    json!({
        "old": old,
        "new": new,
        "status": change.status.name(),
        "subject": change.subject.name(),
        "name": change.name,
        "lines": Value::from_iter(lines),
    })
}
