//! Buffers each module's output and messages, so that parallel work is reported in order.

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::limits::MAX_DIAGNOSTICS;
use crate::source::binary::ReadError;
use crate::{Code, Diagnostic, MessageFormat};
use serde::Serialize;

use crate::cli::input::{Input, Module};
use crate::cli::output::{
    Failure, Problem, TOOL, distinct, is_output_closed, printable, tell, unwritable, write_result,
};
use crate::cli::parallel;

/// Runs `work` on each job in parallel, writes the reports in order, and returns the worst failure.
pub fn in_order<J: Sync>(
    jobs: &[J],
    work: impl Fn(&J, &mut Report) -> Result<(), Failure> + Sync,
) -> Result<(), Failure> {
    run(jobs.iter(), jobs.len(), work).finish("checked")
}

/// Does the work of [`in_order`] for at least `count` jobs, which are made as they are needed.
pub fn run<J: Send>(
    jobs: impl Iterator<Item = J>,
    count: usize,
    work: impl Fn(J, &mut Report) -> Result<(), Failure> + Sync,
) -> Outcome {
    let work = |job| {
        let mut report = Report::default();
        (work(job, &mut report).err(), report)
    };
    let mut outcome = Outcome::default();
    let started = parallel::in_order(jobs, count, work, |(failure, it)| outcome.add(failure, it));
    Outcome { worst: outcome.worst.max(started.err()), ..outcome }
}

/// How the jobs so far went.
#[derive(Default)]
pub struct Outcome {
    worst: Option<Failure>,
    /// The last file, and the number of its parts that failed.
    failures: (String, usize),
    /// The number of failures whose messages were left out.
    withheld: usize,
    missed: Vec<String>,
}

impl Outcome {
    fn add(&mut self, failure: Option<Failure>, report: Report) -> ControlFlow<()> {
        if report.file.is_empty() || report.file != self.failures.0 {
            self.failures = (report.file, 0);
        }
        self.failures.1 += usize::from(failure.is_some());
        match failure.is_some() && self.failures.1 > MAX_DIAGNOSTICS {
            true => self.withheld += 1,
            false => tell(&report.messages),
        }
        let has_output = !report.out.is_empty();
        let unwritten = has_output.then(|| write_result(|out| out.write_all(&report.out)).err());
        self.worst = self.worst.max(failure).max(unwritten.flatten());
        self.missed.extend(report.missed);
        match unwritten.flatten().is_some() || is_output_closed() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    /// Lists the inputs that were not `done` in full, and returns the worst failure.
    pub fn finish(self, done: &str) -> Result<(), Failure> {
        const MOST_NAMED: usize = 5;
        if self.withheld > 0 {
            let message =
                format!("{} more parts of libraries failed, and are not shown", self.withheld);
            Problem::invalid(TOOL, &message).tell();
        }
        let missed = distinct(self.missed.iter().map(String::as_str));
        if !missed.is_empty() {
            let (named, rest) = missed.split_at(MOST_NAMED.min(missed.len()));
            let more =
                if rest.is_empty() { "".into() } else { format!(" and {} more", rest.len()) };
            let message = format!("not {done}, or not in full: {}{more}", named.join(", "));
            Problem::invalid(TOOL, &message).tell();
        }
        self.worst.map_or(Ok(()), Err)
    }
}

/// Text for standard output and for standard error.
#[derive(Default)]
pub struct Report {
    /// The file that it is about, so that the failures of one library can be counted.
    pub file: String,
    out: Vec<u8>,
    messages: String,
    /// The file or module that could not be read or checked in full.
    missed: Option<String>,
}

impl Report {
    /// Adds to the text for standard error.
    pub fn tell(&mut self, messages: &str) {
        self.messages += messages;
    }

    /// Adds the message of `problem`, and returns its failure.
    pub fn fail(&mut self, problem: Problem) -> Failure {
        self.tell(&problem.text("error"));
        problem.failure
    }

    /// Fails because `part`, which is [`file`](Self::file) or one of its modules, cannot be read.
    pub fn unread(&mut self, part: String, error: ReadError) -> Failure {
        let is_verdict = matches!(error, ReadError::Unloadable(_) | ReadError::NoSuchModule(..));
        self.missed = (!is_verdict).then_some(part);
        self.fail(Problem::of(&self.file, error))
    }

    /// Adds to the text for standard output.
    pub fn write(
        &mut self,
        write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        write(&mut self.out).map_err(|error| self.fail(unwritable(&error)))
    }

    /// Adds diagnostics of `input`, and fails if one of them is an error.
    pub fn diagnose(
        &mut self,
        input: &Input,
        format: MessageFormat,
        diagnostics: &[Diagnostic],
    ) -> Result<(), Failure> {
        self.tell(&input.render(format, diagnostics));
        // A program that reads JSON sees the code, and expects no plain line.
        let is_cut_short = |found: &Diagnostic| found.code == Code::Limit && found.is_error();
        if format != MessageFormat::Json && diagnostics.iter().any(is_cut_short) {
            self.missed = Some(input.name.clone());
        }
        match diagnostics.iter().any(Diagnostic::is_error) {
            true => Err(Failure::InvalidInput),
            false => Ok(()),
        }
    }

    /// Parses `input`, which need not pass the checks, and adds its syntax errors and unknown instructions.
    pub fn parse(&mut self, input: &Input) -> Result<Module, Failure> {
        let (module, messages) = input.try_parse(MessageFormat::Human);
        self.tell(&messages);
        module.ok_or(Failure::InvalidInput)
    }

    /// Adds a line that names the module, if it is one of a library's.
    pub fn heading(&mut self, input: &Input) {
        if input.entry.is_some() {
            self.out.extend(format!("\n==> {} <==\n", printable(&input.name)).bytes());
        }
    }

    /// Adds `object` as one line of JSON. A library's module gets the key `module` too.
    pub fn json(&mut self, input: &Input, object: &impl Serialize) -> Result<(), Failure> {
        #[derive(Serialize)]
        struct Named<'a, T> {
            module: &'a str,
            #[serde(flatten)]
            object: T,
        }
        self.write(|out| {
            match input.entry.is_some() {
                true => serde_json::to_writer(&mut *out, &Named { module: &input.name, object })?,
                false => serde_json::to_writer(&mut *out, object)?,
            }
            writeln!(out)
        })
    }
}
