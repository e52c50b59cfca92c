//! `cp.async.bulk`, from section 9.7.10.28.4.1 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::delivery::{Destination, bulk_size, in_async_proxy, piecewise},
    run::define::*,
};

crate::ptx_instruction! {
    cp.async.bulk{.sem}.dst.src.completion_mechanism{.level::cache_hint}{.ignore_oob}
                          [dstMem], [srcMem], size{, ignoreBytesLeft, ignoreBytesRight}, [mbar] {, cache_policy};  as CpAsyncBulkGlobalToCta

    .sem =                  { .weak }
    .dst =                  { .shared::cta }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism{.level::cache_hint}{.ignore_oob}.type
                          [dstMem], [srcMem], size{, ignoreBytesLeft, ignoreBytesRight}, [mbar] {, cache_policy};  as CpAsyncBulkGlobalToCtaRelaxed

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .shared::cta }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .type =                 { .b128 }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk{.sem}.dst.src.completion_mechanism{.multicast}{.level::cache_hint}
                          [dstMem], [srcMem], size, [mbar] {, ctaMask} {, cache_policy};  as CpAsyncBulkGlobalToCluster

    .sem =                  { .weak }
    .dst =                  { .shared::cluster }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .multicast =            { .multicast::cluster{::16b, ::32b} }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism{.multicast}{.level::cache_hint}.type
                          [dstMem], [srcMem], size, [mbar] {, ctaMask} {, cache_policy};  as CpAsyncBulkGlobalToClusterRelaxed

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .shared::cluster }
    .src =                  { .global }
    .completion_mechanism = { .mbarrier::complete_tx::bytes{.report_mechanism} }
    .level::cache_hint =    { .L2::cache_hint }
    .type =                 { .b128 }
    .multicast =            { .multicast::cluster{::16b, ::32b} }
    .report_mechanism =     { .mbarrier::report::disabled,
                              .mbarrier::report::validity::per_16bytes::80000000,
                              .mbarrier::report::validity::per_16bytes::8000,
                              .mbarrier::report::validity::per_16bytes::80,
                              .mbarrier::report::validity::per_16bytes::8,
                              .mbarrier::report::validity::per_element::ff
                            }

    cp.async.bulk{.sem}.dst.src.completion_mechanism [dstMem], [srcMem], size, [mbar];  as CpAsyncBulkCtaToCluster

    .sem =                  { .weak }
    .dst =                  { .shared::cluster }
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism.type [dstMem], [srcMem], size, [mbar];  as CpAsyncBulkCtaToClusterRelaxed

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster }
    .dst =                  { .shared::cluster }
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }
    .type =                 { .b128 }

    cp.async.bulk{.sem}.dst.src.completion_mechanism{.level::cache_hint}{.cp_mask}
                          [dstMem], [srcMem], size {, cache_policy} {, byteMask};  as CpAsyncBulkCtaToGlobal

    .sem =                  { .weak }
    .dst =                  { .global }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint =    { .L2::cache_hint }

    cp.async.bulk.sem.scope.dst.src.completion_mechanism{.level::cache_hint}{.cp_mask}.type
                          [dstMem], [srcMem], size {, cache_policy} {, byteMask};  as CpAsyncBulkCtaToGlobalRelaxed

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .global }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint =    { .L2::cache_hint }
    .type =                 { .b128 }

    /// Starts a copy of a whole range of bytes between global and shared memory.
    where {
        strict;

        opcode cp.async.bulk;
        match ignoreBytesLeft iff .ignore_oob;
        match ctaMask iff .multicast;
        match cache_policy iff .level::cache_hint;
        match byteMask iff .cp_mask;

        since ptx 8.0, sm_90;
        since ptx 8.6 if .dst = .shared::cta;
        since ptx 8.6, sm_100 if .cp_mask;
        since ptx 9.2 if .ignore_oob;
        since ptx 9.3 if .sem;
        since ptx 9.4 if .multicast::cluster::16b;
        since ptx 9.4, sm_107f if .multicast::cluster::32b;
        since ptx 9.4, sm_107f if mbar & .completion_mechanism != .mbarrier::complete_tx::bytes;

        forbid .ignore_oob & .completion_mechanism != .mbarrier::complete_tx::bytes
            & !.mbarrier::report::disabled "`.ignore_oob` allows no report of validity";

        size: .u32 in 0..=1048560 step 16;
        ignoreBytesLeft, ignoreBytesRight: .u32 in 0..=15;
        ctaMask: .u16 or braces in 0..=65535;
        ctaMask: .u32 in 0..=4294967295 if .multicast::cluster::32b;
        byteMask: .u16 or braces;
        cache_policy: .u64;
        store dstMem in .dst bytes size;
        partial dstMem if .cp_mask;
        load srcMem in .src bytes size;
        partial srcMem if .ignore_oob;
        modify mbar in .dst bytes 8;
        align dstMem, srcMem to 16;
        implies .release, .cluster for mbar;
        join bulk if .bulk_group;
        async_proxy;
        run compute;

        // Beyond the manual: the type without an order.
        tolerate {.b128} if .weak;
        forbid .weak & .b128;
        // As the last operand, `ptxas` lets a mask or a policy stand for the barrier.
        mbar: or bare;
        mbar: not .b16 not .u16 not .s16 if !ctaMask & !ignoreBytesLeft & !cache_policy;
        mbar: .u16 | .u64 or bare or integer or packed not variable if mbar is bare;
        forbid mbar is bare "the barrier's address needs brackets"
            if ctaMask | ignoreBytesLeft | cache_policy;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (destination, source) =
        (Destination::new(head, in_async_proxy(head, "dstMem")?)?, in_async_proxy(head, "srcMem")?);
    let (size, byte_mask) = (head.operand("size")?, head.optional("byteMask"));
    let margins = ["ignoreBytesLeft", "ignoreBytesRight"].map(|name| head.optional(name));
    Ok(Operation::per_lane(move |warp, lane| {
        let (size, from) = (bulk_size(warp, size, lane, 16)?, warp.value(source.address, lane));
        let delivery = destination.start(warp, lane, size)?;
        let (mut source, mut payload) = (delivery.source(&source), Payload::default());
        let [left, right] =
            margins.map(|margin| margin.map_or(0, |it| warp.value(it, lane) as usize));
        if left.max(right) > 15 {
            let message = "at most 15 bytes can be ignored at each end";
            return Err(Halt::fault(Code::OutOfBounds, lane, message));
        }
        if left > 0 && from.is_multiple_of(16) {
            source = piecewise(&source);
        } else if left > 0 {
            let message = "the source is not aligned to 16 bytes";
            return Err(Halt::fault(Code::Misaligned, lane, message));
        }
        payload.pad_unwritten(left);
        let (start, length) = (from.wrapping_add(left as u64), size.saturating_sub(left + right));
        warp.fetch(&source, lane, start, length, &mut payload)?;
        payload.pad_unwritten(right);
        let mask = byte_mask.map_or(0xFFFF, |mask| warp.value(mask, lane));
        delivery.finish(warp, size, |warp, access, to| {
            if mask == 0xFFFF {
                return warp.deliver(access, lane, to, &payload, 0..size);
            }
            let mut chosen = (0..size).filter(|byte| mask >> (byte % 16) & 1 != 0);
            chosen.try_for_each(|byte| {
                warp.deliver(access, lane, to + byte as u64, &payload, byte..byte + 1)
            })
        })
    }))
}
