//! One header for all modules.

use foldhash::HashSet;
use ptx_grammar::collect::PushEach;

use super::report::{Location, Report};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::edit::obstacles::{MODES, changes_of_meaning, depends_on};
use crate::edit::strip::retain_statements;
use crate::edit::targets::{architectures_of, targets};
use crate::instruction::set::InstructionSet;
use crate::tree::header::{AddressSize, Header, TargetEntry, TargetOption};
use crate::tree::module::Module;
use crate::tree::statement::Statement;
use crate::vocabulary::releases::ARCHITECTURES;
use crate::vocabulary::target::{Architecture, Version};

/// Returns the header that fits all modules, and reports the code whose meaning it would change.
///
/// A `.target` in a body would reach into the later modules, so it is folded into the header.
pub(super) fn merge<I: InstructionSet>(
    modules: &mut [Module<I>],
    report: &mut Report,
) -> Option<Header> {
    let architecture = common_architecture(modules, report)?;
    let versions = modules.iter().map(|module| module.header.version);
    let version = versions.chain(architecture.first_version()).max().unwrap_or(Version::LATEST);
    let mut header = Header::new(version, architecture);
    header.address_size = common_address_size(modules, report);
    let options = MODES.into_iter().filter(|&option| is_needed(option, modules, report));
    header.targets[0].entries.push_each(options.map(TargetEntry::from));
    for (index, module) in modules.iter_mut().enumerate() {
        let obstacles = changes_of_meaning(module, version, Some(architecture));
        obstacles.into_iter().for_each(|obstacle| report.add(index, obstacle));
        for function in module.functions_mut() {
            retain_statements(&mut function.body, &mut |it| !matches!(it, Statement::Target(_)));
        }
    }
    Some(header)
}

/// Returns the lowest architecture that has the features of all that the modules name.
fn common_architecture<I>(modules: &[Module<I>], report: &mut Report) -> Option<Architecture> {
    let mut seen = HashSet::default();
    let mut named: Vec<(Architecture, Location)> = Vec::new();
    for (index, module) in modules.iter().enumerate() {
        for target in targets(module) {
            let new = architectures_of(target).filter(|&architecture| seen.insert(architecture));
            named.push_each(new.map(|architecture| (architecture, (index, target.span))));
        }
    }
    // The highest that is named comes first, and may be newer than this library.
    let Some(&(highest, highest_place)) = named.iter().max_by_key(|(each, _)| *each) else {
        let message = "there is no module with a target to link";
        report.add(0, Diagnostic::error(Code::InvalidDirective, Span::default(), message));
        return None;
    };
    let candidates = || [highest].into_iter().chain(ARCHITECTURES.iter().map(|&(known, _)| known));
    let fitting = candidates().find(|each| named.iter().all(|&(other, _)| each.supports(other)));
    if fitting.is_none() {
        let goes_with_highest =
            |other| candidates().any(|it| it.supports(highest) && it.supports(other));
        let odd = named.iter().find(|&&(other, _)| !goes_with_highest(other));
        let odd = odd.or_else(|| named.iter().find(|&&(other, _)| !highest.supports(other)));
        let &(other, other_place) = odd.unwrap_or(&named[0]);
        let message = format!("no target has the features of both `{other}` and `{highest}`");
        let counterpart = format!("this module is for `{highest}`; retarget one of the two");
        report.conflict(Code::NeedsTarget, [(other_place, message), (highest_place, counterpart)]);
    }
    fitting
}

/// A module that states no size takes that of the others, as it takes that of the host in `ptxas`.
fn common_address_size<I>(modules: &[Module<I>], report: &mut Report) -> Option<AddressSize> {
    let mut stated = modules.iter().enumerate().filter_map(|(index, Module { header, .. })| {
        Some((header.address_size?, (index, header.address_size_span)))
    });
    let (size, place) = stated.next()?;
    if let Some((other, other_place)) = stated.find(|&(other, _)| other != size) {
        let (first, second) = (size.bits(), other.bits());
        let message = format!("addresses have {second} bits here, and {first} in another module");
        let counterpart = format!("addresses have {first} bits here");
        report.conflict(Code::InvalidDirective, [(other_place, message), (place, counterpart)]);
    }
    Some(size)
}

/// Whether the linked module has `option`. The modules whose code it bears on must agree.
fn is_needed<I: InstructionSet>(
    option: TargetOption,
    modules: &[Module<I>],
    report: &mut Report,
) -> bool {
    let has_option = |module: &Module<I>| {
        targets(module).any(|target| target.entries.contains(&TargetEntry::Option(option)))
    };
    if !modules.iter().any(has_option) {
        return false;
    }
    let first_affected = |wanted: bool| {
        let index =
            modules.iter().position(|it| has_option(it) == wanted && depends_on(it, option))?;
        Some((index, modules[index].header.targets.first()?.span))
    };
    let (with, without) = (first_affected(true), first_affected(false));
    if let (Some(with), Some(without)) = (with, without) {
        let message = format!("this module's code depends on `{option}`, which another lacks");
        let counterpart = format!("this module's code would change with `{option}`");
        report.conflict(Code::InvalidDirective, [(with, message), (without, counterpart)]);
    }
    with.is_some() || modules.iter().all(has_option)
}
