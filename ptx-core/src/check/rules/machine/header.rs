//! The header against the GPU and the release of CUDA.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::fix::Fix;
use crate::base::suggest::listed;
use crate::check::context::Context;
use crate::check::requirements::Requirements;
use crate::vocabulary::cuda::CudaVersion;
use crate::vocabulary::target::{Architecture, ArchitectureKind, Version};

/// Works out what the code needs. It gives nothing if some of the text did not parse.
type Needs<'n> = &'n dyn Fn() -> Option<Requirements>;

/// The newest PTX that the options allow.
pub(in crate::check) fn newest_version(context: &Context<'_>) -> Option<Version> {
    let implied = context.options.cuda.and_then(CudaVersion::ptx_version);
    implied.into_iter().chain(context.options.max_version).min()
}

/// As in "PTX 8.7 (CUDA 12.8)".
fn with_cuda(version: Version) -> String {
    let cuda = CudaVersion::first_for(version).map(|cuda| format!(" (CUDA {cuda})"));
    format!("PTX {version}{}", cuda.unwrap_or_default())
}

/// Checks that the release of CUDA has the GPU, and reads the module's version.
pub(in crate::check) fn check_release(context: &Context<'_>, needs: Needs<'_>) {
    let (header, cuda) = (context.header, context.options.cuda);
    if let Some((gpu, cuda)) = context.options.gpu().zip(cuda) {
        check_gpu(context, gpu, cuda);
    }
    let Some(newest) = newest_version(context).filter(|newest| header.version > *newest) else {
        return;
    };
    let limit = match cuda.filter(|cuda| cuda.ptx_version() == Some(newest)) {
        Some(cuda) => format!("CUDA {cuda} reads PTX only up to {newest}"),
        None => format!("the newest version allowed is {newest}"),
    };
    let message = format!("the module is {}, but {limit}", with_cuda(header.version));
    let error = Diagnostic::error(Code::VersionTooNew, header.version_span, message);
    context.report(match needs() {
        Some(needs) => explain_version(context, newest, &needs, error),
        None => error,
    });
}

fn check_gpu(context: &Context<'_>, gpu: Architecture, cuda: CudaVersion) {
    let span = context.header.targets.first().map_or(context.header.span, |target| target.span);
    let first = gpu.first_version().and_then(CudaVersion::first_for);
    if let Some(first) = first.filter(|first| *first > cuda) {
        let message = format!("CUDA {cuda} does not know `{gpu}`, which came with CUDA {first}");
        context.error(Code::WrongGpu, span, message);
    } else if let Some(end) = cuda.dropped(gpu) {
        let error =
            Diagnostic::error(Code::WrongGpu, span, format!("CUDA {end} has dropped `{gpu}`"));
        context.report(error.with_help(match cuda.as_driver().dropped(gpu) {
            Some(_) => "use an earlier release",
            None => "its driver still runs that GPU: to check for the driver, give its number",
        }));
    }
}

/// Says which feature or target needs a version above `newest`, or that nothing does.
fn explain_version(
    context: &Context<'_>,
    newest: Version,
    needs: &Requirements,
    mut error: Diagnostic,
) -> Diagnostic {
    const MOST_NOTES: usize = 5;
    let header = context.header;
    if let Some(latest) = needs.newest_feature().filter(|demand| demand.gate.version > newest) {
        let too_new = needs.demands().iter().filter(|demand| demand.gate.version > newest);
        let others = too_new.filter(|demand| *demand != latest).take(MOST_NOTES - 1);
        for demand in [latest].into_iter().chain(others) {
            let note = format!("{} needs PTX {}", demand.feature, demand.gate.version);
            error = error.with_note(demand.span, note);
        }
        let needed = with_cuda(latest.gate.version);
        return error.with_help(format!("{} needs {needed}", latest.feature));
    }
    let known = Version::known().rfind(|known| *known <= newest);
    let (Some(target), Some(newest)) = (header.architecture(), known) else { return error };
    let first = target.first_version().unwrap_or(header.version);
    if first <= newest {
        let help = format!("only the header is in the way: write `.version {newest}`");
        let fix = context.find_version().map(|number| Fix::certain(number, newest.to_string()));
        return error.with_help(help).with_fixes(fix);
    }
    let cause = format!("no feature is in the way, but `{target}` needs {}", with_cuda(first));
    error.with_help(match stand_in(needs, target, newest) {
        Some(older) => format!("{cause}: compile for `{older}`, which that GPU runs too"),
        None => cause,
    })
}

/// The newest target that has the module's features, that `version` knows and that `gpu` takes.
fn stand_in(needs: &Requirements, gpu: Architecture, version: Version) -> Option<Architecture> {
    let is_known = |target: &Architecture| target.first_version().is_some_and(|v| v <= version);
    let fitting = needs.targets().filter(|&target| gpu.accepts(target)).filter(is_known);
    fitting.max_by_key(|target| (target.number, target.kind == ArchitectureKind::Baseline))
}

/// Checks the last `.target`, which is the only one that `ptxas` compares with the GPU.
pub(in crate::check) fn check_target(context: &Context<'_>, needs: Needs<'_>) {
    let (Some(gpu), target) = (context.options.gpu(), context.dialect.target) else { return };
    if gpu.accepts(target) || context.source.scope.first_version(target).is_none() {
        return;
    }
    let span = context.find_target();
    let message =
        format!("`{gpu}` cannot take code for `{target}`, which is for {}", reach_of(target));
    let mut error = Diagnostic::error(Code::WrongGpu, span, message);
    if Architecture::new(gpu.number, ArchitectureKind::Specific).accepts(target) {
        let help = format!("the GPU is right: name it `{target}` when you assemble and check");
        return context.report(error.with_help(help));
    }
    if let Some(needs) = needs() {
        let own = Architecture::new(gpu.number, ArchitectureKind::Specific);
        if let Some(demand) = needs.obstacle(own) {
            let note = format!("`{gpu}` does not have {}", demand.feature);
            error = error.with_help(note.clone()).with_note(demand.span, "used here");
        } else if let Some(other) = stand_in(&needs, gpu, context.dialect.version) {
            let help = format!("nothing in the module needs `{target}`: write `.target {other}`");
            error = error.with_help(help).with_fixes(context.respell(span, other));
        }
    }
    context.report(error);
}

/// The architectures that take code for `target`, in words.
fn reach_of(target: Architecture) -> String {
    match target.kind {
        ArchitectureKind::Baseline => "that GPU and later ones".into(),
        ArchitectureKind::Specific => "that architecture alone".into(),
        ArchitectureKind::Family => {
            let plain = Architecture::known().filter(|gpu| gpu.kind == ArchitectureKind::Baseline);
            let family = plain.filter(|gpu| gpu.accepts(target)).map(|gpu| gpu.to_string());
            listed(&family.collect::<Vec<_>>(), "and")
        }
    }
}
