//! Finds the readings of each statement, and decides whose errors are reported.
//!
//! A *reading* is the text that a statement has under one choice of `#if` arms. Only the build
//! knows which conditions go together, so a wrong reading may never be compiled. Its errors are
//! reported if all readings are wrong, or if all that share one of its arms are.

use super::assembly::Assembly;
use super::cpp::widths::Widths;
use super::options::{SourceLanguage, SourceOptions};
use super::outline::Outline;
use super::preprocess::Program;
use super::preprocess::condition::Truth;
use super::{cpp, rust};

/// Calls `take` with the readings of each statement of `program`, in order.
pub(super) fn read_statements<'a>(
    source: &[u8],
    program: &'a Program<'a>,
    options: SourceOptions,
    take: &mut dyn FnMut(Vec<Assembly<'a>>),
) {
    let (tokens, is_rust) = (&program.tokens[..], options.language == SourceLanguage::Rust);
    let mut sites = Outline::new(source, tokens, options, false).statements.into_iter().peekable();
    let mut widths = Widths::default();
    for expansion in &program.expansions {
        let mut statements: Vec<Vec<_>> = Vec::new();
        for reading in &expansion.readings {
            let (mut count, mut next) = (0, reading.tokens.start);
            while let Some(site) = sites.next_if(|site| site.keyword < reading.tokens.end) {
                let read = if is_rust { rust::read } else { cpp::read };
                let blank = (site.keyword >= next).then(|| Assembly::new(site, expansion, reading));
                let Some(mut assembly) = blank.and_then(|blank| read(tokens, blank)) else {
                    continue;
                };
                // In C++, an operand may hold a statement of its own.
                match is_rust {
                    true => next = site.keyword + assembly.tokens.len(),
                    false => widths.check(tokens, &mut assembly),
                }
                match statements.get_mut(count) {
                    Some(readings) => readings.push(assembly),
                    None => statements.push(vec![assembly]),
                }
                count += 1;
            }
        }
        statements.into_iter().for_each(&mut *take);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// The reading is checked for the GPU and release that the user named.
    Held,
    /// It is checked for what is wrong on every GPU.
    Free,
    /// It is wrong, but there may be no build that has it.
    Excused,
}

/// Decides how each reading of one statement is checked.
///
/// `fails(reading, is_held)` says whether it has an error, for the named build or on every GPU.
pub(super) fn standings(
    readings: &[Assembly<'_>],
    fails: impl Fn(&Assembly<'_>, bool) -> bool,
) -> Vec<Standing> {
    // A macro may have readings in which the statement does not occur at all.
    let all = &readings[0].expansion.readings;
    let is_split = all.len() > 1;
    let is_wrong = Vec::from_iter(readings.iter().map(|each| is_split && fails(each, false)));
    let is_always_wrong = is_wrong.iter().filter(|&&is_wrong| is_wrong).count() == all.len();
    let is_wrong_arm = |arm: &usize| {
        let mut judged = readings.iter().zip(&is_wrong);
        judged.all(|(each, &is_wrong)| is_wrong || !each.reading.free_choices.contains(arm))
    };
    let possible = readings.iter().filter(|each| each.reading.chosen.on_target != Truth::No);
    let always_fails_on_target = possible.filter(|each| !is_split || fails(each, true)).count()
        == all.iter().filter(|each| each.chosen.on_target != Truth::No).count();
    let standing = |(each, &is_wrong): (&Assembly<'_>, &bool)| match each.reading.chosen.on_target {
        Truth::Yes if each.is_compiled() => Standing::Held,
        Truth::Maybe if each.is_compiled() && always_fails_on_target => Standing::Held,
        _ if !is_wrong || is_always_wrong => Standing::Free,
        _ if each.reading.free_choices.iter().any(is_wrong_arm) => Standing::Free,
        _ => Standing::Excused,
    };
    readings.iter().zip(&is_wrong).map(standing).collect()
}
