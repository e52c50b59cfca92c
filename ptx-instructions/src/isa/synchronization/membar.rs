//! `membar` and `fence`, from section 9.7.15.4 of the manual.

crate::ptx_instruction! {
    fence{.sem}.scope;

    fence.acquire.sync_restrict::shared::cluster.cluster;
    fence.release.sync_restrict::shared::cta.cluster;

    fence.op_restrict.release.cluster;

    fence.proxy.proxykind;
    fence.proxy.proxykind{.sem}.scope;

    fence.proxy.to_proxykind::from_proxykind.release.scope;
    fence.proxy.to_proxykind::from_proxykind.acquire.scope  [addr], size;
    fence.proxy.async::generic.acquire.sync_restrict::shared::cluster.cluster;
    fence.proxy.async::generic.release.sync_restrict::shared::cta.cluster;
    fence.proxy.async::generic.release.sync_restrict::shared::cluster::read.cluster;
    fence.proxy.to_proxykind::from_proxykind_fabric.alias.sem_fabric.sys;

    membar.level;
    membar.proxy.proxykind;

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

    where {
        family MembarForm;
    }
}
