//! Values that an `also` or `tolerate` entry adds in vain, because the rules refuse them.

use crate::block::instances::space::Space;
use crate::block::notation::Definition;
use crate::block::problem::{Lint, Problems};
use crate::block::validate::definitions::Definitions;
use crate::collect::CollectVec;
use crate::evaluate::Instance;

pub(super) fn check(
    added: &[Definition],
    definitions: &Definitions<'_>,
    spaces: &[Space<'_>],
    problems: &mut Problems,
) {
    for member in added.iter().flat_map(|definition| &definition.members) {
        let values = definitions.spellings(&member.pieces, 0, member.at).unwrap_or_default();
        let has_it =
            |value: &&String| spaces.iter().any(|space| slots_for(space, value).next().is_some());
        let is_refused = |value: &&String| !spaces.iter().any(|space| admits(space, value));
        if let Some(value) = values.iter().filter(has_it).find(is_refused) {
            problems.warn(
                Lint::NeverMet,
                member.at,
                format_args!("the family's rules refuse every instruction that has `{value}`"),
                "paste its form as a block of its own, which those rules do not reach",
            );
        }
    }
}

fn slots_for(space: &Space<'_>, value: &str) -> impl Iterator<Item = usize> {
    (0..space.slots.len()).filter(move |&slot| space.slots[slot].values.contains(&value))
}

fn admits(space: &Space<'_>, value: &str) -> bool {
    let rules = space.rules().map(|(_, rule)| rule).collect_vec();
    slots_for(space, value).any(|slot| {
        space.is_possible(&|probe| probe.spelling(slot) == value && probe.keeps(&rules))
    })
}
