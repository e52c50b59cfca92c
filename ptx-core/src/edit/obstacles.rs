//! Finding code that a new version or target would leave valid, but with another meaning.

use foldhash::HashSet;
use ptx_grammar::collect::CollectVec;

use super::divergence::divergent_collectives;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::suggest::quoted;
use crate::instruction::set::InstructionSet;
use crate::tree::function::Pointee;
use crate::tree::header::TargetOption;
use crate::tree::module::Module;
use crate::tree::statement::{InstructionStatement, Statement};
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::target::{Architecture, Version};
use crate::vocabulary::types::ScalarType;

/// The first architecture on which the threads of a warp are scheduled independently.
const INDEPENDENT_THREADS: u32 = 70;

/// The options of a target that change what code computes.
pub(super) const MODES: [TargetOption; 2] =
    [TargetOption::TexmodeIndependent, TargetOption::MapF64ToF32];

/// Returns the errors that bar `version`, and any `architecture` in place of each one in `module`.
pub(super) fn changes_of_meaning<I: InstructionSet>(
    module: &Module<I>,
    version: Version,
    architecture: Option<Architecture>,
) -> Vec<Diagnostic> {
    let Some(mut old) = module.header.architecture() else { return Vec::new() };
    let mut errors = architecture.map_or(Vec::new(), |new| moved_parameters(module, old, new));
    let (mut reported, mut loses_independence) = (HashSet::default(), false);
    for statement in module.functions().flat_map(|function| function.body.flattened()) {
        let InstructionStatement { instruction, span, .. } = match statement {
            Statement::Instruction(statement) => statement,
            Statement::Target(target) => {
                old = target.architecture().unwrap_or(old);
                continue;
            }
            _ => continue,
        };
        let (view, new) = (instruction.view(), architecture.unwrap_or(old));
        loses_independence |= new.number < INDEPENDENT_THREADS && old.number >= INDEPENDENT_THREADS;
        let (code, fault) = if !view.is_known() && version < module.header.version {
            (Code::NeedsVersion, format!("is not known here, so PTX {version} may lack it"))
        } else if !view.is_known() && !new.supports(old) {
            (Code::NeedsTarget, format!("is not known here, so `{new}` may lack it"))
        } else if flushes_by_default(old) != flushes_by_default(new) && may_add_ftz(instruction) {
            let (flushing, keeping) = (old.min(new), old.max(new));
            let fault =
                format!("flushes subnormal numbers on `{flushing}`, but not on `{keeping}`");
            (Code::NeedsTarget, fault + "; write `.ftz` to have both flush them")
        } else {
            continue;
        };
        if reported.insert(view.mnemonic()) {
            errors.push(Diagnostic::error(
                code,
                *span,
                format!("{} {fault}", quoted(view.mnemonic())),
            ));
        }
    }
    if loses_independence {
        errors.extend(divergent_collectives(module));
    }
    errors.truncate(MAX_DIAGNOSTICS);
    errors
}

/// Whether single-precision arithmetic behaves as if it had `.ftz`.
fn flushes_by_default(architecture: Architecture) -> bool {
    architecture.number < 20
}

fn may_add_ftz(instruction: &impl InstructionSet) -> bool {
    let view = instruction.view();
    view.has_modifier(".f32")
        && !view.has_modifier(".ftz")
        && instruction.clone().add_modifier(".ftz").is_ok()
}

/// Reports the first parameter of each kernel whose offset differs between two architectures.
fn moved_parameters<I: InstructionSet>(
    module: &Module<I>,
    old: Architecture,
    new: Architecture,
) -> Vec<Diagnostic> {
    let moved = module.kernels().filter_map(|kernel| {
        let [before, after] = [old, new].map(|gpu| module.parameter_layout(kernel, gpu).ok());
        let offsets = before?.parameters.into_iter().zip(after?.parameters).map(|(a, b)| a.offset.zip(b.offset));
        let mut parameters = kernel.signature.parameters.iter().zip(offsets);
        let (parameter, offsets) = parameters.find(|(_, it)| it.is_some_and(|(a, b)| a != b))?;
        let (from, to) = offsets?;
        let message =
            format!("this parameter would move from offset {from} on `{old}` to {to} on `{new}`");
        let help = "a host that packs the arguments itself must change with it; then edit `.target` by hand";
        Some(Diagnostic::error(Code::NeedsTarget, parameter.span, message).with_help(help))
    });
    moved.collect_vec()
}

/// Whether `module` has code whose meaning one of the [`MODES`] decides.
pub(super) fn depends_on<I: InstructionSet>(module: &Module<I>, mode: TargetOption) -> bool {
    let mut views = module.instructions().map(|statement| statement.instruction.view());
    if mode == TargetOption::MapF64ToF32 {
        return views.any(|view| view.has_modifier(".f64"));
    }
    let signatures = module.functions().map(|function| &function.signature);
    let parameters = signatures.flat_map(|signature| &signature.parameters);
    let types = parameters.flat_map(|parameter| match parameter.pointee {
        Some(Pointee::Opaque(pointee)) => [parameter.type_, pointee],
        _ => [parameter.type_; 2],
    });
    let mut types = types.chain(module.variables().map(|variable| variable.type_));
    let mut accesses = views.flat_map(|view| view.memory_accesses());
    types.any(|type_| matches!(type_, ScalarType::Texref | ScalarType::Samplerref))
        || accesses.any(|access| access.space == MemorySpace::Texture)
}
