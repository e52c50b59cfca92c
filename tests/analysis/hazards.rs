//! The lints on barriers and on asynchronous work. Each `»` marks where one is expected.

use ptx_instructions::check::CheckOptions;
use ptx_instructions::{AnyInstruction, Code, Isa, Module};

const WORDS: [(&str, &str); 10] = [
    ("WORK", "st.global.u32 [m], a;"),
    ("SHFL", "shfl.sync.bfly.b32 d, a, 1, 31,"),
    ("MMA", "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {x, y}, {x}, {x}, {x, y};"),
    (
        "PRODUCT",
        "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {f0, f1, f2, f3}, m, m, 1, 1, 1, 0, 0;",
    ),
    (
        "FROM_REGISTERS",
        "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {f0, f1, f2, f3}, {b, b, b, b}, m, 1, 1, 1, 0;",
    ),
    ("FENCE", "wgmma.fence.sync.aligned;"),
    ("COMMIT", "wgmma.commit_group.sync.aligned;"),
    ("WAIT", "wgmma.wait_group.sync.aligned"),
    ("COPY", "cp.async.ca.shared.global [s], [m], 4;"),
    ("BULK", "cp.async.bulk.global.shared::cta.bulk_group [m], [s], 16;"),
];

/// Returns a module with a kernel in which `a` is `%tid.x`, `b` is a parameter, and `q` is uniform.
fn kernel(target: &str, directives: &str, body: &str) -> String {
    let text = format!(
        ".version 8.8 .target {target} .address_size 64 .shared .align 128 .b8 s[1024];
         .func inner() {{ bar.sync 0; }} .func outer() {{ call inner; }} .extern .func other();
         .entry k(.param .u64 out, .param .u32 n) {directives} {{
         .reg .pred p, q, r; .reg .b32 a, b, c, d; .reg .b64 m, w; .reg .f32 f<5>; .reg .f64 x, y;
         ld.param.u64 m, [out]; ld.param.u32 b, [n]; mov.u32 a, %tid.x; setp.eq.u32 q, b, 0;
         {body} }}"
    );
    WORDS.iter().fold(text, |text, (word, meaning)| text.replace(word, meaning))
}

#[track_caller]
fn assert_marked(code: Code, marked: &str) {
    let options = CheckOptions::default().with_lints(true);
    let found =
        Module::<AnyInstruction>::check_text_with(marked.replace('»', ""), &options).diagnostics;
    assert!(!found.iter().any(|it| it.is_error()), "{found:?}\n{marked}");
    let marks = marked.match_indices('»').enumerate();
    let expected = Vec::from_iter(marks.map(|(earlier, (at, mark))| at - earlier * mark.len()));
    let places = found.iter().filter(|it| it.code == code).map(|it| it.span.start());
    assert_eq!(Vec::from_iter(places), expected, "{marked}");
}

#[track_caller]
fn assert_each(code: Code, bodies: &[&str]) {
    bodies.iter().for_each(|body| assert_marked(code, &kernel("sm_90a", "", body)));
}

#[test]
fn threads_that_stay_longer_in_a_loop_come_to_the_barrier_after_it() {
    let twice = |way_out: &str, barrier: &str| {
        format!(
            "mov.u32 d, 0; O: mov.u32 c, a; L: WORK @q bra X; add.u32 c, c, 32; setp.lt.u32 p, c, b; @p bra L;
             {barrier} M: WORK add.u32 d, d, 1; setp.lt.u32 r, d, b; @r bra O; ret; X: {way_out}"
        )
    };
    let bodies = [
        twice("trap;", "bar.sync 0;"),
        twice("call other; trap;", "bar.sync 0;"),
        twice("ret;", "bar.sync 0;"),
        twice("bra M;", "»bar.sync 0;"),
    ];
    assert_each(Code::DivergentCollective, &bodies.each_ref().map(String::as_str));
}

#[test]
fn a_full_mask_is_fine_where_the_active_lanes_are_tested() {
    assert_each(
        Code::DivergentCollective,
        &[
            "setp.ne.u32 p, a, 0; @p bra L; activemask.b32 c; setp.ne.u32 r, c, -1; @r bra L; SHFL -1; L: WORK",
            "activemask.b32 c; setp.ne.u32 p, a, 0; @p bra L; »SHFL -1; L: WORK",
        ],
    );
}

#[test]
fn a_barrier_that_part_of_a_warp_reaches() {
    assert_each(
        Code::DivergentCollective,
        &[
            "setp.lt.u32 p, a, 16; @p bra L; »bar.sync 0; bar.sync 0; L: WORK",
            "setp.ne.u32 p, a, 0; @p bra L; »bar.sync 0; ret; L: bar.sync 0;",
            "setp.lt.u32 p, a, 16; »@p bar.sync 0; WORK",
            "setp.lt.u32 p, a, 40; @!p bra L; »bar.sync 1, 64; L: WORK",
            "mov.u32 c, %laneid; and.b32 c, c, 1; setp.eq.u32 r|p, c, 0; @p bra L; »barrier.sync.aligned 0; L: WORK",
            "elect.sync _|p, -1; @!p bra L; »bar.sync 0; L: WORK",
            "setp.lt.u32 p, a, 16; and.pred p, p, q; @!p bra L; »bar.sync 0; L: WORK",
            "setp.lt.u32 p, a, 16; @p bra L; @q bra L; »bar.sync 0; L: WORK",
            "setp.lt.u32 p, a, b; @p bra L; »bar.sync 0; L: WORK",
            "mad.wide.u32 w, a, 4, m; ld.global.u32 c, [w]; setp.eq.u32 p, c, 3; @p bra L; »bar.sync 0; L: WORK",
            "setp.lt.u32 p, a, 16; @p bra L; »barrier.cluster.arrive.aligned; L: barrier.cluster.wait;",
            "setp.lt.u32 p, a, 16; @p bra L; »call outer; L: WORK",
            "and.b32 c, a, 1; T: .branchtargets L, M; brx.idx c, T; L: »bar.sync 0; M: WORK",
            // The condition comes by way of control.
            "setp.lt.u32 p, a, 16; mov.b32 c, 0; @p bra M; mov.b32 c, 1; M: setp.eq.u32 r, c, 0; @r bra L; »bar.sync 0; L: WORK",
            "setp.lt.u32 p, a, 16; mov.b32 c, 0; @p mov.b32 c, 1; setp.eq.u32 r, c, 0; @r bra L; »bar.sync 0; L: WORK",
            "mov.b32 c, 0; M: add.u32 c, c, 1; setp.lt.u32 p, c, a; @p bra M; setp.lt.u32 r, c, 3; @r bra L; »bar.sync 0; L: WORK",
            // The number of iterations depends on the lane.
            "and.b32 c, a, 3; mov.b32 d, 0; L: »bar.sync 0; add.u32 d, d, 1; setp.le.u32 p, d, c; @p bra L; WORK",
            "mov.b32 c, a; L: setp.ge.u32 p, c, 100; @p bra M; »bar.sync 0; add.u32 c, c, 32; bra L; M: WORK",
            "mov.b32 c, a; L: »bar.sync 0; add.u32 c, c, 128; setp.lt.u32 p, c, b; @p bra L; WORK",
        ],
    );
}

#[test]
fn barriers_that_are_fine() {
    assert_each(
        Code::DivergentCollective,
        &[
            "@q bra L; bar.sync 0; L: WORK",
            "setp.lt.u32 p, a, 16; @p bra L; WORK L: bar.sync 0;",
            "setp.ne.u32 p, a, 0; @p bra L; barrier.sync 0; bra M; L: barrier.sync 0; M: WORK",
            // A barrier does not wait for threads that have exited.
            "setp.ge.u32 p, a, 100; @p ret; bar.sync 0; WORK",
            "setp.ge.u32 p, a, b; @p bra L; bar.sync 0; WORK L: ret;",
            "setp.ge.u32 p, a, 100; @!p bra L; WORK exit; L: bar.sync 0; WORK",
            "setp.ge.u32 p, a, 16; @p ret; @p bra L; bar.sync 0; L: WORK",
            "L: bar.sync 0; setp.ne.u32 p, a, 0; @p bra M; @q trap; M: @q bra L; WORK",
            // Warps have their own jobs.
            "setp.ge.u32 p, a, 64; @p bra L; bar.sync 1, 64; L: WORK",
            "setp.ge.u32 p, a, 32; @p bra L; bar.sync 0; bra M; L: bar.sync 0; M: WORK",
            "setp.ge.u32 p, a, 32; @p bar.sync 0; @!p bar.sync 0; WORK",
            "shfl.sync.idx.b32 c, a, 0, 31, -1; setp.lt.u32 p, c, b; @p bra L; bar.sync 1, 32; L: WORK",
            "setp.lt.u32 p, a, 16; vote.sync.any.pred p, p, -1; @p bra L; bar.sync 1, 32; L: WORK",
            "and.b32 c, b, ~31; setp.lt.u32 p, a, c; @p bra L; bar.sync 1, c; L: WORK",
            "mov.b32 c, a; mov.u32 d, %ntid.x; L: bar.sync 0; add.u32 c, c, d; setp.lt.u32 p, c, 4096; @p bra L; WORK",
            "ld.shared.u32 c, [s]; setp.eq.u32 p, c, 0; @p bra L; bar.sync 0; L: WORK",
            // Rows may be 16 threads long.
            "mov.u32 c, %tid.y; setp.ge.u32 p, a, 16; @p bra L; bar.sync 0; L: WORK",
            "setp.lt.u32 p, a, 16; @p bra L; call other; L: WORK",
        ],
    );
}

#[test]
fn the_launch_directives_say_which_threads_exist() {
    let (by_index, by_row) = ("setp.ge.u32 p, a, 64;", "mov.u32 c, %tid.y; setp.ne.u32 p, c, 0;");
    for (directives, condition, barrier) in [
        (".maxntid 128", by_index, "»bar.sync 0;"),
        (".maxntid 64", by_index, "bar.sync 0;"),
        (".reqntid 16, 4", by_row, "»bar.sync 1, 32;"),
        (".reqntid 32, 4", by_row, "bar.sync 1, 32;"),
    ] {
        let body = format!("{condition} @p bra L; {barrier} L: bar.sync 0;");
        assert_marked(Code::DivergentCollective, &kernel("sm_90a", directives, &body));
    }
}

#[test]
fn collectives_need_their_own_threads() {
    assert_each(
        Code::DivergentCollective,
        &[
            "setp.ge.u32 p, a, 16; @p bra L; »MMA L: WORK",
            "setp.ge.u32 p, a, 16; @p ret; »ldmatrix.sync.aligned.m8n8.x1.shared.b16 {c}, [s];",
            "setp.ge.u32 p, a, 16; @p trap; MMA",
            "setp.ge.u32 p, a, b; @p ret; MMA",
            "setp.ge.u32 p, a, 32; @p bra L; MMA L: WORK",
            "setp.ge.u32 p, a, 64; @p bra L; »FENCE L: WORK",
            "shr.u32 c, a, 7; shfl.sync.idx.b32 c, c, 0, 31, -1; setp.eq.u32 p, c, 1; @p bra L; FENCE L: WORK",
            "setp.ge.u32 p, a, 16; @p bra L; »SHFL -1; L: WORK",
            "setp.ge.u32 p, a, 16; mov.b32 c, -1; @p bra L; »vote.sync.all.pred r, q, c; L: WORK",
            "setp.ge.u32 p, a, 16; »@p bar.warp.sync -1; WORK",
            "setp.ge.u32 p, a, 16; @p bra L; SHFL 0xFFFF; L: WORK",
            "setp.ge.u32 p, a, 16; vote.sync.ballot.b32 c, !p, -1; @p bra L; SHFL c; L: WORK",
            "setp.ge.u32 p, a, 16; @p bra L; SHFL -1; bra M; L: SHFL -1; M: WORK",
            "setp.ge.u32 p, a, 16; @p ret; SHFL -1; WORK",
        ],
    );
}

#[test]
fn a_register_in_flight() {
    assert_each(
        Code::RegisterInFlight,
        &[
            "PRODUCT COMMIT »st.global.f32 [m], f0; WAIT 0;",
            "PRODUCT COMMIT »mov.f32 f1, 0.0; WAIT 0;",
            "PRODUCT COMMIT WAIT 1; »neg.f32 f4, f0; WAIT 0;",
            "PRODUCT WAIT 0; »neg.f32 f4, f0;",
            "PRODUCT COMMIT @q bra L; WAIT 0; L: »neg.f32 f4, f0;",
            "PRODUCT COMMIT @q WAIT 0; »neg.f32 f4, f0;",
            "L: »neg.f32 f0, f0; PRODUCT COMMIT @q bra L; WAIT 0;",
            "PRODUCT COMMIT mov.f32 f4, f0; »st.global.f32 [m], f4; WAIT 0;",
            "FROM_REGISTERS COMMIT »ld.global.u32 b, [m]; WAIT 0;",
            "FROM_REGISTERS COMMIT st.global.u32 [m], b; WAIT 0;",
            "L: PRODUCT PRODUCT COMMIT WAIT 1; @q bra L; WAIT 0; neg.f32 f4, f0;",
            "PRODUCT COMMIT COMMIT WAIT 1; neg.f32 f4, f0;",
            "PRODUCT COMMIT mov.f32 f4, f0; WAIT 0; st.global.f32 [m], f4;",
            "@q PRODUCT @q COMMIT @q WAIT 0; neg.f32 f4, f0;",
        ],
    );
}

#[test]
fn a_missing_register_fence() {
    assert_each(
        Code::MissingRegisterFence,
        &[
            "»PRODUCT PRODUCT",
            "»PRODUCT FENCE COMMIT",
            "fence.proxy.async; »PRODUCT",
            "@q bra L; FENCE L: »PRODUCT",
            "FENCE PRODUCT COMMIT WAIT 0; neg.f32 f0, f0; »PRODUCT",
            "FENCE L: ld.global.u32 b, [m]; »FROM_REGISTERS COMMIT WAIT 0; @q bra L;",
            "mov.f32 f0, 1.0; FENCE neg.f32 f0, f0; »PRODUCT",
            "mov.f32 f0, 1.0; FENCE mov.f32 f0, 0.0; »PRODUCT",
            "FENCE ld.shared.f32 f0, [s]; »PRODUCT",
            // `nvcc` moves a register's first value past the fence.
            "FENCE mov.f32 f0, 0.0; mov.f32 f1, f0; neg.f32 f2, f0; PRODUCT",
            "FENCE L: PRODUCT COMMIT @q bra L;",
            "L: neg.f32 f0, f0; FENCE PRODUCT COMMIT WAIT 0; @q bra L;",
            "call other; PRODUCT",
        ],
    );
}

#[test]
fn a_wait_with_nothing_committed() {
    assert_each(
        Code::EmptyWait,
        &[
            "COPY »cp.async.wait_group 0;",
            "@q COPY »cp.async.wait_group 0; cp.async.commit_group;",
            "L: COPY »cp.async.wait_group 0; cp.async.commit_group; @q bra L;",
            "COPY cp.async.commit_group; cp.async.wait_group 0; COPY »cp.async.wait_group 0;",
            "COPY cp.async.bulk.commit_group; »cp.async.wait_group 0;",
            "BULK »cp.async.bulk.wait_group.read 0;",
            "PRODUCT »WAIT 0;",
            "COPY cp.async.wait_all;",
            "COPY cp.async.commit_group; COPY cp.async.wait_group 0;",
            "@q bra L; COPY L: @q bra M; cp.async.commit_group; M: cp.async.wait_group 0;",
            "L: cp.async.bulk.wait_group.read 0; BULK cp.async.bulk.commit_group; @q bra L;",
        ],
    );
}

#[test]
fn work_that_nothing_waits_for() {
    assert_each(
        Code::UnawaitedWork,
        &[
            "»COPY cp.async.commit_group; bar.sync 0;",
            "»COPY cp.async.commit_group; cp.async.wait_group 1;",
            "COPY cp.async.commit_group; »COPY cp.async.wait_group 0;",
            "»BULK cp.async.bulk.commit_group; cp.async.wait_all;",
            "»PRODUCT COMMIT",
            "COPY cp.async.commit_group; cp.async.commit_group; cp.async.wait_group 1;",
            "L: COPY cp.async.commit_group; cp.async.wait_group 2; @q bra L;",
            "COPY cp.async.mbarrier.arrive.shared.b64 [s+512];",
            "BULK cp.async.bulk.commit_group; @q cp.async.bulk.wait_group.read 0;",
            "COPY call other;",
        ],
    );
    let in_function = kernel("sm_90a", "", "COPY").replace(".entry", ".func");
    assert_marked(Code::UnawaitedWork, &in_function);
}

#[test]
fn tensor_memory_stores_need_a_wait_and_loads_do_not() {
    let body = "tcgen05.ld.sync.aligned.32x32b.x1.b32 {c}, [b]; not.b32 c, c; »tcgen05.st.sync.aligned.32x32b.x1.b32 [b], {c};";
    assert_marked(Code::UnawaitedWork, &kernel("sm_100a", "", body));
    assert_marked(Code::RegisterInFlight, &kernel("sm_100a", "", &body.replace('»', "")));
}

#[test]
fn they_hold_for_pasted_instructions() {
    let isa = Isa::from_texts([
        "fetch.sync.aligned.b32 d, [a]; where { load a in .global; hold d until fetch after fence; }",
        "order; where { fence for fetch; }",
        "seal; where { impure; commit fetch; }",
        "drain N; where { wait for fetch leaving N; }",
    ]);
    let fetch = "fetch.sync.aligned.b32 c, [m];";
    isa.unwrap().scope(|| {
        for (code, body) in [
            (Code::DivergentCollective, format!("setp.eq.u32 p, a, 0; »@p {fetch}")),
            (Code::RegisterInFlight, format!("{fetch} seal; »not.b32 d, c; drain 0;")),
            (Code::MissingRegisterFence, format!("»{fetch}")),
            (Code::EmptyWait, format!("{fetch} »drain 0;")),
            (Code::UnawaitedWork, format!("»{fetch} seal; drain 1;")),
        ] {
            assert_each(code, &[&body, &format!("order; {fetch} seal; drain 0; not.b32 d, c;")]);
        }
    });
}
