//! The groups of threads that can agree on something.

use std::fmt;

/// The widest group whose threads are known to agree. A wider one compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Uniform {
    /// Even the lanes of a warp may differ.
    Unknown,
    /// The 32 threads of each warp agree.
    Warp,
    /// The 128 threads of each warpgroup agree.
    Warpgroup,
    /// The threads of each block agree.
    Block,
    /// All threads of the launch agree.
    Grid,
}

impl Uniform {
    /// All levels, from the narrowest.
    pub(super) const ALL: [Self; 5] =
        [Self::Unknown, Self::Warp, Self::Warpgroup, Self::Block, Self::Grid];

    /// Returns the variant's name in lowercase.
    pub const fn as_str(self) -> &'static str {
        ["unknown", "warp", "warpgroup", "block", "grid"][self as usize]
    }
}

impl fmt::Display for Uniform {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
