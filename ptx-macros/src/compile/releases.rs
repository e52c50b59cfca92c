//! The versions and targets that a gate may name. A test compares them with those of `ptx-core`.

use std::fmt;

/// A target such as `sm_90a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Architecture {
    pub(super) number: u32,
    pub(super) kind: ArchitectureKind,
}

/// The variants are those of `ptx-core`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ArchitectureKind {
    Baseline,
    Family,
    Specific,
}

use ArchitectureKind::{Baseline, Family, Specific};

/// The targets below `sm_100`, to which no more will be added. Only `sm_90` has a letter.
const OLD_NUMBERS: [u32; 26] = [
    10, 11, 12, 13, 20, 21, 30, 32, 35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 82, 86, 87, 88,
    89, 90,
];

/// The later targets that exist so far, each with both letters.
const NEW_NUMBERS: [u32; 7] = [100, 101, 103, 107, 110, 120, 121];

/// The last minor number of each major version that has ended, from 1 on.
const LAST_MINOR: [u32; 8] = [5, 3, 2, 3, 1, 5, 8, 8];

/// Numbers from these on are taken for slips, such as `sm_900` and `ptx 80.0`, not for the future.
const IMPLAUSIBLE_TARGET: u32 = 200;
const IMPLAUSIBLE_MAJOR: u32 = 20;

impl Architecture {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let rest = name.strip_prefix("sm_")?;
        let lettered = [('a', Specific), ('f', Family)]
            .into_iter()
            .find_map(|(letter, kind)| Some((rest.strip_suffix(letter)?, kind)));
        let (number, kind) = lettered.unwrap_or((rest, Baseline));
        Some(Self { number: number.parse().ok()?, kind })
    }

    /// Returns the targets that exist, oldest first.
    pub(crate) fn known() -> Vec<Self> {
        let mut known = OLD_NUMBERS.map(|number| Self { number, kind: Baseline }).to_vec();
        known.push(Self { number: 90, kind: Specific });
        for number in NEW_NUMBERS {
            known.extend([Baseline, Family, Specific].map(|kind| Self { number, kind }));
        }
        known
    }

    /// Whether the target exists, or may come to.
    pub(super) fn is_plausible(self) -> bool {
        match (self.number, self.kind) {
            (100..IMPLAUSIBLE_TARGET, _) | (90, Specific) => true,
            (number, kind) => kind == Baseline && OLD_NUMBERS.contains(&number),
        }
    }

    /// Whether this target has the features of `required`.
    pub(crate) fn supports(self, required: Self) -> bool {
        // PTX 9.0 renamed sm_101 to sm_110, which is a family of its own.
        let current = |number| if number == 101 { 110 } else { number };
        let (ours, theirs) = (current(self.number), current(required.number));
        match required.kind {
            Baseline => self.number >= required.number,
            Family => self.kind != Baseline && ours / 10 == theirs / 10 && ours >= theirs,
            Specific => self.kind == Specific && ours == theirs,
        }
    }
}

impl fmt::Display for Architecture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.kind {
            Baseline => "",
            Family => "f",
            Specific => "a",
        };
        write!(formatter, "sm_{}{letter}", self.number)
    }
}

/// Returns the last minor number of a major version that has ended.
pub(super) fn last_minor(major: u32) -> Option<u32> {
    LAST_MINOR.get(usize::try_from(major).ok()?.checked_sub(1)?).copied()
}

/// Whether the version exists, or may come to.
pub(crate) fn is_plausible_version((major, minor): (u32, u32)) -> bool {
    (1..IMPLAUSIBLE_MAJOR).contains(&major) && minor <= last_minor(major).unwrap_or(9)
}
