//! What threads agree on in the special registers.

use super::assumptions::BlockShape;
use super::bits::Bits;
use super::level::Uniform;
use crate::analysis::reflect::launch::LaunchBounds;
use crate::tree::function::{Dim3, Signature};
use crate::vocabulary::special_register::SpecialRegister;

/// The most threads that a block can have.
pub(crate) const MOST_THREADS: u32 = 1024;

/// Returns the number of threads in a block of this shape, unless no GPU could launch it.
pub(crate) fn thread_count(shape: Dim3) -> Option<u32> {
    let count = shape.x.checked_mul(shape.y)?.checked_mul(shape.z)?;
    (1..=MOST_THREADS).contains(&count).then_some(count)
}

/// Returns one component of `%tid` for the thread with this position in its block.
pub(crate) fn thread_index(shape: Dim3, thread: u32, axis: usize) -> u64 {
    [thread % shape.x, thread / shape.x % shape.y, thread / (shape.x * shape.y)][axis].into()
}

/// The components of `%tid` and `%ntid` in one function.
pub(super) struct SpecialRegisters {
    indexes: [Bits; 3],
    sizes: [Bits; 3],
}

impl SpecialRegisters {
    pub fn new(signature: &Signature, shape: BlockShape) -> Self {
        let bounds = LaunchBounds::of(signature);
        let most = bounds.max_threads.and_then(thread_count).unwrap_or(MOST_THREADS);
        let index = Bits::UNKNOWN & Bits::constant((most.next_power_of_two() - 1).into());
        let size = Bits::opaque(Uniform::Grid) & Bits::constant((2 * MOST_THREADS - 1).into());
        match bounds.required_threads.map_or(shape, BlockShape::Exactly) {
            BlockShape::Exactly(shape) if thread_count(shape).is_some() => Self::of_shape(shape),
            BlockShape::Flat => {
                let mut flat = Self::of_shape(Dim3::new(most, 1, 1));
                flat.sizes[0] = size;
                flat
            }
            BlockShape::WholeWarps => {
                let (warp, lane) = (index.broadcast(), index & Bits::constant(31));
                let sizes = [size & Bits::constant(!31), size, size];
                Self { indexes: [warp | lane, warp, warp], sizes }
            }
            _ => Self { indexes: [index; 3], sizes: [size; 3] },
        }
    }

    /// Compares the index of each thread with that of the first in its warp, warpgroup and block.
    fn of_shape(shape: Dim3) -> Self {
        let sizes = [shape.x, shape.y, shape.z];
        let indexes = std::array::from_fn(|axis| {
            let (mut first, mut varying) = ([0; 4], [0; 4]);
            let threads = if sizes[axis] == 1 { 0 } else { shape.x * shape.y * shape.z };
            for thread in 0..threads {
                let index = thread_index(shape, thread, axis);
                for (group, size) in [32, 128, MOST_THREADS, MOST_THREADS].into_iter().enumerate() {
                    if thread % size == 0 {
                        first[group] = index;
                    }
                    varying[group] |= index ^ first[group];
                }
            }
            Bits::new(!varying[3], 0, |group| varying[group])
        });
        Self { indexes, sizes: sizes.map(|size| Bits::constant(size.into())) }
    }

    pub fn get(&self, register: SpecialRegister, component: Option<usize>) -> Bits {
        use SpecialRegister::*;
        Bits::opaque(match (register, component) {
            (Tid, Some(axis @ ..3)) => return self.indexes[axis],
            (Ntid, Some(axis @ ..3)) => return self.sizes[axis],
            (Laneid, _) => return Bits::UNKNOWN & Bits::constant(31),
            (Warpid | Smid, _) => Uniform::Warp,
            (Ctaid | Clusterid | ClusterCtaid | ClusterCtarank, _) => Uniform::Block,
            (ReservedSmemOffsetBegin | ReservedSmemOffsetEnd | ReservedSmemOffsetCap, _)
            | (ReservedSmemOffset0 | ReservedSmemOffset1, _) => Uniform::Block,
            (Ntid | Nctaid | Nwarpid | Nsmid | Gridid | CurrentGraphExec, _)
            | (IsExplicitCluster | Nclusterid | ClusterNctaid | ClusterNctarank, _)
            | (TotalSmemSize | AggrSmemSize | DynamicSmemSize, _) => Uniform::Grid,
            _ if register.as_str().starts_with("%envreg") => Uniform::Grid,
            _ => Uniform::Unknown,
        })
    }
}
