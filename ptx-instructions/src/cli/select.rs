//! The options `--module` and `--arch`. Every command gets its modules through them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::MessageFormat;
use crate::check::{CheckOptions, parse_gpu};
use crate::source::binary::{Entry, ReadError, StoredModule};
use crate::vocabulary::Architecture;

use crate::cli::input::Input;
use crate::cli::names::{self, Wanted};
use crate::cli::output::{Failure, Problem, TOOL, with_help};
use crate::cli::report::{self, Report};
use crate::cli::{file, parallel};

/// Which modules of a library or a program a command reads.
#[derive(clap::Args)]
pub struct Selection {
    /// The module of a library to read: its number, or a part of the name that `list` shows
    #[arg(long, value_name = "MODULE")]
    pub module: Option<String>,

    /// The GPU: of a library's modules, read those that the driver would compile for it
    #[arg(long, value_name = "sm_NN", value_parser = known_architecture)]
    pub arch: Option<Architecture>,
}

pub fn known_architecture(name: &str) -> Result<Architecture, String> {
    parse_gpu(name).map_err(with_help)
}

/// A module to read, or what to tell in its place.
enum Job {
    Module(Box<StoredModule>),
    Error(ReadError),
    Note(String),
}

impl Selection {
    /// Reads the one selected module of `path`, for a command that has no other use for `--arch`.
    pub fn one(&self, path: &Path) -> Result<Input, Failure> {
        self.only(path, self.candidates(path)?).and_then(|input| self.without_idle_option(input))
    }

    /// Does as [`one`](Self::one), among the modules that define the function which `query` names.
    pub fn one_defining(&self, path: &Path, wanted: Wanted, query: &str) -> Result<Input, Failure> {
        self.one_with(path, wanted, Some(query)).and_then(|input| self.without_idle_option(input))
    }

    /// Reads the one selected module that defines what `query` names, if there is a query.
    pub fn one_with(
        &self,
        path: &Path,
        wanted: Wanted,
        query: Option<&str>,
    ) -> Result<Input, Failure> {
        let mut modules = self.candidates(path)?;
        if let Some(query) = query.filter(|_| modules.len() > 1) {
            modules = defining(&file::name_of(path), &modules, wanted, query)?;
        }
        self.only(path, modules)
    }

    /// Reads the one selected module of each of `paths`.
    pub fn one_of_each(&self, paths: &[PathBuf]) -> Result<Vec<Input>, Failure> {
        file::expect_one_pipe(paths)?;
        let inputs = paths.iter().map(|path| self.only(path, self.candidates(path)?));
        let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
        let has_library = inputs.iter().any(|input| input.entry.is_some());
        expect_library("--module", self.module.is_some(), has_library).map(|()| inputs)
    }

    /// Returns all selected modules of each of `paths`, and fails if a part of a library is damaged.
    pub fn all_of_each(&self, paths: &[PathBuf]) -> Result<Vec<Vec<StoredModule>>, Failure> {
        file::expect_one_pipe(paths)?;
        let mut files = Vec::new();
        for path in paths {
            let fail = |error| Problem::of(&file::name_of(path), error).tell();
            let chosen = file::open(path).map_err(fail)?.modules(self.module.as_deref(), self.arch);
            files.push(chosen.errors.into_iter().next().map(fail).map_or(Ok(chosen.modules), Err)?);
        }
        let has_library = files.iter().flatten().any(|module| module.entry().is_some());
        expect_library("--module", self.module.is_some(), has_library)?;
        expect_library("--arch", self.arch.is_some(), has_library).map(|()| files)
    }

    /// Runs `work` on each selected module in parallel, and writes the reports in order.
    pub fn each(
        &self,
        paths: &[PathBuf],
        work: impl Fn(&Input, &mut Report) -> Result<(), Failure> + Sync,
    ) -> Result<(), Failure> {
        self.each_checked(paths, None, &work)
    }

    /// Does as [`each`](Self::each). With `check`, it selects the modules that decide that check.
    pub fn each_checked(
        &self,
        paths: &[PathBuf],
        check: Option<(&CheckOptions, MessageFormat)>,
        work: &(dyn Fn(&Input, &mut Report) -> Result<(), Failure> + Sync),
    ) -> Result<(), Failure> {
        file::expect_one_pipe(paths)?;
        let (query, mut is_all_text) = (self.module.as_deref(), true);
        let jobs = paths.iter().flat_map(|path| {
            let jobs = match file::open(path) {
                Err(error) => vec![Job::Error(error)],
                Ok(file) => {
                    let chosen = match check {
                        Some((options, _)) => file.modules_to_check(query, options),
                        None => file.modules(query, self.arch),
                    };
                    let errors = chosen.errors.into_iter().map(Job::Error);
                    let modules = chosen.modules.into_iter().map(|it| Job::Module(it.into()));
                    // Valid input must give a program that reads JSON no plain line.
                    let note =
                        chosen.note.filter(|_| !matches!(check, Some((_, MessageFormat::Json))));
                    errors.chain(modules).chain(note.map(Job::Note)).collect()
                }
            };
            is_all_text &= matches!(&jobs[..], [Job::Module(only)] if only.entry().is_none());
            jobs.into_iter().map(move |job| (path, job))
        });
        let outcome = report::run(jobs, paths.len(), |(path, job), report| {
            report.file = file::name_of(path);
            match job {
                Job::Module(stored) => {
                    let name = stored.name.clone();
                    work(&Input::read(*stored).map_err(|error| report.unread(name, error))?, report)
                }
                Job::Error(error) => Err(report.unread(report.file.clone(), error)),
                Job::Note(note) => {
                    report.tell(&Problem::invalid(&report.file, &note).text("note"));
                    Ok(())
                }
            }
        });
        let outcome = outcome.finish(if check.is_some() { "checked" } else { "read" });
        expect_library("--module", query.is_some(), !is_all_text).and(outcome)
    }

    /// Returns the modules of `path` that the options select, and fails if there is none.
    fn candidates(&self, path: &Path) -> Result<Vec<StoredModule>, Failure> {
        let problem = |error| Problem::of(&file::name_of(path), error);
        let file = file::open(path).map_err(|error| problem(error).tell())?;
        let mut chosen = file.modules(self.module.as_deref(), self.arch);
        let refusal = chosen.errors.pop_if(|_| chosen.modules.is_empty());
        // Damage may have swallowed the module that the user is after.
        Problem::warn_of(chosen.errors.into_iter().map(problem));
        refusal.map_or(Ok(chosen.modules), |error| Err(problem(error).tell()))
    }

    fn only(&self, path: &Path, modules: Vec<StoredModule>) -> Result<Input, Failure> {
        let name = file::name_of(path);
        let modules = match <[_; 1]>::try_from(modules) {
            Ok([only]) => return Input::read(only).map_err(|it| Problem::of(&name, it).tell()),
            Err(several) => several,
        };
        let or_gpu = if self.arch.is_none() { ", or those for a GPU with `--arch`" } else { "" };
        let message =
            format!("{} modules remain; pick one with `--module`{or_gpu}:", modules.len());
        Err(Problem::usage(&name, &message).listing(modules.iter().map(label)).tell())
    }

    fn without_idle_option(&self, input: Input) -> Result<Input, Failure> {
        expect_library("--module", self.module.is_some(), input.entry.is_some())?;
        expect_library("--arch", self.arch.is_some(), input.entry.is_some()).map(|()| input)
    }
}

/// Refuses an option that would be ignored.
fn expect_library(option: &str, is_given: bool, has_library: bool) -> Result<(), Failure> {
    if has_library || !is_given {
        return Ok(());
    }
    let message = format!("`{option}` chooses among a library's modules, and the input is text");
    Err(Problem::usage(TOOL, &message).tell())
}

fn label(module: &StoredModule) -> String {
    module.entry().map(Entry::label).unwrap_or_default()
}

/// Returns those of a library's `modules` that define the one function which `query` fits best.
fn defining(
    library: &str,
    modules: &[StoredModule],
    wanted: Wanted,
    query: &str,
) -> Result<Vec<StoredModule>, Failure> {
    let search = |(index, stored): (usize, &StoredModule)| {
        let input = Input::read(stored.clone()).map_err(|error| Problem::of(library, error))?;
        let (module, _) = input.try_parse(MessageFormat::Short);
        let module = module.ok_or_else(|| Problem::invalid(&input.name, "it does not parse"))?;
        let fit = |name: &str| Some((names::fit(name, query)?, (name.to_owned(), index)));
        Ok(Vec::from_iter(wanted.names(&module).filter_map(fit)))
    };
    let (mut fitting, mut unsearched) = (Vec::new(), Vec::new());
    parallel::in_order(modules.iter().enumerate(), modules.len(), search, |found| {
        found.map_or_else(|problem| unsearched.push(problem), |found| fitting.extend(found));
        ControlFlow::Continue(())
    })?;
    let count = modules.len() - unsearched.len();
    Problem::warn_of(unsearched.into_iter());

    let mut homes = BTreeMap::<_, Vec<_>>::new();
    for (name, index) in names::best(fitting) {
        homes.entry(name).or_default().push(modules[index].clone());
    }
    if homes.len() > 1 {
        let lines = homes.iter().map(|(name, modules)| {
            let labels = Vec::from_iter(modules.iter().map(label)).join(", ");
            format!("{}  in {labels}", names::with_symbol(name))
        });
        let message = format!("`{query}` fits {} {wanted}s:", homes.len());
        return Err(Problem::usage(library, &message).listing(lines).tell());
    }
    homes.into_values().next().ok_or_else(|| {
        let hint = if wanted == Wanted::Kernel { "list --kernels" } else { "info" };
        let message = format!(
            "there is no {wanted} `{query}` in {count} modules; `ptx-tool {hint}` shows those that there are"
        );
        Problem::invalid(library, &message).tell()
    })
}
