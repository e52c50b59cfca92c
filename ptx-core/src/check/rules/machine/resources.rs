//! What a kernel uses together with its callees, and the constants of the whole module.

use std::cmp::Reverse;

use ptx_grammar::collect::CollectVec;

use super::code::{CodeFaults, UniformUse};
use crate::analysis::index::ModuleIndex;
use crate::analysis::index::entity::{EntityId, RangePart, Variable};
use crate::analysis::index::memory::padded;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::tree::function::Signature;
use crate::vocabulary::target::{Architecture, ArchitectureKind};
use crate::vocabulary::types::StateSpace;

pub(super) const CONSTANT_BYTES: u64 = 65_536;
const MOST_TEXTURES: u32 = 256;
/// How many surfaces one kernel may name, and how many samplers.
pub(super) const MOST_SURFACES: u32 = 32;

/// The static shared memory that the named GPU gives a kernel, or else the most that any GPU does.
pub(super) fn shared_limit(context: &Context<'_>) -> u64 {
    let options = context.options;
    let gpus = Architecture::known().filter(|gpu| gpu.accepts(context.dialect.target));
    let most = || gpus.map(|gpu| options.static_shared_bytes(gpu)).max().unwrap_or(u64::MAX);
    let gpu = options.gpu().or(options.has_own_limits.then_some(context.dialect.target));
    gpu.map_or_else(most, |gpu| options.static_shared_bytes(gpu))
}

pub(super) fn check(context: &Context<'_>, index: &ModuleIndex, code: &CodeFaults<'_>) {
    check_constants(context, index);
    let kernels = index.iter().filter(|(_, entity)| entity.is_defined && entity.is_kernel());
    let (ids, kernels): (Vec<_>, Vec<_>) =
        kernels.filter_map(|(id, entity)| Some((id, entity.signature()?))).unzip();
    let refuse_spilling = |kernel: &Signature, circumstance| {
        if let Some(&pragma) = code.spilling.get(kernel.name.as_str()) {
            let message = format!("registers cannot spill to shared memory {circumstance}");
            let error = Diagnostic::error(Code::Unsupported, pragma, message);
            context.report(error.with_help("remove the pragma"));
        }
    };
    if context.options.is_relocatable {
        kernels.iter().for_each(|kernel| refuse_spilling(kernel, "in relocatable code"));
        // `ptxas -c` judges each function alone, and leaves whole kernels to the linker.
        if context.options.gpu().is_some() {
            return;
        }
    }
    check_uniform(context, index, &ids, &code.uniform);
    let Ok(uses) = index.memory_use(&ids) else {
        let message = "too many functions share too many variables to check the kernels' limits";
        return context.error(Code::Limit, context.header.span, message);
    };
    let limit = shared_limit(context);
    for ((id, kernel), used) in ids.into_iter().zip(kernels).zip(uses) {
        let name = quoted(kernel.name.as_str());
        for (count, most, noun) in [
            (used.textures, MOST_TEXTURES, "textures"),
            (used.surfaces, MOST_SURFACES, "surfaces"),
            (used.samplers, MOST_SURFACES, "samplers"),
        ] {
            if count > most {
                let message = format!("{name} names {count} {noun}, and a kernel may name {most}");
                context.error(Code::ResourceLimit, kernel.name_span, message);
            }
        }
        if used.declared.dynamic_shared {
            refuse_spilling(kernel, "with dynamic shared memory");
        }
        let bytes = used.padded_shared();
        if bytes > limit && !context.ignores_errors() {
            let error = too_much_shared(context, &name, kernel.name_span, bytes, limit);
            let reached = index.reach(&[id], |entity| &entity.uses).into_iter();
            let variables = reached.filter_map(|id| index[id].variable());
            let shared =
                variables.filter(|it| it.space == StateSpace::Shared && it.bytes.is_some());
            context.report(with_largest(error, shared.collect_vec()));
        }
    }
}

/// Points at the variables that take the most room.
fn with_largest(error: Diagnostic, mut variables: Vec<&Variable>) -> Diagnostic {
    const MOST_NOTES: usize = 3;
    variables.sort_by_key(|variable| (Reverse(variable.bytes), variable.layout_key()));
    variables.iter().take(MOST_NOTES).fold(error, |error, variable| {
        error.with_note(variable.span, format!("{} bytes", variable.bytes.unwrap_or(0)))
    })
}

fn too_much_shared(
    context: &Context<'_>,
    kernel: &str,
    span: Span,
    bytes: u64,
    limit: u64,
) -> Diagnostic {
    let (options, target) = (context.options, context.dialect.target);
    let mut machine = match options.gpu().or(options.has_own_limits.then_some(target)) {
        Some(gpu) => format!("`{gpu}` allows {limit}"),
        None => format!("no GPU that runs `{target}` allows over {limit}"),
    };
    let specific =
        Architecture::new(options.gpu().unwrap_or(target).number, ArchitectureKind::Specific);
    let mut help =
        "use dynamic shared memory: an `.extern .shared` array, sized at launch".to_owned();
    if bytes > specific.static_shared_bytes() {
        help = "use less, or spread it over more blocks".into();
    } else if let Some(cuda) =
        options.cuda.filter(|_| bytes > options.static_shared_bytes(specific))
    {
        machine += &format!(" with CUDA {cuda}");
    } else if specific.first_version().is_some() {
        help += &format!("; or assemble for `{specific}`");
    }
    let message = format!("{kernel} has {bytes} bytes of static shared memory, and {machine}");
    Diagnostic::error(Code::ResourceLimit, span, message).with_help(help)
}

/// Unlike shared memory, constants take room whether or not anything names them.
fn check_constants(context: &Context<'_>, index: &ModuleIndex) {
    let here = index
        .iter()
        .filter(|(_, it)| it.is_defined || !it.is_extern || context.options.is_whole_program());
    let mut constants = here.filter_map(|(_, entity)| entity.variable()).collect_vec();
    constants.retain(|it| it.space == StateSpace::Const && it.range != Some(RangePart::Whole));
    constants.sort_by_key(|variable| variable.layout_key());
    let bytes = constants.iter().fold(0, |end, variable| {
        padded(end, variable.alignment.into()).saturating_add(variable.bytes.unwrap_or(0))
    });
    if let Some(largest) = constants.iter().max_by_key(|variable| variable.bytes)
        && bytes > CONSTANT_BYTES
    {
        let message =
            format!("the module has {bytes} bytes of constants, and a GPU allows {CONSTANT_BYTES}");
        let error = Diagnostic::error(Code::ResourceLimit, largest.span, message);
        context.report(with_largest(error, constants).with_help("move large tables to `.global`"));
    }
}

fn check_uniform(
    context: &Context<'_>,
    index: &ModuleIndex,
    kernels: &[EntityId],
    uses: &[UniformUse<'_>],
) {
    // For each function, the first use of each modifier in it and in what it calls.
    let mut reached = vec![Vec::new(); index.iter().len()];
    for (id, used) in uses.iter().filter_map(|used| Some((index.function(used.function)?, used))) {
        reached[id as usize].push(*used);
    }
    index.propagate(&mut reached, |ours, theirs| {
        for used in theirs {
            if ours.iter().all(|known| known.modifier != used.modifier) {
                ours.push(*used);
            }
        }
    });
    for uses in kernels.iter().map(|&kernel| &reached[kernel as usize]) {
        let clash = (1..uses.len()).find_map(|at| uses[at].clash(&uses[..at]));
        clash.into_iter().for_each(|error| context.report(error));
    }
}
