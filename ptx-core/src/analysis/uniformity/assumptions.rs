//! What a caller knows of a launch beyond the code.

use crate::tree::function::Dim3;

/// What is known of the shape of a block, which decides the threads that share a warp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockShape {
    /// Nothing. Then `%tid.x / 32` is not uniform: in a block of 48 by 2, the second warp spans two rows.
    #[default]
    Any,
    /// The block has one dimension.
    Flat,
    /// `%ntid.x` is a multiple of 32.
    WholeWarps,
    /// The block has this shape.
    Exactly(Dim3),
}

/// Promises about a launch that let [`Uniformity`](super::Uniformity) say more. The default makes none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assumptions {
    pub(super) shape: BlockShape,
    pub(super) has_uniform_loads: bool,
}

impl Assumptions {
    /// Promises a shape of block. A kernel's `.reqntid` takes its place.
    #[must_use]
    pub fn with_block(self, shape: BlockShape) -> Self {
        Self { shape, ..self }
    }

    /// Promises that threads get the same value from a plain load of one address.
    ///
    /// That holds for code without races whose threads pass data only across barriers. It does not
    /// hold under a lock.
    #[must_use]
    pub fn with_uniform_loads(self, has_uniform_loads: bool) -> Self {
        Self { has_uniform_loads, ..self }
    }
}
