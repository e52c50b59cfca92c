//! `.version`, `.target` and `.address_size`.

use super::machine::header::newest_version;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::check::context::Context;
use crate::tree::header::{AddressSize, TargetOption};
use crate::vocabulary::releases::gate;
use crate::vocabulary::target::{Architecture, Gate, Version};

/// Checks the `.version`. Returns false if there is no such version; one that is newer than the library counts as existing.
pub(in crate::check) fn check_version(context: &Context<'_>) -> bool {
    let (version, span, latest) = (
        context.header.version,
        context.header.version_span,
        context.source.scope.newest_version(),
    );
    let exists = context.dialect.version > Version::LATEST || context.dialect.version.is_released();
    if !exists {
        context.error(Code::UnknownVersion, span, format!("there is no PTX version {version}"));
    } else if context.dialect.version > latest
        && newest_version(context).is_none_or(|it| it >= version)
    {
        let message =
            format!("PTX {version} is newer than {latest}, the newest that is known here");
        let warning = Diagnostic::warning(Code::UnknownVersion, span, message);
        context.report(warning.with_help(match context.source.table.unknown_path() {
            Some(_) => "instructions that are not known here are kept, and not checked",
            None => "what the newer version adds is reported as an error",
        }));
    }
    exists
}

/// Checks the `.address_size`. A module that states no size gets 64 bits from `ptxas`, whatever the manual says.
pub(in crate::check) fn check_address_size(context: &Context<'_>) {
    let Some(size) = context.header.address_size else { return };
    let span = context.header.address_size_span;
    context.require_word_in(gate!(2, 3), span, ".address_size");
    if size == AddressSize::Bits32 && !context.options.has_narrow_addresses(context.dialect.target)
    {
        let message = "32-bit addressing ended with CUDA 12.0, and with `sm_89`";
        let error = Diagnostic::error(Code::NarrowAddress, span, message);
        context.report(error.with_help("compile for a 64-bit host, such as `nvptx64`"));
    }
}

/// Checks the architecture that has just come into force.
pub(in crate::check) fn check_architecture(context: &Context<'_>) {
    let (target, version) = (context.dialect.target, context.dialect.version);
    match context.source.scope.first_version(target) {
        // The requirements say which targets would do, so the declared one demands nothing.
        _ if context.ignores_errors() => {}
        Some(first) => {
            context
                .require(Gate::new(first, &[]), || (context.find_target(), format!("`{target}`")));
        }
        None if version > Version::LATEST || context.source.scope.keeps_unknown() => {
            let message = format!("the target `{target}` is not known here");
            context.report(Diagnostic::warning(
                Code::UnknownTarget,
                context.find_target(),
                message,
            ));
        }
        None => {
            let (span, message) = (context.find_target(), format!("there is no target `{target}`"));
            let mut error = Diagnostic::error(Code::UnknownTarget, span, message);
            let known =
                Architecture::known().filter(|known| known.first_version() <= Some(version));
            if let Some(known) = known.min_by_key(|known| known.number.abs_diff(target.number)) {
                let help = format!("the nearest is `{known}`");
                error = error.with_help(help).with_fixes(context.respell(span, known));
            }
            context.report(error);
        }
    }
}

/// Checks an option of a `.target`, and returns whether it takes effect.
pub(in crate::check) fn check_option(context: &Context<'_>, option: TargetOption) -> bool {
    use TargetOption::{Debug, MapF64ToF32, TexmodeIndependent, TexmodeUnified};
    match option {
        TexmodeIndependent => context.require_word(gate!(1, 5), option.as_str()),
        Debug => context.require_word(gate!(3, 0), option.as_str()),
        TexmodeUnified | MapF64ToF32 => {}
    }
    let is_independent = context.has_option(TexmodeIndependent);
    // After the header, a module that named no mode has the unified one.
    let is_unified = context.has_option(TexmodeUnified) || context.symbols.depth() > 0;
    let conflict = match option {
        TexmodeUnified if is_independent => "the texture mode is already independent",
        TexmodeIndependent if is_unified && !is_independent => {
            "the texture mode is already unified"
        }
        MapF64ToF32 if context.dialect.target.number >= 13 => {
            "it is only for targets before `sm_13`"
        }
        _ => return true,
    };
    let message = format!("`{option}` is not allowed here: {conflict}");
    context.error(Code::InvalidDirective, context.find(option.as_str()), message);
    false
}
