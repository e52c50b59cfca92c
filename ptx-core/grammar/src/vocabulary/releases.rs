//! The versions and architectures that exist.

use super::target::ArchitectureKind::{Baseline, Family, Specific};
use super::target::{Architecture, ArchitectureKind, Version};

/// A [`Gate`](crate::vocabulary::target::Gate), written `gate!(7, 8)` or `gate!(7, 8, sm 90)`.
#[macro_export]
macro_rules! gate {
    ($major:literal, $minor:literal $(, sm $number:literal)?) => {
        $crate::vocabulary::target::Gate::new(
            $crate::vocabulary::target::Version::new($major, $minor),
            const { &[$($crate::vocabulary::target::Architecture::new($number, $crate::vocabulary::target::ArchitectureKind::Baseline))?] },
        )
    };
}
pub use gate;

/// The last minor number of each major version, from 1 on.
const LAST_MINOR: [u32; 9] = [5, 3, 2, 3, 1, 5, 8, 8, Version::LATEST.minor];

/// Each architecture that ptxas knows, and the first version that may name it.
pub const ARCHITECTURES: &[(Architecture, Version)] = &[
    since(10, Baseline, 1, 0),
    since(11, Baseline, 1, 0),
    since(12, Baseline, 1, 2),
    since(13, Baseline, 1, 2),
    since(20, Baseline, 2, 0),
    since(21, Baseline, 2, 0),
    since(30, Baseline, 3, 0),
    since(32, Baseline, 4, 0),
    since(35, Baseline, 3, 1),
    since(37, Baseline, 4, 1),
    since(50, Baseline, 4, 0),
    since(52, Baseline, 4, 1),
    since(53, Baseline, 4, 2),
    since(60, Baseline, 5, 0),
    since(61, Baseline, 5, 0),
    since(62, Baseline, 5, 0),
    since(70, Baseline, 6, 0),
    since(72, Baseline, 6, 1),
    since(75, Baseline, 6, 3),
    since(80, Baseline, 7, 0),
    since(82, Baseline, 6, 2),
    since(86, Baseline, 7, 1),
    since(87, Baseline, 7, 4),
    since(88, Baseline, 9, 0),
    since(89, Baseline, 7, 8),
    since(90, Baseline, 7, 8),
    since(90, Specific, 8, 0),
    since(100, Baseline, 8, 6),
    since(100, Family, 8, 8),
    since(100, Specific, 8, 6),
    since(101, Baseline, 8, 6),
    since(101, Family, 8, 8),
    since(101, Specific, 8, 6),
    since(103, Baseline, 8, 8),
    since(103, Family, 8, 8),
    since(103, Specific, 8, 8),
    since(107, Baseline, 9, 4),
    since(107, Family, 9, 4),
    since(107, Specific, 9, 4),
    since(110, Baseline, 9, 0),
    since(110, Family, 9, 0),
    since(110, Specific, 9, 0),
    since(120, Baseline, 8, 7),
    since(120, Family, 8, 8),
    since(120, Specific, 8, 7),
    since(121, Baseline, 8, 8),
    since(121, Family, 8, 8),
    since(121, Specific, 8, 8),
];

const fn since(
    number: u32,
    kind: ArchitectureKind,
    major: u32,
    minor: u32,
) -> (Architecture, Version) {
    (Architecture::new(number, kind), Version::new(major, minor))
}

impl Version {
    /// Returns every version up to [`LATEST`](Self::LATEST), from the oldest on.
    pub fn known() -> impl DoubleEndedIterator<Item = Self> + Clone {
        let of_major = |(major, last)| (0..=last).map(move |minor| Self::new(major, minor));
        (1..Self::LATEST.major + 1).zip(LAST_MINOR).flat_map(of_major)
    }

    /// Returns whether NVIDIA has released this version, as far as this library knows.
    pub fn is_released(self) -> bool {
        (1..).zip(LAST_MINOR).any(|(major, last)| major == self.major && self.minor <= last)
    }
}

impl Architecture {
    /// Returns the first version whose `.target` may name this architecture, or `None` if it is unknown.
    pub fn first_version(self) -> Option<Version> {
        let entry = ARCHITECTURES.iter().find(|(known, _)| *known == self);
        entry.map(|&(_, version)| version)
    }
}
