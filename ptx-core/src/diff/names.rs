//! The names by which functions and variables of two builds are matched.
//!
//! `nvcc` puts a hash of the source file into the name of all that is `static` or in an unnamed
//! namespace, so those names change from build to build.

use foldhash::{HashMap, HashSet};

use crate::tree::module::{Item, Module};

/// What a part of a mangled name starts with if it holds a hash.
const HASHED_PARTS: [&str; 2] = ["_INTERNAL_", "_GLOBAL__N__"];

/// The least length of a hashed part. If the two digits before a part are less, its length has three.
const SHORTEST_PART: usize = 30;

/// The names of a module's top level that have a hash, each without it.
#[derive(Default)]
pub(super) struct StableNames<'a>(HashMap<&'a str, String>);

impl<'a> StableNames<'a> {
    /// Collects the names of `module`. Two that differ only in their hashes keep them.
    pub fn of<I>(module: &'a Module<I>) -> Self {
        let mut owners = HashMap::<_, HashSet<_>>::default();
        for name in top_level_names(module) {
            without_hashes(name)
                .into_iter()
                .for_each(|it| _ = owners.entry(it).or_default().insert(name));
        }
        let unique = owners.into_iter().filter(|(_, names)| names.len() == 1);
        Self(
            unique
                .filter_map(|(stable, names)| Some((names.into_iter().next()?, stable)))
                .collect(),
        )
    }

    pub fn get<'n>(&'n self, name: &'n str) -> &'n str {
        self.0.get(name).map_or(name, String::as_str)
    }

    /// Returns `text` without the hashes of the names in it.
    pub fn in_text(&self, text: String) -> String {
        if !HASHED_PARTS.iter().any(|part| text.contains(part)) {
            return text;
        }
        let is_gap = |letter: char| !letter.is_ascii_alphanumeric() && !"_$%".contains(letter);
        let words = text.split_inclusive(is_gap).flat_map(|piece| {
            let word = piece.trim_end_matches(is_gap);
            [self.get(word), &piece[word.len()..]]
        });
        words.collect()
    }
}

/// Returns the names of the functions, prototypes and variables.
pub(super) fn top_level_names<I>(module: &Module<I>) -> Vec<&str> {
    let mut names = Vec::new();
    for item in &module.items {
        match item {
            Item::Function(function) => names.push(function.name().as_str()),
            Item::Prototype(prototype) => names.push(prototype.signature.name.as_str()),
            Item::Variable(it) => names.extend(it.declarators.iter().map(|it| it.name.as_str())),
            _ => {}
        }
    }
    names
}

/// Returns `name` with a `?` for each hashed part and the length before it, if it has any.
fn without_hashes(name: &str) -> Option<String> {
    let (mut stable, mut rest) = (String::new(), name);
    while let Some((start, end)) = first_hashed_part(rest) {
        stable.extend([&rest[..start], "?"]);
        rest = &rest[end..];
    }
    (!stable.is_empty()).then(|| stable + rest)
}

fn first_hashed_part(name: &str) -> Option<(usize, usize)> {
    let starts_part = |&at: &usize| HASHED_PARTS.iter().any(|it| name[at..].starts_with(it));
    let part = name.match_indices('_').map(|(at, _)| at).find(starts_part)?;
    [2, 3].into_iter().find_map(|digits| {
        let start = part.checked_sub(digits)?;
        let length: usize = name[start..part].parse().ok()?;
        (SHORTEST_PART..=name.len() - part).contains(&length).then_some((start, part + length))
    })
}
