//! `ptx-tool info`

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::PathBuf;
use std::slice;

use crate::analysis::{
    CodeInfo, DeclaredMemory, InfoError, LaunchBounds, ModuleInfo, ParameterInfo,
};
use crate::tree::Dim3;
use crate::vocabulary::{Architecture, CudaVersion};
use crate::{AnyInstruction, FunctionInfo, Version, parallel};
use serde::Serialize;

use crate::cli::input::{Input, Kept, Module};
use crate::cli::names::readable;
use crate::cli::output::{Failure, Problem, counted, target_ranges};
use crate::cli::report::Report;
use crate::cli::select::Selection;

/// Describe a module's kernels, their parameters and what they need
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool info kernel.ptx
  ptx-tool info --json --arch sm_90 kernel.ptx")]
#[command(mut_arg("arch", |arch| arch.help(
    "The GPU to lay parameters out for, and to pick a library's modules for [default: each module's target]"
)))]
pub struct Info {
    /// Write JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    select: Selection,

    /// The file to read, or `-` for standard input
    file: PathBuf,
}

impl Info {
    pub fn run(self) -> Result<(), Failure> {
        self.select.each(slice::from_ref(&self.file), |input, report| self.describe(input, report))
    }

    fn describe(&self, input: &Input, report: &mut Report) -> Result<(), Failure> {
        let module = report.parse(input)?;
        let info = || self.select.arch.map_or_else(|| module.info(), |gpu| module.info_for(gpu));
        let (info, needs) = parallel::join(module.size(), info, || CodeNeeds::new(&module));
        // A library has further modules to make room for.
        if input.entry.is_none() {
            let _ = Kept::new(module);
        }
        let info = info.map_err(|error| {
            let mut place = input.name.clone();
            if let InfoError::TooLarge { span, .. } = error {
                let (line, column) = span.line_and_column(&input.bytes);
                place += &format!(":{line}:{column}");
            }
            report.fail(Problem::invalid(&place, &error.to_string()))
        })?;
        let info = Described { info, needs };
        if self.json {
            return report.json(input, &info);
        }
        report.heading(input);
        report.write(|out| write_module(&info, out))
    }
}

#[derive(Serialize)]
struct Described {
    #[serde(flatten)]
    info: ModuleInfo,
    needs: CodeNeeds,
}

/// The oldest header that the code could have, whatever the module's own says.
#[derive(Serialize)]
struct CodeNeeds {
    version: Version,
    cuda: Option<CudaVersion>,
    targets: Vec<Architecture>,
}

impl CodeNeeds {
    fn new(module: &Module) -> Self {
        let needs = module.requirements();
        let (mut version, mut targets) = (needs.version(), Vec::from_iter(needs.targets()));
        // An unknown instruction may need all that the header promises.
        if module.instructions().any(|it| matches!(it.instruction, AnyInstruction::Unknown(_))) {
            version = version.max(module.header.version);
            if let Some(own) = module.header.architecture() {
                targets.retain(|target| target.supports(own) && *target != own);
                targets.insert(0, own);
            }
        }
        Self { version, cuda: CudaVersion::first_for(version), targets }
    }
}

fn since_cuda(cuda: Option<CudaVersion>) -> String {
    cuda.map_or("a CUDA that is newer than this tool".to_owned(), |cuda| {
        format!("CUDA {cuda} or later")
    })
}

fn write_module(Described { info, needs }: &Described, out: &mut dyn Write) -> io::Result<()> {
    let ModuleInfo { version, address_size, architecture, .. } = info;
    let target = joined(&info.target);
    write!(out, "PTX {version}, target {target}, {address_size}-bit addresses, ")?;
    writeln!(out, "laid out for {architecture}")?;
    writeln!(out, "loads with: {}; {}", since_cuda(info.cuda), target_ranges(&info.gpus))?;
    let (cuda, targets) = (since_cuda(needs.cuda), target_ranges(&needs.targets));
    writeln!(out, "its code needs: PTX {} ({cuda}); {targets}", needs.version)?;
    write_list("memory", memory(&info.memory), out)?;
    write_list("external", info.external_symbols.iter().map(|name| readable(name.as_str())), out)?;
    for kernel in &info.kernels {
        writeln!(out, "\nkernel {}", readable(kernel.name.as_str()))?;
        if !kernel.parameters.is_empty() {
            writeln!(out, "  parameters: {} bytes", kernel.parameter_bytes)?;
            writeln!(out, "    offset   size  align")?;
        }
        kernel.parameters.iter().try_for_each(|parameter| write_parameter(parameter, out))?;
        write_needs(kernel, out)?;
    }
    for function in &info.functions {
        writeln!(out, "\nfunction {}", readable(function.name.as_str()))?;
        write_needs(function, out)?;
    }
    Ok(())
}

fn write_parameter(parameter: &ParameterInfo, out: &mut dyn Write) -> io::Result<()> {
    let ParameterInfo { type_, size, alignment, .. } = parameter;
    let offset = parameter.offset.map_or("-".to_owned(), |offset| offset.to_string());
    let vector = parameter.vector.map_or(String::new(), |vector| format!("{vector} "));
    let name = parameter.name.as_ref().map_or("_", |name| name.as_str());
    let length = parameter.length.map_or(String::new(), |length| format!("[{length}]"));
    writeln!(out, "{offset:>10} {size:>6} {alignment:>6}  {vector}{type_} {name}{length}")
}

fn write_needs(function: &FunctionInfo, out: &mut dyn Write) -> io::Result<()> {
    write_list("  launch", launch(&function.launch), out)?;
    let padding = function.padded_shared - function.memory.shared;
    let padding = (padding > 0).then(|| format!("{padding} bytes of padding in shared"));
    write_list("  memory", memory(&function.memory).chain(padding), out)?;
    let named = function.callees.iter().map(|callee| readable(callee.as_str()));
    let indirect = function.calls_indirectly.then_some("through a pointer".into());
    write_list("  calls", named.chain(indirect), out)?;
    match &function.code {
        Some(code) => write_code(code, out),
        None => {
            writeln!(out, "  code: past the limits of the analyses, as `ptx-tool cfg` explains")
        }
    }
}

fn write_code(code: &CodeInfo, out: &mut dyn Write) -> io::Result<()> {
    let instructions = counted(code.instructions, "instruction", "instructions");
    write!(out, "  code: {instructions} in {}", counted(code.blocks, "block", "blocks"))?;
    match code.loop_depth {
        0 => writeln!(out, ", no loops")?,
        1 => writeln!(out, ", {}", counted(code.loops, "loop", "loops"))?,
        depth => writeln!(out, ", {} loops nested {depth} deep", code.loops)?,
    }
    let mut mix = Vec::from_iter(&code.mix);
    mix.sort_by_key(|&(_, count)| Reverse(count));
    write_list("  mix", mix.iter().map(|(mnemonic, count)| format!("{count} {mnemonic}")), out)?;
    write!(out, "  virtual registers: at most {} live at once", code.peak_virtual_registers)?;
    if code.assumed_instructions > 0 {
        let assumed = counted(code.assumed_instructions, "instruction", "instructions");
        write!(out, ", assuming the worst of {assumed}")?;
    }
    writeln!(out)
}

fn memory(memory: &DeclaredMemory) -> impl Iterator<Item = String> {
    let spaces = [
        (memory.shared, "shared"),
        (memory.local, "local"),
        (memory.constant, "constant"),
        (memory.global, "global"),
    ];
    let sizes = spaces.into_iter().filter(|&(bytes, _)| bytes > 0);
    let dynamic = memory.dynamic_shared.then(|| "dynamic shared".to_owned());
    sizes.map(|(bytes, space)| format!("{bytes} bytes {space}")).chain(dynamic)
}

fn launch(bounds: &LaunchBounds) -> impl Iterator<Item = String> {
    let shape = |Dim3 { x, y, z }| format!("{x}x{y}x{z}");
    let facts = [
        bounds.max_threads.map(|most| format!("at most {} threads", shape(most))),
        bounds.required_threads.map(|threads| format!("exactly {} threads", shape(threads))),
        bounds.min_blocks.map(|count| format!("at least {count} blocks a multiprocessor")),
        bounds.max_registers.map(|count| format!("at most {count} registers")),
        bounds.cluster_shape.map(|blocks| format!("clusters of {} blocks", shape(blocks))),
        bounds.max_cluster_blocks.map(|count| format!("at most {count} blocks a cluster")),
        bounds.explicit_cluster.then(|| "explicit cluster".to_owned()),
        bounds.blocks_are_clusters.then(|| "blocks are clusters".to_owned()),
    ];
    facts.into_iter().flatten()
}

fn joined(entries: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(entries.into_iter().map(|entry| entry.to_string())).join(", ")
}

/// Writes `title: first, second`, or nothing if there is no entry.
fn write_list(
    title: &str,
    entries: impl IntoIterator<Item = impl ToString>,
    out: &mut dyn Write,
) -> io::Result<()> {
    match joined(entries) {
        list if list.is_empty() => Ok(()),
        list => writeln!(out, "{title}: {list}"),
    }
}
