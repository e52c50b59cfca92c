//! `ptx-tool info`

use std::io::{self, Write};
use std::path::PathBuf;

use ptx_instructions::{
    Architecture, DeclaredMemory, Dim3, FunctionInfo, InfoError, LaunchBounds, ModuleInfo,
    ParameterInfo,
};

use crate::input::Input;
use crate::output::{Failure, located_error_line, tell, write_result};

/// Describe a module's kernels, their parameters and what they need
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool info kernel.ptx
  ptx-tool info --json --arch sm_90 kernel.ptx")]
pub struct Info {
    /// Write JSON
    #[arg(long)]
    json: bool,

    /// The GPU to lay parameters out for [default: the module's target]
    #[arg(long, value_name = "sm_NN", value_parser = known_architecture)]
    arch: Option<Architecture>,

    /// The file to read, or `-` for standard input
    file: PathBuf,
}

fn known_architecture(name: &str) -> Result<Architecture, &'static str> {
    let architecture = Architecture::from_name(name);
    let known = architecture.filter(|architecture| architecture.first_version().is_some());
    known.ok_or("expected an architecture that PTX has, such as `sm_90`")
}

impl Info {
    pub fn run(self) -> Result<(), Failure> {
        let input = Input::read(&self.file)?;
        let module = input.parse()?;
        let info = self.arch.map_or_else(|| module.info(), |gpu| module.info_for(gpu));
        let info = info.map_err(|error| {
            let mut place = input.name.clone();
            if let InfoError::TooLarge { span, .. } = error {
                let (line, column) = span.line_and_column(&input.bytes);
                place += &format!(":{line}:{column}");
            }
            tell(&located_error_line(&place, &error.to_string()));
            Failure::InvalidInput
        })?;
        write_result(|out| {
            if !self.json {
                return write_module(&info, out);
            }
            serde_json::to_writer(&mut *out, &info)?;
            writeln!(out)
        })
    }
}

fn write_module(info: &ModuleInfo, out: &mut dyn Write) -> io::Result<()> {
    let ModuleInfo { version, address_size, architecture, .. } = info;
    let target = joined(&info.target);
    write!(out, "PTX {version}, target {target}, {address_size}-bit addresses, ")?;
    writeln!(out, "laid out for {architecture}")?;
    write_list("memory", memory(&info.memory), out)?;
    write_list("external", &info.external_symbols, out)?;
    for kernel in &info.kernels {
        writeln!(out, "\nkernel {}", kernel.name)?;
        if !kernel.parameters.is_empty() {
            writeln!(out, "  parameters: {} bytes", kernel.parameter_bytes)?;
            writeln!(out, "    offset   size  align")?;
        }
        kernel.parameters.iter().try_for_each(|parameter| write_parameter(parameter, out))?;
        write_needs(kernel, out)?;
    }
    for function in &info.functions {
        writeln!(out, "\nfunction {}", function.name)?;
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
    write_list("  memory", memory(&function.memory), out)?;
    let named = function.callees.iter().map(|callee| callee.as_str());
    let indirect = function.calls_indirectly.then_some("through a pointer");
    write_list("  calls", named.chain(indirect), out)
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
