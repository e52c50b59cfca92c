//! Names that nothing defines.

use crate::analysis::index::ModuleIndex;
use crate::analysis::index::entity::{Entity, Variable};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::tree::function::Signature;
use crate::vocabulary::types::StateSpace;

/// The function of the device runtime that ended with `sm_90`.
pub(super) const DEVICE_SYNCHRONIZE: &str = "cudaDeviceSynchronize";
pub(crate) const RELOCATABLE_HELP: &str =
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

pub(super) fn check(context: &Context<'_>, index: &ModuleIndex) {
    let gpu = context.options.gpu().unwrap_or(context.dialect.target);
    // A name with no place is undeclared, which has been reported already.
    for (_, entity) in index.iter().filter(|(_, it)| !it.is_defined && !it.places.is_empty()) {
        let must_be_here = !entity.is_extern || context.options.is_whole_program();
        match (entity.signature(), entity.variable(), entity.first_call) {
            (Some(function), _, Some(call))
                if function.name == DEVICE_SYNCHRONIZE && gpu.number >= 90 =>
            {
                let message =
                    format!("from `sm_90` on, a kernel cannot call `{DEVICE_SYNCHRONIZE}`");
                context.error(
                    Code::Unsupported,
                    context.find_in(call, DEVICE_SYNCHRONIZE),
                    message,
                );
            }
            (Some(signature), ..) if must_be_here => check_undefined(context, entity, signature),
            (_, Some(variable), _) if must_be_here && entity.is_extern => {
                check_variable(context, variable)
            }
            _ => {}
        }
    }
}

/// Reports a function with no body. Unlike most rules of code generation, this holds even if no kernel reaches it.
fn check_undefined(context: &Context<'_>, function: &Entity, signature: &Signature) {
    let (name, declaration) = (signature.name.as_str(), signature.name_span);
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

/// Reports an `.extern` variable with no size. `ptxas` allocates any other itself.
fn check_variable(context: &Context<'_>, variable: &Variable) {
    if variable.space != StateSpace::Shared && variable.bank.is_none() && variable.bytes.is_none() {
        let message =
            format!("{} has no size, and is never defined", quoted(variable.name.as_str()));
        let error = Diagnostic::error(Code::UndefinedSymbol, variable.span, message);
        context.report(error.with_help(RELOCATABLE_HELP));
    }
}
