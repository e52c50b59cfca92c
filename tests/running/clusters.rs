//! Work that reaches into the other blocks of a cluster.

use ptx_instructions::Code;
use ptx_instructions::run::{Launch, RunError};

use crate::mbarriers::{BARRIER, wait};
use crate::{WORDS, kernel, program};

const COUNTED: &str = "mbarrier::complete_tx::bytes";
const MEET: &str = "barrier.cluster.arrive; barrier.cluster.wait;";

/// Runs clusters of blocks with one thread each, on an array whose words hold their indexes.
///
/// `%r0` is the block's rank, and `%r1` and `%r2` are the next block's `tile` and `gate`. Each gate
/// counts one arrival, and each block's `%d` goes to the word of its number.
fn run(blocks: u32, cluster: u32, body: &str) -> Result<Vec<u32>, RunError> {
    let start = format!(
        "mov.u32 %r15, %ctaid.x; mad.wide.u32 %own, %r15, 4, %out; mov.u32 %r0, %cluster_ctarank; setp.eq.u32 %p0, %r0, 0;
         add.u32 %r3, %r0, 1; rem.u32 %r3, %r3, {cluster};
         mapa.shared::cluster.u32 %r1, tile, %r3; mapa.shared::cluster.u32 %r2, gate, %r3;
         mbarrier.init.shared.b64 [gate], 1; fence.mbarrier_init.release.cluster;
         barrier.cluster.arrive.relaxed; barrier.cluster.wait;"
    );
    let text = kernel(BARRIER, &(start + body)).replace("sm_90a", "sm_100a");
    let launch =
        Launch::new(blocks, 1).with_cluster(Some(cluster.into())).with_max_steps(1_000_000);
    let mut out = Vec::from_iter(0..WORDS as u32);
    assert_eq!(program(&text).run("k", &launch, [out.as_mut_slice().into()])?.diagnostics, []);
    Ok(out)
}

fn expect(bytes: u32) -> String {
    format!("mbarrier.arrive.expect_tx.shared.b64 _, [gate], {bytes};")
}

#[test]
fn a_multicast_reaches_the_blocks_of_its_mask() {
    let body = |mask: u32| {
        format!(
            "@%p0 cp.async.bulk.shared::cluster.global.{COUNTED}.multicast::cluster [tile], [%out+400], 16, [gate], {mask};
             shr.u32 %r4, {mask}, %r0; and.b32 %r4, %r4, 1; setp.eq.u32 %p1, %r4, 0; @%p1 bra done;
             {} {} ld.shared.u32 %d, [tile+8]; done: {MEET}",
            expect(16),
            wait(0)
        )
    };
    assert_eq!(run(4, 4, &body(0b1010)).unwrap()[..4], [0, 102, 0, 102]);
    assert_eq!(run(4, 4, &body(0b1_0001)).unwrap_err().code(), Code::OutOfBounds);
}

#[test]
fn stores_reductions_and_copies_signal_the_block_that_they_reach() {
    let passed = |send: &str, bytes| {
        let body = format!(
            "st.shared.v4.u32 [tile], {{7, 7, 7, 7}}; st.shared.v4.u32 [tile+16], {{0, %r0, 0, 0}}; fence.proxy.async; {MEET}
             {send}, [%r2]; {} {} ld.shared.u32 %d, [tile+4]; {MEET}",
            expect(bytes),
            wait(0)
        );
        run(3, 3, &body).unwrap()[..3].to_vec()
    };
    assert_eq!(
        passed(&format!("st.async.weak.shared::cluster.{COUNTED}.v2.u32 [%r1], {{9, %r0}}"), 8),
        [2, 0, 1]
    );
    assert_eq!(
        passed(
            &format!("red.async.relaxed.cluster.shared::cluster.{COUNTED}.add.u32 [%r1+4], %r0"),
            4
        ),
        [9, 7, 8]
    );
    let spaces = format!("shared::cluster.shared::cta.{COUNTED}");
    assert_eq!(passed(&format!("cp.async.bulk.{spaces} [%r1], [tile+16], 16"), 16), [2, 0, 1]);
    assert_eq!(
        passed(&format!("cp.reduce.async.bulk.{spaces}.xor.b32 [%r1], [tile+16], 16"), 16),
        [5, 7, 6]
    );
    let released = "st.async.release.gpu.global.u32 [%out+40], 5; red.async.release.gpu.global.add.u32 [%out+44], 5;";
    assert_eq!(run(1, 1, released).unwrap()[10..12], [5, 16]);
}

#[test]
fn an_arrival_from_another_block_orders_its_stores() {
    let body = |ordering: &str, read: &str| {
        format!(
            "st.shared::cluster.u32 [%r1], %r0; mbarrier.arrive.{ordering}.cluster.shared::cluster.b64 _, [%r2]; {} {read}",
            wait(0)
        )
    };
    let read = "ld.shared.u32 %d, [tile];";
    assert_eq!(run(2, 2, &body("release", read)).unwrap()[..2], [1, 0]);
    assert_eq!(run(2, 2, &body("relaxed", read)).unwrap_err().code(), Code::DataRace);
    let alone = format!(
        "mbarrier.arrive.relaxed.cluster.shared::cluster.b64 _, [%r2]; {} mbarrier.inval.shared.b64 [gate];",
        wait(0)
    );
    run(2, 2, &alone).unwrap();
}

#[test]
fn a_block_must_outlive_what_uses_its_memory() {
    let copy = format!(
        "st.shared.v4.u32 [tile+16], {{1, 2, 3, 4}}; fence.proxy.async;
         cp.async.bulk.shared::cluster.shared::cta.{COUNTED} [%r1], [tile+16], 16, [%r2]; {} {}",
        expect(16),
        wait(0)
    );
    let read = format!("st.shared.u32 [tile], 1; {MEET} ld.shared::cluster.u32 %d, [%r1];");
    let arrival = "mbarrier.arrive.release.cluster.shared::cluster.b64 _, [%r2];";
    for body in [&copy, &read, arrival] {
        run(2, 2, &format!("{body} {MEET}")).unwrap();
        assert_eq!(run(2, 2, body).unwrap_err().code(), Code::EarlyExit, "{body}");
    }
    let message = run(2, 2, &copy).unwrap_err().to_string();
    assert!(
        message.starts_with(
            "the block exits while an asynchronous read of its shared memory may still be to come"
        ),
        "{message}"
    );
}

#[test]
fn some_operations_need_a_barrier_in_a_particular_block() {
    let wait_for_other = "cvt.u64.u32 %a0, %r2; cvta.shared::cluster.u64 %a0, %a0; mbarrier.test_wait.parity.b64 %p1, [%a0], 1;";
    let split =
        format!("cp.async.bulk.shared::cluster.global.{COUNTED} [%r1], [%out], 16, [gate];");
    for body in [wait_for_other, &split] {
        assert_eq!(
            run(2, 2, &format!("{body} {MEET}")).unwrap_err().code(),
            Code::InvalidBarrier,
            "{body}"
        );
    }
}

#[test]
fn each_cluster_either_starts_or_is_cancelled_once() {
    let body = format!(
        "mov.u32 %r5, 0; mov.u32 %r6, %clusterid.x; mul.lo.u32 %r6, %r6, 2; .reg .b128 response;
         work: add.u32 %r6, %r6, %r0; mad.wide.u32 %a0, %r6, 4, %out; red.global.add.u32 [%a0+400], 1000;
         {} @%p0 clusterlaunchcontrol.try_cancel.async.shared::cta.{COUNTED}.multicast::cluster::all.b128 [tile], [gate];
         poll: mbarrier.try_wait.parity.shared.b64 %p1, [gate], %r5; @!%p1 bra poll;
         xor.b32 %r5, %r5, 1; add.u32 %d, %d, 1; ld.shared.b128 response, [tile]; fence.proxy.async; {MEET}
         clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 %p1, response;
         @%p1 clusterlaunchcontrol.query_cancel.get_first_ctaid.v4.b32.b128 {{%r6, %r7, _, _}}, response;
         @%p1 clusterlaunchcontrol.query_cancel.get_first_ctaid::y.b32.b128 %r7, response;
         @%p1 add.u32 %r6, %r6, %r7; @%p1 bra work;",
        expect(16)
    );
    let out = run(10, 2, &body).unwrap();
    assert_eq!(out[100..111], Vec::from_iter((1100..1110).chain([110])));
    assert_eq!(out[..3], [5, 5, 2], "the first cluster does all the work");
}

#[test]
fn a_relaxed_barrier_after_a_fenced_store_is_only_a_warning_for_a_copy() {
    let codes = |fence: &str, arrive: &str, use_: &str| {
        let body = format!(
            "mov.u32 %r0, %cluster_ctarank; setp.eq.u32 %p0, %r0, 0; mapa.shared::cluster.u32 %r1, tile, 1; {MEET}
             @%p0 st.shared::cluster.v4.u32 [%r1], {{7, 7, 7, 7}}; {fence}
             barrier.cluster.{arrive}; barrier.cluster.wait; @%p0 bra done; {use_} done: {MEET} ret;"
        );
        let launch = Launch::new(2, 1).with_cluster(Some(2.into()));
        match crate::launch(&kernel(BARRIER, &body), &launch).1 {
            Ok(report) => Vec::from_iter(report.diagnostics.iter().map(|it| it.code)),
            Err(error) => vec![error.code()],
        }
    };
    let copy = "cp.async.bulk.global.shared::cta.bulk_group [%out], [tile], 16;
        cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;";
    let (fence, load) = ("fence.proxy.async;", "ld.shared.u32 %d, [tile];");
    assert_eq!(codes(fence, "arrive", copy), []);
    assert_eq!(codes(fence, "arrive.relaxed", copy), [Code::OmittedRelease]);
    assert_eq!(codes("", "arrive.relaxed", copy), [Code::DataRace]);
    assert_eq!(codes(fence, "arrive.relaxed", load), [Code::DataRace]);
}
