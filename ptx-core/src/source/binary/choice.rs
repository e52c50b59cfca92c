//! Choosing the modules of a file: by name, for a GPU, or for a check.

use foldhash::HashSet;

use super::contents::{Entry, EntryKind, FatBinary, holdings};
use super::error::ReadError;
use super::file::{Library, PtxFile, StoredModule};
use crate::check::options::CheckOptions;
use crate::vocabulary::target::Architecture;

/// The modules that were chosen from a file, and the errors met on the way.
#[derive(Default)]
#[non_exhaustive]
pub struct Chosen {
    /// The modules, in the order of the file. A damaged one fails when it is read.
    pub modules: Vec<StoredModule>,
    /// Why modules are or may be missing. A check fails if there is any.
    pub errors: Vec<ReadError>,
    /// For a check, how much of the file is machine code, which is not examined.
    pub note: Option<String>,
}

impl PtxFile {
    /// Returns the modules that `query` [names](Library::named), and that the driver would compile
    /// for `gpu`. Text is always chosen, and so is a module that `query` singles out.
    pub fn modules(self, query: Option<&str>, gpu: Option<Architecture>) -> Chosen {
        let library = match self {
            Self::Text(text) => return Chosen { modules: vec![text], ..Chosen::default() },
            Self::Library(library) => library,
        };
        // If a module is named, damage elsewhere in the file is not reported.
        let mut chosen = if query.is_some() { Chosen::default() } else { library.with_damage() };
        match library.entries(query, gpu) {
            Ok(entries) => chosen.modules.extend(entries.iter().map(|it| library.module(it))),
            Err(error) => chosen.errors.push(error),
        }
        chosen
    }

    /// Returns the modules that a check of the file must pass, or those that `query` names.
    ///
    /// If `options` name a GPU, that is the PTX which it [loads](super::Contents::loads). Check each
    /// with the options [for its entry](CheckOptions::for_entry).
    pub fn modules_to_check(self, query: Option<&str>, options: &CheckOptions) -> Chosen {
        let library = match &self {
            Self::Library(it) if query.is_none() && !it.contents.fat_binaries.is_empty() => it,
            _ => return self.modules(query, options.arch),
        };
        if let Some(gpu) = options.arch {
            return library.loaded(gpu, options);
        }
        let has_ptx = |fat: &&FatBinary| fat.entries.iter().any(|it| it.kind == EntryKind::Ptx);
        let bare = library.contents.fat_binaries.iter().filter(|fat| !has_ptx(fat)).count();
        Chosen { note: library.note("there is no PTX in", bare), ..self.modules(None, None) }
    }
}

impl Library {
    /// Returns the module whose number is `query`, or those with that part in their label or name.
    pub fn named(&self, query: &str) -> Result<Vec<&Entry>, ReadError> {
        let fitting = |fits: &dyn Fn(&Entry) -> bool| {
            let found = Vec::from_iter(self.contents.modules().filter(|entry| fits(entry)));
            Some(found).filter(|found| !found.is_empty())
        };
        let words = format!(".{query}.");
        let has_part =
            |it: &Entry| it.name.iter().chain([&it.label()]).any(|name| name.contains(query));
        let found = match query.parse::<usize>() {
            Ok(number) => fitting(&|entry| entry.number == number),
            // Whole words come first, so that `sm_90` does not mean `sm_90a` too.
            Err(_) => fitting(&|entry| format!(".{}.", entry.label()).contains(&words))
                .or_else(|| fitting(&has_part)),
        };
        let labels = || self.contents.modules().map(Entry::label).collect();
        found.ok_or_else(|| ReadError::NoSuchModule(query.to_owned(), labels()))
    }

    /// Returns the PTX entries that `query` and `gpu` leave, or an error if there is none.
    fn entries(
        &self,
        query: Option<&str>,
        gpu: Option<Architecture>,
    ) -> Result<Vec<&Entry>, ReadError> {
        let lacks = |what: &str| {
            let (format, holdings) = (self.contents.format, self.contents.holdings());
            ReadError::NoPtx(format!("this {format} has no {what}; it holds {holdings}"))
        };
        let mut entries = match query {
            _ if self.contents.modules().next().is_none() => return Err(lacks("PTX")),
            Some(query) => self.named(query)?,
            None => self.contents.modules().collect(),
        };
        if let Some(gpu) = gpu.filter(|_| query.is_none() || entries.len() > 1) {
            let compiled = self.contents.fat_binaries.iter().flat_map(|fat| fat.modules_for(gpu));
            let compiled = HashSet::from_iter(compiled.map(|entry| entry.number));
            entries.retain(|entry| compiled.contains(&entry.number));
            if entries.is_empty() {
                let such = if query.is_some() { "such " } else { "" };
                return Err(lacks(&format!("{such}PTX that {gpu} would load")));
            }
        }
        Ok(entries)
    }

    /// Returns the PTX that `gpu` loads, and an error for each fat binary that fails it.
    fn loaded(&self, gpu: Architecture, options: &CheckOptions) -> Chosen {
        let (mut chosen, mut cubins) = (self.with_damage(), 0);
        for load in self.contents.loads(gpu, options.cuda).iter().filter(|load| !load.is_spare) {
            let (fat, place) = (load.fat_binary, load.fat_binary.offset);
            match load.entry.map(|entry| entry.kind) {
                Some(EntryKind::Cubin) => cubins += 1,
                Some(EntryKind::Ptx) => {
                    chosen.modules.extend(fat.modules_for(gpu).map(|entry| self.module(entry)));
                }
                Some(kind) => chosen.errors.push(ReadError::NoPtx(format!(
                    "{gpu} compiles {kind} from the fat binary at {place:#x}, and only PTX can be checked"
                ))),
                None => {
                    let why = match options.cuda.zip(fat.entry(gpu, None)) {
                        Some((cuda, _)) => format!("no cubin for {gpu} that the driver of CUDA {cuda} loads"),
                        None => format!("no cubin and no PTX that {gpu} would load"),
                    };
                    let holdings = holdings(&mut fat.entries.iter());
                    let message = format!("the fat binary at {place:#x} has {why}; it holds {holdings}");
                    chosen.errors.push(ReadError::Unloadable(message));
                }
            }
        }
        Chosen { note: self.note(&format!("{gpu} gets machine code from"), cubins), ..chosen }
    }

    fn note(&self, what: &str, count: usize) -> Option<String> {
        let all = self.contents.fat_binaries.len();
        (count > 0).then(|| format!("{what} {count} of {all} fat binaries; only PTX is checked"))
    }

    /// Returns a choice with no module yet, and an error for each damaged part that is not PTX.
    fn with_damage(&self) -> Chosen {
        let others = self.contents.entries().filter(|entry| entry.kind != EntryKind::Ptx);
        let others = others.filter_map(Entry::damage);
        let damage = self.contents.damage.iter().cloned().chain(others);
        Chosen { errors: damage.map(ReadError::Damaged).collect(), ..Chosen::default() }
    }
}
