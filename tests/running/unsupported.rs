//! Every form runs, or `docs/unsupported.md` says why not.

use std::collections::BTreeSet;

use fastrand::Rng;
use ptx_instructions::check::FragmentOptions;
use ptx_instructions::vocabulary::Architecture;
use ptx_instructions::{Instruction, InstructionSet};
use ptx_workspace::instances::Outline;

use crate::forms::{covering, is_valid};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/unsupported.md");

/// A row may be for a rare combination, so its mnemonic's forms are drawn again until one has it.
const ROUNDS: usize = 20;

/// One piece of code in the first column of a table of instructions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Listed<'a> {
    pattern: &'a str,
    /// In a row that starts with "Some", the text that must quote the runner's reason.
    only_for: Option<&'a str>,
}

fn listed(page: &str) -> Vec<Listed<'_>> {
    let (instructions, _) = page.split_once("\n## Operands").unwrap();
    let rows = instructions.lines().filter_map(|line| line.strip_prefix("| ")?.split_once(" | "));
    let mut all = Vec::new();
    for (code, reason) in rows {
        let only_for = code.starts_with("Some ").then_some(reason);
        for pattern in code.split('`').skip(1).step_by(2) {
            assert!(reason.ends_with(". |"), "`{pattern}` has no reason");
            all.push(Listed { pattern, only_for });
        }
    }
    all
}

impl Listed<'_> {
    /// Returns whether an instruction has the mnemonic and all the modifiers of the pattern.
    fn matches(self, instruction: &Instruction) -> bool {
        let (view, mut words) = (instruction.view(), self.pattern.split('.'));
        let is_like = |modifier: &str, word: &str| match word.strip_suffix('*') {
            Some(start) => modifier[1..].starts_with(start),
            None => modifier[1..] == *word,
        };
        words.next() == Some(view.mnemonic())
            && words.all(|word| view.modifiers().any(|modifier| is_like(modifier, word)))
    }

    fn explains(self, reason: &str) -> bool {
        self.only_for.is_none_or(|text| text.to_lowercase().contains(&reason.to_lowercase()))
    }
}

fn refusal(instruction: &Instruction) -> Option<String> {
    let gpus = ["sm_100a", "sm_90a", "sm_120a"];
    instruction.view().refusal_to_run(gpus.map(|name| Architecture::from_name(name).unwrap()))
}

/// Returns why an instruction cannot run, unless it can with these or other operands.
fn lasting_refusal(outline: &Outline, instruction: &Instruction, rng: &mut Rng) -> Option<String> {
    let reason = refusal(instruction)?;
    // Some operands are drawn as vectors, which `ptxas` takes though the manual has none.
    let tries = if reason.contains("its operands") { 200 } else { 0 };
    let mut others = (0..tries).filter_map(|_| outline.instance(rng).to_string().parse().ok());
    others.all(|other| refusal(&other).is_some()).then_some(reason)
}

#[test]
fn every_form_runs_or_is_listed_with_a_reason() {
    let page = std::fs::read_to_string(PAGE).unwrap();
    let (listed, options, mut rng) = (listed(&page), FragmentOptions::new(), Rng::with_seed(1));
    let (mut unused, mut faults) = (BTreeSet::from_iter(listed.clone()), BTreeSet::new());
    let never_runs = |instruction: &Instruction| {
        listed.iter().find(|it| it.only_for.is_none() && it.matches(instruction))
    };
    // Checking is slow, and needless where the page and the runner plainly agree.
    let counts = |it: &Instruction| {
        never_runs(it).is_some() == refusal(it).is_some() || is_valid(it, &options)
    };
    let forms = Instruction::TABLE.forms(None);
    for (round, form) in (0..ROUNDS).flat_map(|round| forms.iter().map(move |&form| (round, form)))
    {
        let may_need = |it: &Listed<'_>| form.accepts(it.pattern.split('.').next().unwrap());
        if round > 0 && !unused.iter().any(may_need) {
            continue;
        }
        let instances = covering(form, true, &mut rng, counts);
        if round == 0 && instances.is_empty() {
            faults.insert(format!("no valid instruction of {} was drawn", form.name));
        }
        for (outline, instruction) in instances {
            let head = String::from_iter(form.words(outline.codes));
            let Some(reason) = lasting_refusal(&outline, &instruction, &mut rng) else {
                let stale = never_runs(&instruction);
                faults.extend(stale.map(|it| format!("{head} runs, despite `{}`", it.pattern)));
                continue;
            };
            let covers = |it: &Listed<'_>| it.matches(&instruction) && it.explains(&reason);
            unused.retain(|it| !covers(it));
            if !listed.iter().any(covers) {
                faults.insert(format!("{head} is not listed: {reason}"));
            }
        }
    }
    faults.extend(unused.into_iter().map(|it| format!("nothing needs `{}`", it.pattern)));
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
}
