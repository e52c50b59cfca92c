//! Finding which modules of two libraries are versions of each other.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::names::{StableNames, top_level_names};
use crate::tree::module::Module;
use crate::vocabulary::target::Architecture;

/// A name that is in more modules than this is ignored: it says little, and would take quadratic time.
const MOST_HOMES: usize = 64;

/// The target of a module and the names at its top level, which is all that [`pair_modules`] needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outline {
    target: Option<Architecture>,
    names: Vec<String>,
}

impl Outline {
    /// Returns the outline of `module`.
    pub fn of<I>(module: &Module<I>) -> Self {
        let stable = StableNames::of(module);
        let names = top_level_names(module).into_iter();
        let mut names = Vec::from_iter(names.map(|name| stable.get(name).to_owned()));
        names.sort_unstable();
        names.dedup();
        Self { target: module.header.architecture(), names }
    }
}

/// Pairs the modules of an old library with those of a new one, and returns their indexes.
///
/// Modules pair up by the names that they share, and among like ones by their targets. Each module
/// is in one pair, with `None` if the other library lacks it. Two lone modules always make a pair.
pub fn pair_modules(old: &[Outline], new: &[Outline]) -> Vec<(Option<usize>, Option<usize>)> {
    let (mut partners, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    let lone = (old.len() == 1 && new.len() == 1).then_some((0, 0));
    for (one, other) in lone.into_iter().chain(equal_pairs(old, new)).chain(similar_pairs(old, new))
    {
        if partners[one].is_none() && !is_taken[other] {
            (partners[one], is_taken[other]) = (Some(other), true);
        }
    }
    let added = (0..new.len()).filter(|&index| !is_taken[index]).map(|index| (None, Some(index)));
    (0..).map(Some).zip(partners).chain(added).collect()
}

/// Pairs the modules that have equal outlines, in their order.
fn equal_pairs(old: &[Outline], new: &[Outline]) -> Vec<(usize, usize)> {
    let mut waiting = HashMap::<_, Vec<_>>::default();
    for (index, outline) in new.iter().enumerate().rev() {
        waiting.entry(outline).or_default().push(index);
    }
    let pair = |(index, outline)| Some((index, waiting.get_mut(outline)?.pop()?));
    old.iter().enumerate().filter_map(pair).collect()
}

/// Returns the pairs that share a name, or that both have none, with the likeliest first.
fn similar_pairs(old: &[Outline], new: &[Outline]) -> Vec<(usize, usize)> {
    let mut homes = HashMap::<_, Vec<_>>::default();
    for (index, outline) in new.iter().enumerate() {
        outline.names.iter().for_each(|name| homes.entry(name).or_default().push(index));
    }
    let mut shared = HashMap::<_, usize>::default();
    for (one, outline) in old.iter().enumerate() {
        let lists = outline.names.iter().filter_map(|name| homes.get(name));
        for &other in lists.filter(|list| list.len() <= MOST_HOMES).flatten() {
            *shared.entry((one, other)).or_default() += 1;
        }
    }
    let mut pairs = Vec::from_iter(shared.keys().copied());
    pairs.sort_by_cached_key(|&pair @ (one, other)| {
        let percent = 200 * shared[&pair] / (old[one].names.len() + new[other].names.len());
        (Reverse((percent >= 50, old[one].target == new[other].target, percent)), pair)
    });
    let nameless =
        |all: &[Outline]| Vec::from_iter((0..all.len()).filter(|&it| all[it].names.is_empty()));
    pairs.extend(nameless(old).into_iter().zip(nameless(new)));
    pairs
}
