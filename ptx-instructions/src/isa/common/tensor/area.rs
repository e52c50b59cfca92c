//! Addresses in tensor memory, and the blocks that an instruction works on.
//!
//! The 128 lanes are four *quarters* of 32. Each warp of a warpgroup reaches one, and each has its own
//! part of the tensor core.

use std::ops::Range;

use crate::run::define::*;

pub(crate) const QUARTERS: u32 = 4;
pub(crate) const QUARTER: u32 = 32;
/// The columns that a row of A takes, and that a shift moves.
pub(crate) const ROW_COLUMNS: u32 = 8;

/// Returns the area of a block's tensor memory that starts at an address.
pub(crate) fn area_at(rank: usize, address: u32, lanes: u32, columns: u32) -> TensorArea {
    // CUTLASS keeps the number of a byte in the top two bits.
    TensorArea { rank, lane: address >> 16 & 0x3FFF, column: address & 0xFFFF, lanes, columns }
}

/// Returns `area`, moved on by `quarter` times 32 lanes.
pub(crate) fn in_quarter(area: TensorArea, quarter: u32) -> TensorArea {
    TensorArea { lane: area.lane + quarter * QUARTER, ..area }
}

/// Fails unless an area of 32 or 16 lanes is all of a quarter, or one of its halves.
pub(crate) fn aligned(area: TensorArea, lane: usize) -> Outcome<TensorArea> {
    if area.lane.is_multiple_of(area.lanes) {
        return Ok(area);
    }
    let message = format!(
        "an access to {} lanes of tensor memory cannot start at lane {}",
        area.lanes, area.lane
    );
    Err(Halt::fault(Code::Misaligned, lane, message))
}

/// Whether an instruction works on its own block, or on both of a pair.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub blocks: u32,
}

impl Group {
    pub fn of(head: &Head<'_>) -> Self {
        Self { blocks: if head.has(".cta_group::2") { 2 } else { 1 } }
    }

    pub fn ranks(self, warp: &Warp<'_>) -> Outcome<Range<usize>> {
        let blocks = self.blocks as usize;
        if !warp.cluster_blocks().is_multiple_of(blocks) {
            let message = format!(
                "`.cta_group::2` needs pairs of blocks, but a cluster has {}",
                warp.cluster_blocks()
            );
            return Err(Halt::fault(Code::OperandRange, first(warp.lanes()), message));
        }
        let start = warp.rank() / blocks * blocks;
        Ok(start..start + blocks)
    }
}

/// How the work in a queue reads and writes tensor memory.
#[derive(Clone, Copy)]
pub(crate) struct Accesses {
    pub load: Access,
    pub store: Access,
}

impl Accesses {
    pub fn new(queue: Queue, is_pipelined: bool) -> Self {
        let completion = Completion::Queue(queue);
        let access = |direction| Access {
            completion,
            is_pipelined,
            ..Access::plain(MemorySpace::Tensor, direction)
        };
        Self { load: access(Direction::Load), store: access(Direction::Store) }
    }

    /// Moves the rows of A one lane towards lane 0, within each quarter. Its last lane keeps its row.
    pub fn shift(&self, warp: &mut Warp<'_>, lane: usize, rank: usize, address: u32) -> Outcome {
        let first = area_at(rank, address, QUARTER - 1, ROW_COLUMNS);
        if first.lane != 0 {
            let message =
                "the manual does not say what a shift moves that starts at another lane than 0";
            return Err(Halt::fault(Code::Unsupported, lane, message));
        }
        for area in (0..QUARTERS).map(|quarter| in_quarter(first, quarter)) {
            let words =
                warp.read_tensor(&self.load, lane, TensorArea { lane: area.lane + 1, ..area })?;
            warp.write_tensor(&self.store, lane, area, &words)?;
        }
        Ok(())
    }
}

/// Returns the bit offset of a padded element within its byte of tensor memory. The other bits are zero.
pub(crate) fn place_in_byte(bits: u32) -> u32 {
    if bits == 4 { 2 } else { 0 }
}
