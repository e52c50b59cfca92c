//! `ptx-tool list`

use std::io::{self, Write};
use std::path::PathBuf;

use crate::source::binary::{Entry, EntryKind, FatBinary, demangle};
use crate::{Architecture, Version};
use serde::Serialize;

use crate::cli::file::{self, Opened};
use crate::cli::input::Input;
use crate::cli::library::Library;
use crate::cli::names::{Wanted, with_symbol};
use crate::cli::output::{Failure, counted, printable};
use crate::cli::report::{self, Report};
use crate::cli::select::Selection;

/// List the PTX and machine code in libraries and programs, and what a GPU would run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool list libcurand.so
  ptx-tool list --arch sm_120 libcurand.so
  ptx-tool list --kernels --module 3 libcurand.so")]
#[command(mut_arg("arch", |arch| arch.help(
    "Say whether this GPU gets machine code, compiles PTX, or has nothing"
)))]
pub struct List {
    /// Write JSON, one object a line
    #[arg(long)]
    json: bool,

    /// List the kernels of each PTX module instead
    #[arg(long)]
    kernels: bool,

    #[command(flatten)]
    select: Selection,

    /// The libraries, programs, object files or fat binaries, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl List {
    pub fn run(self) -> Result<(), Failure> {
        if self.kernels {
            return self.select.each(&self.files, |input, report| self.list_kernels(input, report));
        }
        report::in_order(&file::open_all(&self.files)?, |file, report| match file {
            Ok(Opened::Library(library)) => self.list_entries(library, report),
            Ok(Opened::Text(text)) => Err(report.fail(text.is_no_library())),
            Err(problem) => Err(report.fail(problem.clone())),
        })
    }

    fn list_kernels(&self, input: &Input, report: &mut Report) -> Result<(), Failure> {
        let module = report.parse(input)?;
        let mut names = Wanted::Kernel.names(&module);
        if self.json {
            let describe = |name| serde_json::json!({ "name": name, "demangled": demangle(name) });
            let kernels: Vec<_> = names.map(describe).collect();
            return report.json(input, &serde_json::json!({ "kernels": kernels }));
        }
        report.heading(input);
        report.write(|out| names.try_for_each(|name| writeln!(out, "{}", with_symbol(name))))
    }

    fn list_entries(&self, library: &Library, report: &mut Report) -> Result<(), Failure> {
        let named = self.select.named(library).map_err(|problem| report.fail(problem))?;
        let is_named = |entry: &Entry| {
            entry.kind == EntryKind::Ptx
                && named.binary_search_by_key(&entry.number, |it| it.number).is_ok()
        };
        let is_shown =
            |fat: &&FatBinary| self.select.module.is_none() || fat.entries.iter().any(is_named);
        let gpu = self.select.arch;
        let shown = library.contents.fat_binaries.iter().filter(is_shown);
        let fat_binaries: Vec<_> = shown.map(|fat| FatBinaryRow::new(fat, gpu)).collect();
        let listing = Listing {
            file: &library.name,
            format: library.contents.format.to_string(),
            total: gpu.map(|gpu| Total::new(gpu, &fat_binaries)),
            fat_binaries,
        };
        report.write(|out| match self.json {
            true => serde_json::to_writer(&mut *out, &listing)
                .map_err(Into::into)
                .and_then(|()| writeln!(out)),
            false => listing.write(library, out),
        })?;
        let damage = library.contents.damage.iter();
        damage.map(|damage| report.fail(library.problem(damage))).max().map_or(Ok(()), Err)
    }
}

#[derive(Serialize)]
struct Listing<'a> {
    file: &'a str,
    format: String,
    fat_binaries: Vec<FatBinaryRow<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<Total>,
}

#[derive(Serialize)]
struct FatBinaryRow<'a> {
    offset: u64,
    member: Option<&'a str>,
    section: Option<&'a str>,
    entries: Vec<EntryRow<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    /// The label of the entry that the GPU gets.
    #[serde(skip_serializing_if = "Option::is_none")]
    loads: Option<String>,
}

#[derive(Serialize)]
struct EntryRow<'a> {
    kind: String,
    number: usize,
    label: String,
    name: Option<&'a str>,
    architecture: Architecture,
    version: Version,
    size: u64,
    stored_size: Option<u64>,
    compression: String,
    offset: u64,
    error: Option<String>,
}

/// What a GPU gets from one fat binary.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    MachineCode,
    Ptx,
    Nothing,
}

/// The number of fat binaries with each verdict.
#[derive(Serialize)]
struct Total {
    architecture: Architecture,
    machine_code: usize,
    ptx: usize,
    nothing: usize,
}

impl<'a> FatBinaryRow<'a> {
    fn new(fat_binary: &'a FatBinary, gpu: Option<Architecture>) -> Self {
        let loaded = gpu.and_then(|gpu| fat_binary.entry_for(gpu));
        let verdict = match loaded.map(|entry| entry.kind) {
            Some(EntryKind::Ptx) => Verdict::Ptx,
            Some(_) => Verdict::MachineCode,
            None => Verdict::Nothing,
        };
        Self {
            offset: fat_binary.offset,
            member: fat_binary.member.as_deref(),
            section: fat_binary.section.as_deref(),
            entries: fat_binary.entries.iter().map(EntryRow::new).collect(),
            verdict: gpu.map(|_| verdict),
            loads: loaded.map(Entry::label),
        }
    }

    fn write(&self, gpu: Option<Architecture>, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "fat binary at {:#x}", self.offset)?;
        for place in [self.section, self.member].into_iter().flatten() {
            write!(out, " in {}", printable(place))?;
        }
        if let Some((gpu, verdict)) = gpu.zip(self.verdict) {
            let label = self.loads.as_deref().unwrap_or_default();
            match verdict {
                Verdict::MachineCode => write!(out, ": {gpu} gets machine code ({label})")?,
                Verdict::Ptx => write!(out, ": {gpu} compiles PTX ({label})")?,
                Verdict::Nothing => write!(out, ": {gpu} has nothing")?,
            }
        }
        writeln!(out)?;
        self.entries.iter().try_for_each(|entry| entry.write(out))
    }
}

impl<'a> EntryRow<'a> {
    fn new(entry: &'a Entry) -> Self {
        Self {
            kind: entry.kind.to_string().to_lowercase().replace(' ', "_"),
            number: entry.number,
            label: entry.label(),
            name: entry.name.as_deref(),
            architecture: entry.architecture,
            version: entry.version,
            size: entry.size,
            stored_size: entry.stored_size(),
            compression: entry.compression().to_string(),
            offset: entry.offset,
            error: entry.fault.as_ref().map(ToString::to_string),
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { kind, label, size, compression, .. } = self;
        let (architecture, version) = (self.architecture.to_string(), self.version.to_string());
        let stored = self.stored_size.map_or("shared".to_owned(), |size| size.to_string());
        let damaged = if self.error.is_some() { " (damaged)" } else { "" };
        write_row([kind, &architecture, &version, &size.to_string(), &stored, compression], out)?;
        writeln!(out, "{label}{damaged}")
    }
}

/// Writes all columns but the last.
fn write_row(cells: [&str; 6], out: &mut dyn Write) -> io::Result<()> {
    let [kind, architecture, version, size, stored, compression] = cells;
    write!(
        out,
        "  {kind:<7} {architecture:<8} {version:<7} {size:>10} {stored:>10} {compression:<6} "
    )
}

impl Total {
    fn new(architecture: Architecture, rows: &[FatBinaryRow<'_>]) -> Self {
        let count = |verdict| rows.iter().filter(|row| row.verdict == Some(verdict)).count();
        Self {
            architecture,
            machine_code: count(Verdict::MachineCode),
            ptx: count(Verdict::Ptx),
            nothing: count(Verdict::Nothing),
        }
    }
}

impl Listing<'_> {
    /// The summary comes last, where it stays on the screen after a long table.
    fn write(&self, library: &Library, out: &mut dyn Write) -> io::Result<()> {
        if !self.fat_binaries.is_empty() {
            write_row(["kind", "arch", "version", "bytes", "stored", "method"], out)?;
            writeln!(out, "name")?;
        }
        let gpu = self.total.as_ref().map(|total| total.architecture);
        self.fat_binaries.iter().try_for_each(|fat_binary| fat_binary.write(gpu, out))?;
        let file = printable(self.file);
        let no_ptx =
            if library.contents.modules().next().is_none() { " has no PTX; it" } else { "" };
        writeln!(out, "{file}: this {}{no_ptx} holds {}", self.format, library.holdings())?;
        if let Some(Total { architecture, machine_code, ptx, nothing }) = self.total {
            let all = counted(self.fat_binaries.len(), "fat binary", "fat binaries");
            write!(
                out,
                "{file}: of {all}, {architecture} gets machine code from {machine_code}, "
            )?;
            writeln!(out, "compiles PTX for {ptx}, and has nothing for {nothing}")?;
        }
        Ok(())
    }
}
