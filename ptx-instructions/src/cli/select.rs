//! The options `--module` and `--arch`, and the modules that a command gets through them.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::Architecture;
use crate::source::binary::Entry;

use crate::cli::file::{self, Opened, Text};
use crate::cli::input::Input;
use crate::cli::library::Library;
use crate::cli::names::{self, Wanted};
use crate::cli::output::{Failure, Problem, counted};
use crate::cli::parallel;
use crate::cli::report::{self, Report};

/// Which modules of a library or a program a command reads. A text file is always read.
#[derive(clap::Args)]
pub struct Selection {
    /// The module of a library to read: its number, or a part of the name that `list` shows
    #[arg(long, value_name = "MODULE")]
    pub module: Option<String>,

    /// The GPU: of a library's modules, read those that the driver would compile for it
    #[arg(long, value_name = "sm_NN", value_parser = known_architecture)]
    pub arch: Option<Architecture>,
}

pub fn known_architecture(name: &str) -> Result<Architecture, &'static str> {
    let architecture = Architecture::from_name(name);
    let known = architecture.filter(|architecture| architecture.first_version().is_some());
    known.ok_or("expected an architecture that PTX has, such as `sm_90`")
}

/// A module to read, or a problem to tell in its place.
enum Job<'a> {
    Text(&'a Text),
    Entry(&'a Library, &'a Entry),
    Problem(Problem),
}

impl Selection {
    /// Reads the one selected module of `path`.
    pub fn one(&self, path: &Path) -> Result<Input, Failure> {
        self.only(path, |_, entries| Ok(entries))
    }

    /// Reads the one selected module of `path` that defines the function which `query` names.
    pub fn one_defining(&self, path: &Path, wanted: Wanted, query: &str) -> Result<Input, Failure> {
        self.only(path, |library, entries| match entries.len() {
            1 => Ok(entries),
            _ => defining(library, &entries, wanted, query),
        })
    }

    /// Runs `work` on each selected module in parallel, and writes the reports in order.
    pub fn each(
        &self,
        paths: &[PathBuf],
        work: impl Fn(&Input, &mut Report) -> Result<(), Failure> + Sync,
    ) -> Result<(), Failure> {
        self.each_of(&file::open_all(paths)?, work)
    }

    /// Does as [`each`](Self::each), for files that are already open.
    pub fn each_of(
        &self,
        files: &[Result<Opened, Problem>],
        work: impl Fn(&Input, &mut Report) -> Result<(), Failure> + Sync,
    ) -> Result<(), Failure> {
        let jobs: Vec<_> = files.iter().flat_map(|file| self.jobs(file)).collect();
        report::in_order(&jobs, |job, report| {
            let input = match job {
                Job::Text(text) => text.read(),
                Job::Entry(library, entry) => library.read(entry),
                Job::Problem(problem) => Err(problem.clone()),
            };
            work(&input.map_err(|problem| report.fail(problem))?, report)
        })
    }

    fn jobs<'a>(&self, file: &'a Result<Opened, Problem>) -> Vec<Job<'a>> {
        let library = match file {
            Ok(Opened::Library(library)) => library,
            Ok(Opened::Text(text)) => return vec![Job::Text(text)],
            Err(problem) => return vec![Job::Problem(problem.clone())],
        };
        // Whoever names a module hears only of that module's damage.
        let is_named = self.module.is_some();
        let damage = library.contents.damage.iter().filter(|_| !is_named);
        let mut jobs: Vec<_> = damage.map(|damage| Job::Problem(library.problem(damage))).collect();
        match self.entries(library) {
            Ok(entries) => {
                let untold = entries.into_iter().filter(|entry| is_named || entry.fault.is_none());
                jobs.extend(untold.map(|entry| Job::Entry(library, entry)));
            }
            Err(problem) => jobs.push(Job::Problem(problem)),
        }
        jobs
    }

    /// Reads the module of `path` that remains after the options, and then `narrow`, have chosen.
    fn only(
        &self,
        path: &Path,
        narrow: impl for<'a> FnOnce(&Library, Vec<&'a Entry>) -> Result<Vec<&'a Entry>, Problem>,
    ) -> Result<Input, Failure> {
        let library = match file::open(path).map_err(Problem::tell)? {
            Opened::Text(text) => return text.read().map_err(Problem::tell),
            Opened::Library(library) => library,
        };
        // Damage outside the known entries may have swallowed the module that the user is after.
        let unplaced = library.contents.damage.iter().filter(|damage| damage.entry.is_none());
        unplaced.for_each(|damage| library.problem(damage).warn());
        let entries = self.entries(&library).and_then(|entries| narrow(&library, entries));
        let input = entries.and_then(|entries| match entries[..] {
            [entry] => library.read(entry),
            _ => {
                let count = entries.len();
                let message = format!("{count} modules remain; {}", self.how_to_choose());
                Err(Problem::usage(&library.name, &message)
                    .listing(entries.iter().map(|entry| entry.label())))
            }
        });
        input.map_err(Problem::tell)
    }

    fn how_to_choose(&self) -> &'static str {
        match self.arch {
            Some(_) => "pick one with `--module`:",
            None => "pick one with `--module`, or those for a GPU with `--arch`:",
        }
    }

    /// Returns the selected modules of `library`: at least one.
    fn entries<'a>(&self, library: &'a Library) -> Result<Vec<&'a Entry>, Problem> {
        let lacks = |what: &str| {
            let (format, holdings) = (library.contents.format, library.holdings());
            Problem::invalid(
                &library.name,
                &format!("this {format} has {what}; it holds {holdings}"),
            )
        };
        if library.contents.modules().next().is_none() {
            return Err(lacks("no PTX"));
        }
        let named = self.named(library)?;
        // A module that was singled out is read even for a GPU that would load another.
        let is_singled_out = self.module.is_some() && named.len() == 1;
        let Some(gpu) = self.arch.filter(|_| !is_singled_out) else {
            return Ok(named);
        };
        let loaded = library.contents.fat_binaries.iter().flat_map(|fat| fat.modules_for(gpu));
        let is_named =
            |entry: &&Entry| named.binary_search_by_key(&entry.number, |it| it.number).is_ok();
        match Vec::from_iter(loaded.filter(is_named)) {
            none if none.is_empty() => {
                let such = if self.module.is_some() { "such " } else { "" };
                Err(lacks(&format!("no {such}PTX that {gpu} would load")))
            }
            entries => Ok(entries),
        }
    }

    /// Returns the modules that `--module` names, or all without it.
    pub fn named<'a>(&self, library: &'a Library) -> Result<Vec<&'a Entry>, Problem> {
        let modules = || library.contents.modules();
        let Some(query) = &self.module else {
            return Ok(modules().collect());
        };
        let fitting = |fits: &dyn Fn(&Entry) -> bool| {
            Some(Vec::from_iter(modules().filter(|entry| fits(entry))))
                .filter(|found| !found.is_empty())
        };
        let found = match query.parse::<usize>() {
            Ok(number) => fitting(&|entry| entry.number == number),
            // Whole words come first, so that `sm_90` does not mean `sm_90a` too.
            Err(_) => {
                fitting(&|entry| format!(".{}.", entry.label()).contains(&format!(".{query}.")))
                    .or_else(|| {
                        let has_query = |name: &String| name.contains(query);
                        fitting(&|entry| {
                            has_query(&entry.label()) || entry.name.iter().any(has_query)
                        })
                    })
            }
        };
        found.ok_or_else(|| {
            let count = counted(modules().count(), "module", "modules");
            let message = format!("there is no module `{query}`; the file has {count}:");
            Problem::usage(&library.name, &message).listing(modules().map(Entry::label))
        })
    }
}

/// Returns those of `entries` that define the one function which `query` fits best.
fn defining<'a>(
    library: &Library,
    entries: &[&'a Entry],
    wanted: Wanted,
    query: &str,
) -> Result<Vec<&'a Entry>, Problem> {
    let search = |&entry: &&'a Entry| {
        let input = library.read(entry)?;
        let module = crate::parse_ptx(&input.bytes).map_err(|error| {
            Problem::invalid(&input.name, &format!("not searched: {}", error.message()))
        })?;
        let fitting = wanted
            .names(&module)
            .filter_map(|name| Some((names::fit(name, query)?, (name.to_owned(), entry))));
        Ok(Vec::from_iter(fitting))
    };
    let mut fitting = Vec::new();
    parallel::in_order(entries, search, |found: Result<_, Problem>| {
        found.map_or_else(Problem::warn, |found| fitting.extend(found));
        ControlFlow::Continue(())
    });

    let best = names::best(fitting);
    let Some((first, _)) = best.first() else {
        let count = entries.len();
        let hint = if wanted == Wanted::Kernel { "list --kernels" } else { "info" };
        let message = format!(
            "there is no {wanted} `{query}` in {count} modules; `ptx-tool {hint}` shows those that there are"
        );
        return Err(Problem::invalid(&library.name, &message));
    };
    if best.iter().all(|(name, _)| name == first) {
        return Ok(best.iter().map(|&(_, entry)| entry).collect());
    }
    let mut homes = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (name, entry) in &best {
        homes.entry(name).or_default().push(entry.label());
    }
    let message = format!("`{query}` fits {} {wanted}s:", homes.len());
    let lines = homes
        .iter()
        .map(|(name, labels)| format!("{}  in {}", names::with_symbol(name), labels.join(", ")));
    Err(Problem::usage(&library.name, &message).listing(lines))
}
