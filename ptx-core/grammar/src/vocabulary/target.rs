//! PTX versions, GPU architectures, and what a feature demands of them.

use std::fmt;

/// A version of the PTX ISA, such as `8.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The number before the dot.
    pub major: u32,
    /// The number after the dot.
    pub minor: u32,
}

impl Version {
    /// The newest version whose features this library knows.
    pub const LATEST: Self = Self::new(9, 5);

    /// The version `major.minor`.
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }

    /// Reads `8.5`.
    pub fn from_spelling(spelling: &str) -> Option<Self> {
        let (major, minor) = spelling.split_once('.').filter(|_| !spelling.contains('+'))?;
        Some(Self::new(major.parse().ok()?, minor.parse().ok()?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{}.{}", self.major, self.minor))
    }
}

/// A GPU architecture, such as `sm_90a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Architecture {
    /// The number after `sm_`.
    pub number: u32,
    /// The letter after the number.
    pub kind: ArchitectureKind,
}

/// How widely the features of an architecture carry over to later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ArchitectureKind {
    /// No letter: features that all later architectures have.
    Baseline,
    /// `f`: features that later members of the same family have.
    Family,
    /// `a`: features of this architecture alone.
    Specific,
}

impl Architecture {
    /// The architecture with this number and letter.
    pub const fn new(number: u32, kind: ArchitectureKind) -> Self {
        Self { number, kind }
    }

    /// Reads `sm_90a`, or its virtual name `compute_90a`.
    pub fn from_name(name: &str) -> Option<Self> {
        let rest = name.strip_prefix("sm_").or_else(|| name.strip_prefix("compute_"))?;
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let kind = match &rest[digits..] {
            "" => ArchitectureKind::Baseline,
            "f" => ArchitectureKind::Family,
            "a" => ArchitectureKind::Specific,
            _ => return None,
        };
        Some(Self::new(rest[..digits].parse().ok()?, kind))
    }

    /// Returns whether a module with this target may use the features that `required` introduces.
    pub fn supports(self, required: Self) -> bool {
        let (ours, theirs) = (self.renamed().number, required.renamed().number);
        match required.kind {
            ArchitectureKind::Baseline => self.number >= required.number,
            ArchitectureKind::Family => {
                self.kind != ArchitectureKind::Baseline
                    && ours / 10 == theirs / 10
                    && ours >= theirs
            }
            ArchitectureKind::Specific => self.kind == required.kind && ours == theirs,
        }
    }
}

impl fmt::Display for Architecture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.kind {
            ArchitectureKind::Baseline => "",
            ArchitectureKind::Family => "f",
            ArchitectureKind::Specific => "a",
        };
        formatter.pad(&format!("sm_{}{letter}", self.number))
    }
}

/// The version and target that a feature needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Gate {
    /// The first version that has the feature.
    pub version: Version,
    /// The target must support one of these. None is listed when any target will do.
    pub targets: &'static [Architecture],
}

impl Gate {
    /// A gate that needs `version`, and a target that supports one of `targets`.
    pub const fn new(version: Version, targets: &'static [Architecture]) -> Self {
        Self { version, targets }
    }

    /// Returns whether `target` has the feature.
    pub fn admits(&self, target: Architecture) -> bool {
        self.targets.is_empty() || self.targets.iter().any(|&required| target.supports(required))
    }
}

impl fmt::Display for Gate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        if self.version > Version::new(1, 0) || self.targets.is_empty() {
            write!(formatter, "PTX {}", self.version)?;
            separator = ", ";
        }
        for target in self.targets {
            write!(formatter, "{separator}{target}")?;
            separator = " or ";
        }
        Ok(())
    }
}
