//! Data races, by the manual's memory model.

use ptx_instructions::Code;
use ptx_instructions::run::Launch;

use crate::{fault, kernel, launch};

/// The codes that a run reports, of which an error's is the only one.
fn codes(text: &str, shape: &Launch<'_>) -> Vec<Code> {
    match launch(text, shape).1 {
        Ok(report) => report.diagnostics.iter().map(|it| it.code).collect(),
        Err(error) => vec![error.code()],
    }
}

const CLEAN: &[Code] = &[];
const RACE: &[Code] = &[Code::DataRace];

/// Each thread stores its word, and after `between` loads that of the thread `%t ^ distance`.
fn exchange(distance: u32, between: &str) -> String {
    let body = format!(
        "mov.u32 %r0, words; mad.lo.u32 %r1, %t, 4, %r0; st.shared.u32 [%r1], 0; bar.sync 0;
         add.u32 %r3, %t, 1; st.shared.u32 [%r1], %r3;
         {between}
         xor.b32 %r2, %t, {distance}; mad.lo.u32 %r2, %r2, 4, %r0; ld.shared.u32 %d, [%r2];"
    );
    kernel(".shared .u32 words[64];", &body)
}

#[test]
fn a_missing_barrier_is_a_race_even_if_the_reader_runs_first() {
    let text = exchange(32, "").replace("st.shared.u32 [%r1], 0; bar.sync 0;", "");
    assert_eq!(codes(&text, &Launch::new(1, 64)), RACE);
    assert_eq!(codes(&text, &Launch::new(1, 32)), [Code::UnwrittenValue]);
}

#[test]
fn a_barrier_orders_the_threads_that_it_joins_and_no_others() {
    for (distance, between, expected) in [
        (0, "", CLEAN),
        (1, "", RACE),
        (32, "", RACE),
        (1, "bar.warp.sync -1;", CLEAN),
        (32, "bar.warp.sync -1;", RACE),
        (32, "bar.sync 0;", CLEAN),
        (32, "barrier.cluster.arrive; barrier.cluster.wait;", CLEAN),
        (32, "barrier.cluster.arrive.relaxed; barrier.cluster.wait;", RACE),
        (32, "fence.sc.sys;", RACE),
        (32, "shr.u32 %r4, %t, 5; bar.sync %r4, 32;", RACE),
        (1, "and.b32 %r4, %t, 16; shl.b32 %r4, 0xffff, %r4; bar.warp.sync %r4;", CLEAN),
        (16, "and.b32 %r4, %t, 16; shl.b32 %r4, 0xffff, %r4; bar.warp.sync %r4;", RACE),
        (1, "shfl.sync.bfly.b32 %r4, %t, 1, 31, -1;", &[Code::ImplicitWarpSync]),
    ] {
        let found = codes(&exchange(distance, between), &Launch::new(1, 64));
        assert_eq!(found, expected, "{distance}: {between}");
    }
}

/// Thread 0 of the first block or warp stores a word and raises a flag. That of the second waits
/// for the flag and loads the word.
fn message(who: &str, raise: &str, poll: &str, then: &str) -> String {
    let body = format!(
        "mov.u32 %r0, %laneid; setp.ne.u32 %p0, %r0, 0; @%p0 ret;
         mov.u32 %r0, {who}; setp.eq.u32 %p0, %r0, 0; @%p0 bra send;
         wait: {poll} setp.eq.u32 %p1, %r1, 0; @%p1 bra wait; {then} ld.global.u32 %r2, [word]; ret;
         send: st.global.u32 [word], 7; {raise}"
    );
    kernel(".global .u32 word, flag;", &body)
}

#[test]
fn a_flag_orders_if_it_is_released_and_acquired_at_a_wide_enough_scope() {
    let store = |how: &str| format!("st.{how}.global.u32 [flag], 1;");
    let load = |how: &str| format!("ld.{how}.global.u32 %r1, [flag];");
    let fenced = |fence: &str, how: &str| format!("{fence}; {}", store(how));
    for (raise, poll, then, among_warps, among_blocks) in [
        (store("release.gpu"), load("acquire.gpu"), "", CLEAN, CLEAN),
        (store("release.sys"), load("acquire.gpu"), "", CLEAN, CLEAN),
        (store("release.cta"), load("acquire.gpu"), "", CLEAN, RACE),
        (store("release.gpu"), load("acquire.cta"), "", CLEAN, RACE),
        (store("relaxed.gpu"), load("acquire.gpu"), "", RACE, RACE),
        (store("release.gpu"), load("relaxed.gpu"), "", RACE, RACE),
        (store("volatile"), load("volatile"), "", RACE, RACE),
        (fenced("membar.gl", "volatile"), load("volatile"), "membar.gl;", CLEAN, CLEAN),
        (fenced("fence.acq_rel.cta", "relaxed.gpu"), load("acquire.gpu"), "", CLEAN, RACE),
        (store("release.gpu"), load("relaxed.gpu"), "fence.acq_rel.gpu;", CLEAN, CLEAN),
        ("red.release.gpu.global.add.u32 [flag], 1;".into(), load("acquire.gpu"), "", CLEAN, CLEAN),
    ] {
        let warps = message("%warpid", &raise, &poll, then);
        assert_eq!(codes(&warps, &Launch::new(1, 64)), among_warps, "{raise} {poll} {then}");
        let blocks = message("%ctaid.x", &raise, &poll, then);
        for host_threads in [1, 2] {
            let found = codes(&blocks, &Launch::new(2, 32).with_threads(host_threads));
            assert_eq!(found, among_blocks, "{raise} {poll} {then}");
        }
    }
}

#[test]
fn accesses_race_only_if_they_overlap_and_one_is_weak_and_changes_memory() {
    for (access, expected) in [
        ("ld.global.u32 %r1, [word];", CLEAN),
        ("st.global.u32 [word], 5;", CLEAN),
        ("st.global.u32 [word], %r0;", RACE),
        ("st.relaxed.gpu.global.u32 [word], %r0;", CLEAN),
        ("st.relaxed.cta.global.u32 [word], %r0;", RACE),
        ("red.global.add.u32 [word], 1;", CLEAN),
        ("red.cta.global.add.u32 [word], 1;", RACE),
        ("red.global.add.u32 [word], 1; ld.global.u32 %r1, [word];", RACE),
        ("mov.u64 %a0, word; mad.wide.u32 %a0, %r0, 1, %a0; st.global.u8 [%a0], %r0;", CLEAN),
    ] {
        let body = format!("mov.u32 %r0, %ctaid.x; add.u32 %r0, %r0, 1; {access} ret;");
        let found = codes(&kernel(".global .u32 word;", &body), &Launch::new(3, 1));
        assert_eq!(found, expected, "{access}");
    }
}

#[test]
fn a_noncoherent_load_must_not_read_what_the_kernel_writes() {
    let (load, store) = ("ld.global.nc.u32 %r1, [%own];", "st.global.u32 [%own], 3;");
    fault(Code::NoncoherentRead, 1, "", &format!("{store} bar.sync 0; {load}"));
    assert_eq!(codes(&kernel("", &format!("{load} ret;")), &Launch::new(2, 64)), CLEAN);
}

#[test]
fn a_block_must_outlive_the_accesses_to_its_shared_memory() {
    let with_end = |end: &str| {
        let body = format!(
            "barrier.cluster.arrive; barrier.cluster.wait;
             mov.u32 %r0, %cluster_ctarank; xor.b32 %r0, %r0, 1; mapa.shared::cluster.u32 %r1, word, %r0;
             st.shared::cluster.u32 [%r1], 1; {end}"
        );
        codes(&kernel(".shared .u32 word;", &body), &Launch::new(2, 1).with_cluster(Some(2.into())))
    };
    assert_eq!(with_end(""), [Code::EarlyExit]);
    assert_eq!(with_end("barrier.cluster.arrive; barrier.cluster.wait;"), CLEAN);
}

#[test]
fn a_report_has_both_accesses_and_can_be_allowed() {
    let text = exchange(32, "");
    let error = launch(&text, &Launch::new(1, 64)).1.unwrap_err();
    let statements = Vec::from_iter(
        std::iter::once(error.diagnostic.span)
            .chain(error.diagnostic.notes.iter().map(|note| note.span))
            .map(|span| &text[span.range()]),
    );
    assert!(statements.iter().any(|it| it.starts_with("ld.shared")), "{statements:?}");
    assert!(statements.iter().any(|it| it.starts_with("st.shared")), "{statements:?}");
    assert!(error.to_string().contains("`words`"), "{error}");
    assert_eq!(codes(&text, &Launch::new(1, 64).allowing(Code::DataRace)), CLEAN);
    assert_eq!(codes(&text, &Launch::new(1, 64).with_sanitizer(false)), CLEAN);
}
