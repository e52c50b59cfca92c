//! Names that nothing defines.

use foldhash::HashSet;

use super::program::{Function, Program, Variable};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::sorting::sort_by_key;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::tree::storage::Storage;
use crate::tree::variable::Linkage;
use crate::vocabulary::target::Architecture;
use crate::vocabulary::types::StateSpace;

pub(super) const RELOCATABLE_HELP: &str =
    "if it will be linked with other modules, assemble and check it as relocatable code";

/// The functions that the driver provides.
const DRIVER_FUNCTIONS: &[&str] = &[
    "vprintf",
    "vfprintf",
    "malloc",
    "free",
    "__assertfail",
    "__profile",
    "cudaDeviceMemcpyAsync",
    "cudaDeviceMemcpyBatchAsync",
    "cudaFabricOpErrorStatusCount",
    "cudaFabricOpErrorStatusGet",
    "cudaGraphKernelNodeSetEnabled",
    "cudaGraphKernelNodeSetGridDim",
    "cudaGraphKernelNodeSetParam",
    "cudaGraphKernelNodeUpdatesApply",
    "cudaGraphLaunch",
    "cudaGraphSetConditional",
    "cudaResizeSharedMemory",
];
/// The driver's families of functions for NVIDIA's own libraries, by how their names start.
const DRIVER_PREFIXES: &[&str] = &[
    "__cuda_syscall",
    "cnpCtx",
    "cnpDevice",
    "cnpEvent",
    "cnpFunc",
    "cnpGet",
    "cnpLaunch",
    "cnpSet",
    "cnpStream",
    "cudaSubgrid",
];

fn is_in_driver(name: &str) -> bool {
    DRIVER_FUNCTIONS.contains(&name) || DRIVER_PREFIXES.iter().any(|start| name.starts_with(start))
}

pub(super) fn check(
    context: &mut Context<'_>,
    program: &Program<'_>,
    compiled: &[usize],
    gpu: Architecture,
    is_relocatable: bool,
) {
    for function in program.functions.iter().filter(|function| !function.is_defined) {
        let name = function.signature.name.as_str();
        if let Some(call) =
            function.first_call.filter(|_| name == "cudaDeviceSynchronize" && gpu.number >= 90)
        {
            let message = format!("from `sm_90` on, a kernel cannot call `{name}`");
            context.error(Code::Unsupported, context.find_in(call, name), message);
        } else if !(function.is_extern && is_relocatable) {
            check_undefined(context, function);
        }
    }
    if !is_relocatable {
        let mut variables: Vec<_> = program.variables.iter().collect();
        sort_by_key(&mut variables, |(id, _)| **id);
        variables.into_iter().for_each(|(_, variable)| check_variable(context, variable));
    }
    let mut reported = HashSet::default();
    for &(name, loc) in compiled.iter().flat_map(|&index| &program.functions[index].inlined_names) {
        if !program.section_labels.contains(name) && reported.insert(name) {
            let message = format!("no `.section` has the label {}", quoted(name.as_str()));
            context.error(Code::UndefinedSymbol, context.find_in(loc, name.as_str()), message);
        }
    }
}

/// Unlike most rules of code generation, these hold in functions that no kernel reaches.
fn check_undefined(context: &mut Context<'_>, function: &Function<'_>) {
    let (name, declaration) = (function.signature.name.as_str(), function.signature.name_span);
    let (statement, fault) = match (function.first_call, function.first_address) {
        (Some(call), _) if !is_in_driver(name) => (call, "is called, but never defined"),
        (_, Some(address)) => (address, "has its address taken, but is never defined"),
        _ if function.is_extern || is_in_driver(name) => return,
        _ => (declaration, "is declared, but never defined"),
    };
    let span = context.find_in(statement, name);
    let mut error =
        Diagnostic::error(Code::UndefinedSymbol, span, format!("{} {fault}", quoted(name)));
    if statement.range() != declaration.range() {
        error = error.with_note(declaration, "declared here");
    }
    context.report(error.with_help(match name {
        _ if name.starts_with("__nv_") => {
            "it is in libdevice: link `libdevice.10.bc` before making PTX"
        }
        _ if name.starts_with("_optix_") => {
            "OptiX provides it, and only OptiX can load this module"
        }
        _ if name.starts_with("cuda") || name.starts_with("__cuda") => {
            "the device runtime provides it: link with `cudadevrt`, and check as relocatable code"
        }
        "printf" => "the driver provides only `vprintf`",
        _ if function.is_extern => RELOCATABLE_HELP,
        _ => "give it a body, or make it `.extern` if another module has it",
    }));
}

/// `ptxas` makes room for any other `.extern` variable itself.
fn check_variable(context: &mut Context<'_>, &Variable { declaration, declarator }: &Variable<'_>) {
    if declaration.linkage == Some(Linkage::Extern)
        && declaration.space != StateSpace::Shared
        && declaration.bank.is_none()
        && Storage::of_variable(declaration, declarator).is_unsized()
    {
        let message =
            format!("{} has no size, and is never defined", quoted(declarator.name.as_str()));
        let error = Diagnostic::error(Code::UndefinedSymbol, declarator.span, message);
        context.report(error.with_help(RELOCATABLE_HELP));
    }
}
