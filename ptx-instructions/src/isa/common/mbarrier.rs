//! Instructions that signal an `mbarrier`.

use crate::run::define::*;

/// Removes the first of `lanes` and all others with the same key, and returns them as one batch.
pub(crate) fn alike<K: PartialEq>(lanes: &mut Mask, key: impl Fn(usize) -> K) -> Option<(Mask, K)> {
    let wanted = (*lanes != 0).then(|| key(first(*lanes)))?;
    let set: Mask = each(*lanes).filter(|&lane| key(lane) == wanted).map(|lane| 1 << lane).sum();
    *lanes &= !set;
    Some((set, wanted))
}

/// Returns the same shared address in each block of a multicast's mask, or with no mask just the address.
pub(crate) fn multicast(
    warp: &Warp<'_>,
    lane: usize,
    ranks: Option<u64>,
    address: u64,
) -> Outcome<impl Iterator<Item = u64> + use<>> {
    let (mask, blocks) = (ranks.unwrap_or(0), warp.cluster_blocks());
    if mask >> blocks != 0 {
        let message =
            format!("the mask {mask:#x} names a block beyond the {blocks} of the cluster");
        return Err(Halt::fault(Code::OutOfBounds, lane, message));
    }
    let copies = each(mask as Mask).map(move |rank| Window::in_block(address, rank));
    Ok(copies.chain(ranks.is_none().then_some(address)))
}

/// Defines an instruction in which each lane signals an `mbarrier`, in each block of its `ctaMask`.
///
/// Its operand `state`, if it has one, gets the phase in its high word and the pending count in its low one.
pub(crate) fn signal(
    head: &Head<'_>,
    access: Access,
    signal: impl Fn(&Warp<'_>, usize) -> Signal + Send + Sync + 'static,
) -> Defined {
    let (ranks, result) =
        (head.optional("ctaMask"), head.optional("state").filter(|_| !head.is_sink("state", 0)));
    let must_not_complete = head.has(".noComplete");
    Ok(Operation::effect(move |warp| {
        let mut left = warp.lanes();
        while let Some((lanes, (address, ranks, signal))) = alike(&mut left, |lane| {
            (
                warp.value(access.address, lane),
                ranks.map(|it| warp.value(it, lane)),
                signal(warp, lane),
            )
        }) {
            for address in multicast(warp, first(lanes), ranks, address)? {
                let states = warp.signal(&access, lanes, address, signal)?;
                if let Some(lane) =
                    each(lanes).find(|&lane| must_not_complete && states[lane].is_completed)
                {
                    let message = "an arrival with `.noComplete` completes its phase";
                    return Err(Halt::fault(Code::InvalidBarrier, lane, message));
                }
                let Some(result) = result else { continue };
                for lane in each(lanes) {
                    let MbarrierState { phase, pending, .. } = states[lane];
                    warp.set(result, lane, phase << 32 | u64::from(pending));
                }
            }
        }
        Ok(())
    }))
}

/// Defines `mbarrier.arrive`, and with `drops` also `mbarrier.arrive_drop`. `bytes` names the count of bytes.
pub(crate) fn arrive(head: &Head<'_>, bytes: &str, drops: bool) -> Defined {
    let (count, bytes) = (head.optional("count"), head.optional(bytes));
    signal(head, head.access("addr")?, move |warp, lane| {
        let arrivals = count.map_or(1, |count| warp.value(count, lane) as u32);
        let bytes = bytes.map_or(0, |bytes| warp.value(bytes, lane) as i64);
        Signal { bytes, arrivals, dropped: if drops { arrivals } else { 0 }, ..Signal::default() }
    })
}

/// Defines an instruction that adds its `txCount`, times `sign`, to the bytes that a phase waits for.
pub(crate) fn count_bytes(head: &Head<'_>, sign: i64) -> Defined {
    let bytes = head.operand("txCount")?;
    signal(head, head.access("addr")?, move |warp, lane| Signal {
        bytes: sign * warp.value(bytes, lane) as i64,
        ..Signal::default()
    })
}
