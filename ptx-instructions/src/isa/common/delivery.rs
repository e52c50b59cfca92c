//! The destinations of an asynchronous copy, and the barriers that it signals.

use std::ops::Range;

use super::atomic::updater;
use super::mbarrier::multicast;
use crate::run::define::*;

/// More bytes than any shared memory has, which bounds what one copy may allocate.
pub(crate) const MOST_BYTES: u64 = 1 << 20;

/// The destination of an instruction, with its `mbar` and its `ctaMask` if it has them.
pub(crate) struct Destination {
    data: Access,
    barrier: Option<Access>,
    ranks: Option<Slot>,
    reaches_all: bool,
    /// Whether the barrier may lie in the other block of a pair.
    is_paired: bool,
}

/// The destination addresses of one lane's copy. Each has an access that names its `mbarrier` or queue.
pub(crate) struct Delivery {
    lane: usize,
    targets: Vec<(Access, u64)>,
}

/// Returns the access through an operand, as one of the asynchronous proxy.
pub(crate) fn in_async_proxy(head: &Head<'_>, operand: &str) -> Result<Access, Unsupported> {
    Ok(Access { is_in_async_proxy: true, ..head.access(operand)? })
}

/// Returns `access` with no alignment, for the pieces of a range whose start has been checked.
pub(crate) fn piecewise(access: &Access) -> Access {
    Access { alignment: 1, ..*access }
}

/// Returns the size of a bulk operation, which must be a multiple of `unit`.
pub(crate) fn bulk_size(warp: &Warp<'_>, size: Slot, lane: usize, unit: u64) -> Outcome<usize> {
    match warp.value(size, lane) {
        size if size > MOST_BYTES => Err(Halt::fault(
            Code::OutOfBounds,
            lane,
            format!("{size} bytes are more than shared memory has"),
        )),
        size if size.is_multiple_of(unit) => Ok(size as usize),
        size => Err(Halt::fault(
            Code::Misaligned,
            lane,
            format!("the size {size} is no multiple of {unit}"),
        )),
    }
}

impl Destination {
    pub fn new(head: &Head<'_>, data: Access) -> Result<Self, Unsupported> {
        if head.modifiers().any(|word| word.starts_with(".mbarrier::report::validity")) {
            return Err("reports of validity to an `mbarrier` are not modelled".into());
        }
        Ok(Self {
            data,
            barrier: head.optional("mbar").map(|_| head.access("mbar")).transpose()?,
            ranks: head.optional("ctaMask"),
            reaches_all: head.has(".multicast::cluster::all"),
            is_paired: head.has(".cta_group::2"),
        })
    }

    /// Returns the address that a lane gives.
    pub fn address(&self, warp: &Warp<'_>, lane: usize) -> u64 {
        warp.value(self.data.address, lane)
    }

    /// Starts a lane's copy, which may touch `extent` bytes from its address on.
    pub fn start(&self, warp: &Warp<'_>, lane: usize, extent: usize) -> Outcome<Delivery> {
        let all = self.reaches_all.then(|| (1 << warp.cluster_blocks()) - 1);
        let ranks = self.ranks.map(|ranks| warp.value(ranks, lane)).or(all);
        let mut targets = Vec::new();
        for address in multicast(warp, lane, ranks, self.address(warp, lane))? {
            let mut access = piecewise(&self.data);
            let window = (extent > 0)
                .then(|| warp.require_access(&self.data, lane, address, extent as u32))
                .transpose()?;
            if let Some(barrier) = &self.barrier {
                let given = warp.value(barrier.address, lane);
                let (rank, given_rank) = (Window::rank_of(address), Window::rank_of(given));
                let signalled = if self.is_paired { rank & !1 | given_rank & 1 } else { rank };
                let at = if ranks.is_some() { Window::in_block(given, signalled) } else { given };
                access.completion = warp.completion_on(barrier, lane, at)?;
                if Window::rank_of(at) != signalled || window.is_some_and(|it| it != Window::Shared)
                {
                    let message = "the `mbarrier` of a copy must lie in the shared memory that the copy goes to";
                    return Err(Halt::fault(Code::InvalidBarrier, lane, message));
                }
            }
            targets.push((access, address));
        }
        // The read of the source completes with the first target, so the thread's own block comes first.
        targets.sort_by_key(|&(_, address)| Window::rank_of(address) != warp.rank());
        Ok(Delivery { lane, targets })
    }
}

impl Delivery {
    /// Returns the access to the copy's source, which is complete when the copy is.
    pub fn source(&self, access: &Access) -> Access {
        Access {
            completion: self.targets.first().map_or(Completion::AtOnce, |(it, _)| it.completion),
            ..*access
        }
    }

    /// Lets `put` write at each target, and tells each barrier that `bytes` have come.
    pub fn finish(
        self,
        warp: &mut Warp<'_>,
        bytes: usize,
        put: impl Fn(&mut Warp<'_>, &Access, u64) -> Outcome,
    ) -> Outcome {
        self.targets.iter().try_for_each(|(access, address)| {
            put(warp, access, *address)?;
            warp.complete(access.completion, self.lane, bytes as u32)
        })
    }
}

/// How a reduction combines the elements of a payload with those in memory.
pub(crate) struct Reduction {
    update: Update,
    width: usize,
}

impl Reduction {
    pub fn new(head: &Head<'_>, type_: DataType) -> Result<Self, Unsupported> {
        Ok(Self { update: updater(head, type_)?, width: type_.bits() as usize / 8 })
    }

    /// Makes sums keep subnormal numbers in global memory, as they do in shared memory.
    pub fn keeping_subnormals(self) -> Self {
        Self {
            update: Box::new(move |_, old, values| (self.update)(Window::Shared, old, values)),
            ..self
        }
    }

    /// Combines a part of a payload into the memory at an address.
    pub fn apply(
        &self,
        warp: &mut Warp<'_>,
        access: &Access,
        lane: usize,
        address: u64,
        payload: &Payload,
        part: Range<usize>,
    ) -> Outcome {
        if part.is_empty() {
            return Ok(());
        }
        warp.require_written_payload(access, lane, address, payload, part.clone())?;
        let number =
            |bytes: &[u8]| bytes.iter().rev().fold(0, |high, &byte| high << 8 | u128::from(byte));
        warp.modify(access, lane, address, part.len() as u32, |window, memory| {
            for (old, value) in memory
                .chunks_exact_mut(self.width)
                .zip(payload.bytes[part].chunks_exact(self.width))
            {
                let new = (self.update)(window, number(old), [number(value), 0]);
                old.copy_from_slice(&new.to_le_bytes()[..self.width]);
            }
        })
    }
}

/// Returns the bytes of an operand in one lane, whose elements are whole words.
pub(crate) fn payload_of(warp: &mut Warp<'_>, operand: Slot, lane: usize) -> Payload {
    let mut payload = Payload::default();
    for row in 0..operand.rows() {
        match warp.unwritten_lanes(operand, row) >> lane & 1 {
            0 => payload.bytes.extend(warp.operands().row(operand, row)[lane].to_le_bytes()),
            _ => payload.pad_unwritten(4),
        }
    }
    payload
}
