//! A hash map that keeps consecutive names close together in memory.
//!
//! Compilers number labels in about the order of use. An ordinary hash scatters
//! `L100` to `L109` over the table, so that in a huge function each lookup misses the cache.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher};

use foldhash::fast::{FoldHasher, RandomState};

pub(super) type ClusteredMap<K, V> = HashMap<K, V, Clustered>;

#[derive(Clone, Debug, Default)]
pub(super) struct Clustered(RandomState);

impl BuildHasher for Clustered {
    type Hasher = ClusteredHasher;

    #[inline]
    fn build_hasher(&self) -> ClusteredHasher {
        ClusteredHasher { cluster: self.0.build_hasher(), offset: 0 }
    }
}

/// Hashes all of a name but its last byte, and then adds that.
pub(super) struct ClusteredHasher {
    cluster: FoldHasher<'static>,
    offset: u64,
}

impl Hasher for ClusteredHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        if let Some((last, start)) = bytes.split_last() {
            self.cluster.write(start);
            self.offset = u64::from(*last);
        }
    }

    #[inline]
    fn write_usize(&mut self, length: usize) {
        self.cluster.write_usize(length);
    }

    #[inline]
    fn finish(&self) -> u64 {
        // The low bits choose the bucket. The map tells neighbours apart by the top seven.
        self.cluster.finish().wrapping_add(self.offset) ^ self.offset << 57
    }
}
