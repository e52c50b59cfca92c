//! What a kernel uses together with its callees, and the constants of the whole module.

use std::cmp::Reverse;

use super::program::{Function, Program, Use, Variable};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::sorting::sort_by_key;
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::check::instruction::uniform;
use crate::symbols::symbol::SymbolId;
use crate::tree::storage::Storage;
use crate::tree::variable::Linkage;
use crate::vocabulary::target::{Architecture, ArchitectureKind};
use crate::vocabulary::types::{ScalarType, StateSpace};

const CONSTANT_BYTES: u64 = 65_536;
/// How many references of each type one kernel may name.
const MOST_REFERENCES: [(ScalarType, usize, &str); 3] = [
    (ScalarType::Texref, 256, "textures"),
    (ScalarType::Surfref, 32, "surfaces"),
    (ScalarType::Samplerref, 32, "samplers"),
];
/// Kernels may all share their callees, so following each one's calls needs a bound to stay linear.
const MOST_STEPS: usize = 20_000_000;

pub(super) fn check(
    context: &mut Context<'_>,
    program: &Program<'_>,
    gpu: Architecture,
    is_relocatable: bool,
) {
    check_constants(context, program, is_relocatable);
    if is_relocatable {
        // The linker judges whole kernels, and `ptxas` only each function alone.
        for function in &program.functions {
            check_uniform(context, function.uniform.iter(), function.signature.name.as_str());
            refuse_spilling(context, function, "in relocatable code");
        }
        return;
    }
    let dynamic = program.variables.values().filter(|each| each.is_dynamic_shared());
    let dynamic_alignment = dynamic.map(|each| each.alignment().max(16)).max().unwrap_or(1);
    let mut steps = 0;
    for kernel in program.kernels() {
        let signature = program.functions[kernel].signature;
        let (name, span) = (signature.name.as_str(), signature.name_span);
        if steps > MOST_STEPS {
            let message = "too many kernels share too many functions to check the rest";
            return context.report(Diagnostic::warning(Code::Limit, span, message));
        }
        let reached = program.reached([kernel]);
        let functions = || reached.iter().map(|&index| &program.functions[index]);
        steps +=
            functions().map(|each| 1 + each.reaches.len() + each.variables.len()).sum::<usize>();
        check_uniform(context, functions().flat_map(|function| &function.uniform), name);

        let used = in_layout_order(program, functions().flat_map(|each| &each.variables));
        check_references(context, &used, name, span);
        if used.iter().any(Variable::is_dynamic_shared) {
            refuse_spilling(context, &program.functions[kernel], "with dynamic shared memory");
        }
        let shared = used.iter().filter(|each| each.declaration.space == StateSpace::Shared);
        let shared: Vec<_> = shared.filter(|each| !each.is_dynamic_shared()).copied().collect();
        let bytes = padded(laid_out(&shared), dynamic_alignment);
        if bytes > gpu.static_shared_bytes() {
            context.report(too_much_shared(name, span, bytes, gpu, shared));
        }
    }
}

fn refuse_spilling(context: &mut Context<'_>, kernel: &Function<'_>, circumstance: &str) {
    if let Some(pragma) = kernel.shared_spilling {
        let message = format!("registers cannot spill to shared memory {circumstance}");
        context.report(
            Diagnostic::error(Code::Unsupported, pragma, message).with_help("remove the pragma"),
        );
    }
}

impl Variable<'_> {
    fn bytes(&self) -> Option<u64> {
        Storage::defined_bytes(self.declaration, self.declarator)
    }

    fn alignment(&self) -> u64 {
        Storage::of_variable(self.declaration, self.declarator).aligned_to().into()
    }

    fn is_dynamic_shared(&self) -> bool {
        self.declaration.space == StateSpace::Shared && self.bytes().is_none()
    }
}

/// The distinct variables, as `ptxas` places them: those with linkage first, each part as declared.
fn in_layout_order<'p, 'a>(
    program: &'p Program<'a>,
    ids: impl Iterator<Item = &'p SymbolId>,
) -> Vec<Variable<'a>> {
    let mut variables: Vec<_> = ids.filter_map(|id| program.variables.get_key_value(id)).collect();
    sort_by_key(&mut variables, |(id, each)| (each.declaration.linkage.is_none(), **id));
    variables.dedup_by_key(|(id, _)| **id);
    variables.into_iter().map(|(_, variable)| *variable).collect()
}

fn padded(bytes: u64, alignment: u64) -> u64 {
    bytes.checked_next_multiple_of(alignment).unwrap_or(bytes)
}

/// The size of `variables` with the padding between them. It saturates.
fn laid_out(variables: &[Variable<'_>]) -> u64 {
    variables.iter().fold(0, |end, variable| {
        padded(end, variable.alignment()).saturating_add(variable.bytes().unwrap_or(0))
    })
}

/// Points at the variables that take the most room.
fn with_largest(mut error: Diagnostic, mut variables: Vec<Variable<'_>>) -> Diagnostic {
    const MOST_NOTES: usize = 3;
    sort_by_key(&mut variables, |variable| Reverse(variable.bytes()));
    for variable in variables.iter().take(MOST_NOTES) {
        let bytes = variable.bytes().unwrap_or(0);
        error = error.with_note(variable.declarator.span, format!("{bytes} bytes"));
    }
    error
}

fn too_much_shared(
    kernel: &str,
    span: Span,
    bytes: u64,
    gpu: Architecture,
    variables: Vec<Variable<'_>>,
) -> Diagnostic {
    let message = format!(
        "{} has {bytes} bytes of static shared memory, and `{gpu}` allows {}",
        quoted(kernel),
        gpu.static_shared_bytes()
    );
    let specific = Architecture::new(gpu.number, ArchitectureKind::Specific);
    let mut help =
        "use dynamic shared memory: an `.extern .shared` array, sized at launch".to_owned();
    if bytes > specific.static_shared_bytes() {
        help = "use less, or spread it over more blocks".into();
    } else if specific.first_version().is_some() {
        help += &format!("; or assemble for `{specific}`");
    }
    with_largest(Diagnostic::error(Code::ResourceLimit, span, message), variables).with_help(help)
}

/// Unlike shared memory, constants take room whether or not anything names them.
fn check_constants(context: &mut Context<'_>, program: &Program<'_>, is_relocatable: bool) {
    let constants = program.variables.iter().filter(|(_, Variable { declaration, .. })| {
        let is_elsewhere = is_relocatable && declaration.linkage == Some(Linkage::Extern);
        declaration.space == StateSpace::Const && !is_elsewhere
    });
    let constants = in_layout_order(program, constants.map(|(id, _)| id));
    let bytes = laid_out(&constants);
    if let Some(largest) = constants.iter().max_by_key(|variable| variable.bytes())
        && bytes > CONSTANT_BYTES
    {
        let message =
            format!("the module has {bytes} bytes of constants, and a GPU allows {CONSTANT_BYTES}");
        let error = Diagnostic::error(Code::ResourceLimit, largest.declarator.span, message);
        context.report(with_largest(error, constants).with_help("move large tables to `.global`"));
    }
}

fn check_references(context: &mut Context<'_>, used: &[Variable<'_>], kernel: &str, span: Span) {
    for (type_, most, noun) in MOST_REFERENCES {
        let count = used.iter().filter(|each| each.declaration.type_ == type_).count();
        if count > most {
            let message =
                format!("{} names {count} {noun}, and a kernel may name {most}", quoted(kernel));
            context.error(Code::ResourceLimit, span, message);
        }
    }
}

fn check_uniform<'u>(
    context: &mut Context<'_>,
    uses: impl Iterator<Item = &'u Use<'u>>,
    function: &str,
) {
    let mut firsts: Vec<&Use<'_>> = Vec::new();
    for used in uses {
        match firsts.iter().find(|first| uniform::stem(first.name) == uniform::stem(used.name)) {
            None => firsts.push(used),
            Some(first) if first.name == used.name => {}
            Some(first) => {
                let [here, there] =
                    [used, first].map(|each| context.find_in(each.statement, each.name));
                let message = format!(
                    "{} cannot use both `{}` and `{}`",
                    quoted(function),
                    first.name,
                    used.name
                );
                let error = Diagnostic::error(Code::InvalidCombination, here, message);
                return context
                    .report(error.with_note(there, format!("`{}` is used here", first.name)));
            }
        }
    }
}
