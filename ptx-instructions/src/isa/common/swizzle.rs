//! The swizzles of shared memory, which tensor copies and tensor cores share.

use crate::run::define::Swizzle;

/// Applies a swizzle to a shared address. The mapping is its own inverse.
///
/// The number of the 128-byte line picks the exchange, so a tile should start where the pattern does.
#[inline(always)]
pub(crate) fn swizzled(swizzle: Swizzle, address: u32) -> u32 {
    let line = address >> 7;
    address
        ^ match swizzle {
            Swizzle::Bytes32 => line % 2 * 16,
            Swizzle::Bytes64 => line % 4 * 16,
            Swizzle::Bytes128 => line % 8 * 16,
            Swizzle::Bytes128Atom32 => line % 4 * 32,
            Swizzle::Bytes128Atom32Flip8 => line % 4 * 32 + line % 2 * 8,
            Swizzle::Bytes128Atom64 => line % 2 * 64,
            Swizzle::None => 0,
        }
}
