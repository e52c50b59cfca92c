//! What keeps a valid module from loading on one GPU, or with one release of CUDA.
//!
//! `ptxas` finds most of this as it generates code, so it matters which functions the kernels
//! reach. One walk over the tree gathers a `Program`, and each rule reads that.

mod abi;
mod address_width;
mod header;
pub(super) mod instruction;
mod linking;
mod program;
mod resources;
mod survey;

pub(super) use header::Ceiling;

use super::context::Context;
use super::options::CheckOptions;
use crate::base::diagnostic::Severity;
use crate::instruction::set::InstructionSet;
use crate::tree::header::{Header, TargetOption};
use crate::tree::module::Module;

/// Checks a module against `options`, or only its header if the rest did not parse.
pub(super) fn check<'a, I: InstructionSet>(
    context: &mut Context<'a>,
    header: &Header,
    module: Option<&'a Module<I>>,
    options: &CheckOptions,
) {
    let requirements = || module.map(Module::requirements);
    if let Some(ceiling) = Ceiling::of(options) {
        header::check_version(context, header, ceiling, options.arch, &requirements);
    }
    let Some(gpu) = options.arch else { return };
    let program = module.map(|module| survey::survey(context, module, options.is_relocatable));
    context.count_repeats();
    let target = program.as_ref().and_then(|program| program.last_target).or(header.targets.last());
    header::check_target(context, header, target, gpu, &requirements);
    header::check_address_size(context, header);
    let Some(program) = program else { return };

    let compiled = program.compiled(options.is_relocatable);
    let is_inlined = !header.has_option(TargetOption::Debug)
        && abi::use_of_convention(&program, &compiled, options.is_relocatable).is_none();
    for fault in compiled.iter().flat_map(|&index| &program.functions[index].faults) {
        let mut diagnostic = fault.diagnostic.clone();
        if (fault.is_only_fatal_inlined && !is_inlined) || gpu.number < fault.first_fatal_gpu {
            diagnostic.severity = Severity::Warning;
        }
        context.report(diagnostic);
    }
    linking::check(context, &program, &compiled, gpu, options.is_relocatable);
    abi::check(context, &program, &compiled, options.is_relocatable);
    resources::check(context, &program, gpu, options.is_relocatable);
}
