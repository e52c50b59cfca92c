//! `.version`, `.target` and `.address_size`.

use super::context::Context;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::fix::Fix;
use crate::tree::header::{Header, Target, TargetEntry, TargetOption};
use crate::vocabulary::releases::gate;
use crate::vocabulary::target::{Architecture, Gate, Version};

pub(super) fn check_header(context: &mut Context<'_>, header: &Header) {
    check_version(context, header);
    for target in &header.targets {
        context.statement = target.span;
        check_target(context, target);
    }
    if header.address_size.is_some() {
        context.statement = header.address_size_span;
        context.require_word(gate!(2, 3), ".address_size");
    }
}

fn check_version(context: &mut Context<'_>, header: &Header) {
    let (version, latest, span) = (header.version, Version::LATEST, header.version_span);
    if context.version > latest {
        let message =
            format!("PTX {version} is newer than {latest}, the newest that is known here");
        let warning = Diagnostic::warning(Code::UnknownVersion, span, message);
        context.report(warning.with_help("what the newer version adds is reported as an error"));
    } else if !context.version.is_released() {
        let message = format!("there is no PTX version {version}");
        context.error(Code::UnknownVersion, span, message);
        // Every gate would otherwise repeat the mistake.
        context.version = latest;
    }
}

pub(super) fn check_target(context: &mut Context<'_>, target: &Target) {
    for entry in &target.entries {
        match *entry {
            TargetEntry::Architecture(architecture) => {
                (context.target, context.target_span) = (architecture, target.span);
                check_architecture(context, architecture);
            }
            TargetEntry::Option(option) => check_option(context, option),
        }
    }
}

fn check_architecture(context: &mut Context<'_>, architecture: Architecture) {
    let place = |context: &Context<'_>| context.find_architecture(context.statement, architecture);
    match architecture.first_version() {
        // The requirements say which targets would do, so the declared one demands nothing.
        _ if context.ignores_errors() => {}
        Some(version) => context.require(Gate::new(version, &[]), |context| {
            (place(context), format!("`{architecture}`"))
        }),
        None if !context.has_room_for_warnings() && context.version > Version::LATEST => {}
        None if context.version > Version::LATEST => {
            let message = format!("the target `{architecture}` is not known here");
            context.report(Diagnostic::warning(Code::UnknownTarget, place(context), message));
        }
        None => {
            let message = format!("there is no target `{architecture}`");
            let mut error = Diagnostic::error(Code::UnknownTarget, place(context), message);
            let is_in_version =
                |known: &Architecture| known.first_version() <= Some(context.version);
            let known = Architecture::known().filter(is_in_version);
            let distance = |known: &Architecture| known.number.abs_diff(architecture.number);
            if let Some(known) = known.min_by_key(distance) {
                let fix =
                    context.is_word(error.span).then(|| Fix::guess(error.span, known.to_string()));
                error = error.with_help(format!("the nearest is `{known}`")).with_fixes(fix);
            }
            context.report(error);
        }
    }
}

fn check_option(context: &mut Context<'_>, option: TargetOption) {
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
        MapF64ToF32 if context.target.number >= 13 => "it is only for targets before `sm_13`",
        _ if context.has_option(option) => return,
        _ => return context.options.push(option),
    };
    let message = format!("`{option}` is not allowed here: {conflict}");
    context.error(Code::InvalidDirective, context.find(option.as_str()), message);
}
