//! `membar` and `fence`, from section 9.7.15.4 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    fence{.sem}.scope;  as Fence

    fence.acquire.sync_restrict::shared::cluster.cluster;  as FenceAcquireRestricted
    fence.release.sync_restrict::shared::cta.cluster;      as FenceReleaseRestricted

    fence.op_restrict.release.cluster;  as FenceMbarrierInit

    fence.proxy.proxykind;              as FenceProxy
    fence.proxy.proxykind{.sem}.scope;  as FenceProxySemScope

    fence.proxy.to_proxykind::from_proxykind.release.scope;  as FenceProxyTensormapRelease
    fence.proxy.to_proxykind::from_proxykind.acquire.scope  [addr], size;  as FenceProxyTensormapAcquire
    fence.proxy.async::generic.acquire.sync_restrict::shared::cluster.cluster;  as FenceProxyAsyncAcquire
    fence.proxy.async::generic.release.sync_restrict::shared::cta.cluster;  as FenceProxyAsyncRelease
    fence.proxy.async::generic.release.sync_restrict::shared::cluster::read.cluster;  as FenceProxyAsyncReleaseRead
    fence.proxy.to_proxykind::from_proxykind_fabric.alias.sem_fabric.sys;             as FenceProxyFabric

    membar.level;            as Membar
    membar.proxy.proxykind;  as MembarProxy

    .sem       = { .sc, .acq_rel, .acquire, .release };
    .scope     = { .cta, .cluster, .gpu, .sys };
    .level     = { .cta, .gl, .sys };
    .proxykind = { .alias, .async, .async.global, .async.shared::{cta, cluster} };
    .sem_alias  = { .acquire, .release };
    .scope_alias = { .sys };
    .op_restrict = { .mbarrier_init };
    .to_proxykind::from_proxykind = {.tensormap::generic};
    .to_proxykind::from_proxykind_fabric = {.generic::fabric, .fabric::generic, .fabric::fabric };
    .sem_fabric = { .acquire, .release };

    // Beyond the manual: the other combinations that `ptxas` takes.
    fence.alias.sync_restrict::read.release.sys;                as FenceAliasReleaseRead
    fence.async{.sem}{.sync_restrict}.scope;                    as FenceAsync
    fence.op_restrict{.async}{.sync_restrict}.release.cluster;  as FenceMbarrierInitRestricted
    fence.proxy.proxykind.sync_restrict{.sem.scope};            as FenceProxyRestricted
    fence.proxy.direction{.ss}.sem{.sync_restrict}.scope;       as FenceProxyDirection
    fence.proxy.direction.acq_rel.scope  [addr], size;          as FenceProxyDirectionAddr

    .sync_restrict = { .sync_restrict::shared::cta, .sync_restrict::shared::cluster,
                       .sync_restrict::shared::cluster::read };
    .ss = { .global, .shared, .shared::cta, .shared::cluster };
    .direction = { .tensormap::generic, .async::generic, .generic::fabric.alias,
                   .fabric::generic.alias, .fabric::fabric.alias };

    /// Orders the thread's accesses to memory, or those made through different proxies.
    where {
        strict;
        // The manual defines `.sem_alias` and `.scope_alias`, and uses neither.
        allow unused_definition;
        rename .to_proxykind::from_proxykind as .proxies;
        rename .to_proxykind::from_proxykind_fabric as .fabric_proxies;
        opcode fence.proxy, membar.proxy;

        since ptx 1.4;
        since ptx 2.0, sm_20 if .sys;
        since ptx 6.0, sm_70 if fence;
        since ptx 7.5, sm_60 if .proxy;
        since ptx 7.8, sm_90 if .cluster;
        since ptx 8.0, sm_90 if .mbarrier_init | .async;
        since ptx 8.3, sm_90 if .tensormap::generic | .async::generic;
        since ptx 8.6, sm_90 if (Fence | FenceAsync) & (.acquire | .release);
        since ptx 8.6, sm_90 if .sync_restrict::shared::cta | .sync_restrict::shared::cluster;
        since ptx 9.3, sm_100 if .generic::fabric | .fabric::generic | .fabric::fabric;
        since ptx 9.4, sm_90 if .sync_restrict::shared::cluster::read | .proxykind & .scope;
        since ptx 9.5, sm_90 if .sync_restrict::read;

        forbid membar & space[0];
        require .alias & (.acquire | .release) & .sys
            "only `fence.proxy.alias` takes an order and scope: `.acquire.sys` or `.release.sys`"
            if .proxykind & .scope;
        if .sync_restrict & !.proxy {
            require .cluster;
            forbid .sync_restrict::shared::cluster::read;
            require .release if .sync_restrict::shared::cta;
            require .acquire if .sync_restrict::shared::cluster & FenceAsync;
        }
        if .direction & !.acq_rel {
            require .acquire | .release;
            require .release "`.acquire` on a tensor map needs the operands `[addr], size`"
                if .tensormap::generic;
            require .sys if .alias;
            if .async::generic {
                require .sync_restrict;
                require .acquire & .cluster if .sync_restrict::shared::cluster;
                require .release & .cluster if .sync_restrict::shared::cta;
                require .release & (.cta | .cluster) if .sync_restrict::shared::cluster::read;
            }
        }
        forbid addr & .alias;

        size: .u32 only integer;
        size: in { 128 } if .acquire;
        untouched addr bytes size;
        fence;
        implies .acq_rel if fence & !.proxy;
        implies .sc if membar & !.proxy;
        implies .gpu if .gl;
        async_proxy if .async | .async::generic;
        run compute;

        // `ptxas` overlooks these.
        tolerate FenceAsync, FenceMbarrierInitRestricted, FenceProxyRestricted;
        // It also takes almost anything for the address.
        addr: or constant or .const or .param or .pred or .f16 or .f16x2 or .f32 or .f64;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let is_async_proxy = head.has(".async") || head.has(".async::generic");
    // The runner has no aliases and no cache of tensor maps, so the other proxies need no fence.
    let ordering = head.ordering().filter(|_| !head.has(".proxy"));
    let scope = head.scope();
    Ok(Operation::effect(move |warp| {
        if is_async_proxy {
            warp.fence_async_proxy();
        }
        ordering.into_iter().for_each(|ordering| warp.fence(ordering, scope));
        Ok(())
    }))
}
