//! The lints on addresses, proxies and peers. A `»` marks each statement that must be reported.

use ptx_instructions::check::CheckOptions;
use ptx_instructions::{Code, Instruction, InstructionSet, Module, ptx_instruction_set};

const DECLARATIONS: &str = ".version 8.8 .target sm_90a .address_size 64
    .shared .align 128 .b8 tile[1024]; .shared .align 128 .b8 other[1024]; .shared .align 8 .b64 gate;
    .shared .align 4 .b8 words[1024]; .extern .shared .align 16 .b8 dynamic[];
    .global .align 16 .u32 table[] = {1, 2, 3, 4}; .const .align 16 .u32 weights[8];
    .func helper(.param .align 8 .b8 pair[8]) { ret; }";

/// Returns a kernel whose body may start with directives and a `|`.
///
/// `t` is `%tid.x`, `n` is a number that nobody knows, `g` a global pointer, and `s` is `tile + 4 * t`.
fn kernel(body: &str) -> String {
    let (directives, body) = body.split_once('|').unwrap_or(("", body));
    format!(
        "{DECLARATIONS}
        .entry k(.param .u64 data, .param .u32 count, .param .align 4 .b8 options[12]) {directives} {{
            .reg .pred p, q; .reg .b32 t, n, s, a, b, c, d; .reg .b64 g, x, y; .reg .f32 f<4>;
            .local .align 16 .b8 stack[32];
            ld.param.u64 g, [data]; cvta.to.global.u64 g, g; ld.param.u32 n, [count];
            mov.u32 t, %tid.x; mov.u32 s, tile; mad.lo.u32 s, t, 4, s; setp.lt.u32 p, t, n;
            {body}
        }}"
    )
}

#[track_caller]
fn assert_in<I: InstructionSet>(code: Code, marked: &str) {
    let marks = marked.match_indices('»').enumerate();
    let expected =
        Vec::from_iter(marks.map(|(earlier, (at, mark))| (code, at - earlier * mark.len())));
    let options = CheckOptions::default().with_lints(true);
    let mut found = Module::<I>::check_text_with(marked.replace('»', ""), &options).diagnostics;
    // Only these lints are on trial, so the examples need not wait for their copies.
    let memory = [
        Code::Misaligned,
        Code::UnderAligned,
        Code::OutOfBounds,
        Code::WrongAddressSpace,
        Code::MissingProxyFence,
        Code::EarlyExit,
    ];
    found.retain(|it| it.is_error() || memory.contains(&it.code));
    let places = Vec::from_iter(found.iter().map(|it| (it.code, it.span.start())));
    assert_eq!(places, expected, "{marked}\n{found:#?}");
}

#[track_caller]
fn assert_each(code: Code, bodies: &[&str]) {
    bodies.iter().for_each(|body| assert_in::<Instruction>(code, &kernel(body)));
}

#[test]
fn misaligned_accesses() {
    assert_each(
        Code::Misaligned,
        &[
            "»ld.shared.u32 a, [tile+2];",
            "»ld.shared.v4.u32 {a, b, c, d}, [tile+8];",
            "ld.shared.v4.u32 {a, b, c, d}, [tile+16]; ld.shared.u8 a, [tile+3];",
            "»st.shared.u32 [s+1], t;",
            "mov.u32 a, tile; mad.lo.u32 a, t, 16, a; add.u32 a, a, 4; »st.shared.v4.u32 [a], {t, t, t, t};",
            "mov.u64 x, stack; or.b64 x, x, 4; »st.local.u64 [x], g;",
            "cvta.shared.u64 x, tile; »atom.add.u64 y, [x+4], 1;",
            "»ld.const.v2.u32 {a, b}, weights[1];",
            "»ld.global.v2.u32 {a, b}, [table+4];",
            "»ld.param.u32 a, [options+2];",
            "»mbarrier.init.shared.b64 [tile+4], 1;",
            "»cp.async.ca.shared.global [tile+8], [g], 16;",
            "»cp.async.bulk.global.shared::cta.bulk_group [g], [tile+8], 16;",
            "»ldmatrix.sync.aligned.m8n8.x1.shared.b16 {a}, [tile+8];",
            "»ld.shared.u64 x, [dynamic+4];",
            "and.b64 x, g, -16; »ld.global.v4.u32 {a, b, c, d}, [x+4];",
            "mov.u32 a, tile; L: »ld.shared.u32 b, [a+2]; add.u32 a, a, 4; @p bra L;",
            "selp.u32 a, 2, 6, p; add.u32 a, a, s; »ld.shared.u32 b, [a];",
            // One thread is enough, if it surely gets there.
            "»ld.shared.v4.u32 {a, b, c, d}, [s];",
            "and.b32 a, t, 3; setp.eq.u32 q, a, 0; @q ld.shared.v4.u32 {a, b, c, d}, [s];",
            "@p bra E; ld.shared.v4.u32 {a, b, c, d}, [s]; E: ret;",
            ".reqntid 1 | ld.shared.v4.u32 {a, b, c, d}, [s];",
            // Whatever a pointer's alignment is, it cannot suit both accesses.
            "ld.global.u32 a, [g+2];",
            "ld.global.u32 a, [g]; @p bra E; »ld.global.u32 b, [g+2]; E: ret;",
            "@p ld.global.u32 a, [g]; @!p ld.global.u32 b, [g+2];",
            "ld.global.u32 a, [g]; ld.global.v4.u32 {a, b, c, d}, [g+4];",
            "mad.wide.u32 x, t, 4, g; »ld.global.v4.u32 {a, b, c, d}, [x];",
            "mad.wide.u32 x, t, n, g; ld.global.v4.u32 {a, b, c, d}, [x];",
            // Code that a constant rules out.
            "mov.u32 a, 0; setp.eq.u32 q, a, 0; @q bra E; ld.shared.u32 a, [tile+2]; E: ret;",
            "prefetch.global.L2 [table+1];",
        ],
    );
}

#[test]
fn variables_with_too_little_alignment() {
    assert_each(
        Code::UnderAligned,
        &[
            "»ld.shared.v4.u32 {a, b, c, d}, [words]; ld.shared.v4.u32 {a, b, c, d}, [words+16];",
            "ld.shared.u32 a, [words+4];",
            "mov.u32 a, words; mad.lo.u32 a, t, 8, a; »st.shared.u64 [a], g;",
            "cvta.shared.u64 x, words; »ld.u64 y, [x];",
            "»ld.param.u64 x, [options];",
            ".local .b8 bytes[16]; »st.local.u32 [bytes], t;",
            "»cp.async.cg.shared.global [words], [g], 16;",
            ".shared .align 16 .b8 box[1024];
         »cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [g, {0}], [box];",
            "cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [g, {0}], [dynamic];",
            // The code mends or tests the alignment itself.
            "mov.u32 a, words; add.u32 a, a, 15; and.b32 a, a, -16; ld.shared.v4.u32 {a, b, c, d}, [a];",
            "mov.u32 a, words; neg.s32 b, a; and.b32 b, b, 15; add.u32 a, a, b; ld.shared.u64 x, [a];",
            "mov.u32 a, words; and.b32 b, a, 7; setp.eq.u32 q, b, 0; @q ld.shared.u64 x, [a];",
        ],
    );
}

#[test]
fn accesses_outside_their_variable() {
    assert_each(
        Code::OutOfBounds,
        &[
            "»ld.shared.u32 a, [tile+1024]; ld.shared.u32 a, [tile+1020]; »ld.shared.u32 a, [tile+-4];",
            "»st.shared.u32 [s+1024], t;",
            "»ld.global.u32 a, [table+16]; ld.global.u32 a, table[3]; »ld.global.u32 a, table[4];",
            "»ld.const.u32 a, [weights+32];",
            "»st.local.v4.u32 [stack+32], {t, t, t, t};",
            "cvta.local.u64 x, stack; add.u64 x, x, 28; st.u32 [x], t; »st.u32 [x+4], t;",
            "mov.u64 x, options; ld.param.u32 a, [x+8]; »ld.param.u32 a, [x+12];",
            "{ .param .align 16 .b8 v[8]; »st.param.v4.u32 [v], {t, t, t, t}; }",
            "{ .param .align 4 .b8 v[3]; st.param.u32 [v], t; }",
            "»ld.shared.u32 a, [dynamic+-4]; ld.shared.u32 a, [dynamic+65536];",
            "»cp.async.bulk.global.shared::cta.bulk_group [g], [tile+512], 1024;",
            "mov.u32 a, 2048; »cp.async.bulk.global.shared::cta.bulk_group [g], [tile], a;",
            "cp.async.bulk.global.shared::cta.bulk_group [g], [tile], n;",
            "cp.async.ca.shared.global [tile], [table+16], 4, n;",
            "and.b32 a, n, 12; add.u32 a, a, 1024; mov.u32 b, tile; add.u32 a, a, b; »ld.shared.u32 a, [a];",
            // An index that nobody knows may be negative, or wrap.
            "mov.u32 a, tile; mad.lo.u32 a, n, 4, a; ld.shared.u32 a, [a+2048];",
            "mov.u32 a, tile; @p mov.u32 a, dynamic; ld.shared.u32 a, [a+2048];",
            "mov.u32 a, other; mov.u32 b, tile; sub.u32 a, a, b; add.u32 a, a, b; ld.shared.u32 a, [a+512];",
            // Behind a branch, an access like one that is in bounds may be a dead copy of an unrolled loop.
            "@p bra L; st.shared.u32 [s], t; st.shared.u32 [s+1024], t; L: ret;",
            "@p bra L; st.shared.u32 [s], t; »ld.shared.u32 a, [s+1024]; »st.shared.u32 [tile+1024], t; L: ret;",
            "@p bra L; st.shared.u32 [s], t; L: »st.shared.u32 [s+1024], t;",
            // Half a tensor map is enough.
            ".global .align 64 .b8 map[64]; cvta.global.u64 x, map;
             cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [x, {t}], [tile];",
            ".global .align 64 .b8 map[8]; cvta.global.u64 x, map;
             »cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [x, {t}], [tile];",
            // The first or the last thread, and a loop with constant bounds.
            "»ld.shared.u32 a, [s+-4];",
            "setp.ne.u32 q, t, 0; @q ld.shared.u32 a, [s+-4];",
            ".reqntid 256 | ld.shared.u32 a, [s]; »ld.shared.u32 a, [s+4]; @p ld.shared.u32 a, [s+4];",
            ".maxntid 512 | ld.shared.u32 a, [s];",
            "mov.u32 a, 0; mov.u64 x, stack; L: »st.local.u32 [x], a; add.u64 x, x, 4;
         add.u32 a, a, 1; setp.le.u32 q, a, 8; @q bra L;",
            "mov.u32 a, 0; mov.u64 x, stack; L: st.local.u32 [x], a; add.u64 x, x, 4;
         add.u32 a, a, 1; setp.lt.u32 q, a, 8; @q bra L;",
        ],
    );
}

#[test]
fn addresses_of_the_wrong_space() {
    assert_each(
        Code::WrongAddressSpace,
        &[
            "mov.u64 x, tile; »st.u32 [x], t; st.shared.u32 [x], t; st.u32 [tile], t;",
            "cvta.shared.u64 x, tile; »ld.shared.u32 a, [x]; ld.u32 a, [x]; »ld.global.u32 a, [x];",
            "mov.u64 x, stack; »st.shared.u32 [x], t; »st.global.u32 [x], t; »st.u32 [x], t;",
            "mov.u64 x, weights; »ld.global.u32 a, [x]; ld.const.u32 a, [x];",
            "»ld.shared.u32 a, [g];",
            "mov.u64 x, options; »ld.u32 a, [x]; ld.param.u32 a, [x]; cvta.param.u64 x, x; ld.u32 a, [x];",
            "ld.global.u64 x, [g]; cvta.to.shared.u64 x, x; »ld.u32 a, [x];",
            "cvta.shared.u64 x, gate; »mbarrier.init.shared.b64 [x], 1; mbarrier.init.b64 [x], 1;",
            "mapa.shared::cluster.u32 a, s, 1; »ld.shared.u32 b, [a]; barrier.cluster.arrive; barrier.cluster.wait;",
            // Conversions.
            "cvta.shared.u64 x, tile; »cvta.shared.u64 x, x; ld.u32 a, [x]; ld.u32 a, [x+4];",
            "mov.u64 x, tile; »cvta.to.shared.u64 x, x; add.u64 x, x, 4; ld.shared.u32 a, [x];",
            "cvta.local.u64 x, stack; »cvta.to.global.u64 x, x; st.global.u32 [x], t;",
            "mov.u64 x, stack; »cvta.shared.u64 x, x; st.u32 [x], t;",
            "cvta.shared.u64 x, tile; »cvt.u32.u64 a, x; st.shared.u32 [a], t;",
            "cvta.shared.u64 x, tile; cvta.to.shared.u64 x, x; cvt.u32.u64 a, x; st.shared.u32 [a], t;",
            "cvt.u64.u32 x, s; cvta.shared.u64 x, x; st.u32 [x], t;",
            "cvta.shared.u64 x, tile; cvta.to.global.u64 y, x; st.u32 [x], t;",
            // Global memory has the same addresses in both forms, and holds a kernel's parameters.
            "ld.u32 a, [g]; cvta.to.global.u64 x, g; ld.global.u32 a, [x]; mov.u64 x, table; ld.u32 a, [x];",
            "cvta.param.u64 x, options; cvta.to.global.u64 x, x; ld.global.u32 a, [x];",
            // The code tests the space first.
            "cvta.local.u64 x, stack; cvta.to.shared.u64 y, x; isspacep.shared q, x; @q st.shared.u32 [y], t;",
        ],
    );
}

#[test]
fn stores_that_the_asynchronous_proxy_may_miss() {
    let copy = "cp.async.bulk.global.shared::cta.bulk_group [g], [tile], 512;";
    let fill = "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [tile], [g], 512, [gate];";
    let product =
        "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {f0, f1, f2, f3}, x, x, 0, 1, 1, 0, 0;";
    let descriptor =
        "mov.u32 a, tile; bfe.u32 a, a, 4, 14; cvt.u64.u32 x, a; or.b64 x, x, 0x800080000;";
    let bodies = [
        "STORE bar.sync 0; »COPY",
        "STORE FENCE bar.sync 0; COPY",
        "STORE bar.sync 0; @p bra A; FENCE A: @p bra B; COPY B: ret;",
        "FENCE STORE »COPY",
        "STORE fence.proxy.async.global; membar.gl; »COPY",
        "STORE FENCE COPY STORE »COPY",
        "L: FENCE STORE »COPY @p bra L;",
        "L: »COPY FENCE STORE @p bra L;",
        "L: COPY STORE FENCE @p bra L;",
        "COPY STORE",
        "FILL STORE »COPY",
        "STORE FILL COPY",
        "cvta.shared.u64 x, tile; st.u32 [x], t; »COPY",
        "red.shared.add.u32 [s], 1; »COPY",
        "stmatrix.sync.aligned.m8n8.x1.shared.b16 [tile], {t}; »COPY",
        "L: STORE add.u32 s, s, n; @p bra L; »COPY",
        "st.shared.u32 [other], t; st.shared.u32 [tile+512], t; mbarrier.init.shared.b64 [gate], 1; COPY",
        "cp.async.ca.shared.global [s], [g], 4; cp.async.wait_all; COPY",
        "STORE { .param .align 8 .b8 pair[8]; call helper, (pair); } COPY",
        "STORE »cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [g, {0}], [tile];",
        "STORE »cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [g], [tile], 512;",
        "STORE DESCRIPTOR wgmma.fence.sync.aligned; »PRODUCT",
        "STORE FENCE DESCRIPTOR st.shared.u32 [other], t; wgmma.fence.sync.aligned; PRODUCT",
        "STORE ld.global.u64 x, [g]; wgmma.fence.sync.aligned; »PRODUCT",
        "mov.u32 a, dynamic; mad.lo.u32 a, n, 4, a; st.shared.u32 [a], t;
         »cp.async.bulk.global.shared::cta.bulk_group [g], [dynamic], 512;",
        // Scratch space in the same variable as a tile that was fenced.
        "st.shared.u32 [dynamic], t; FENCE st.shared.u32 [dynamic+4096], t;
         cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [g, {0}], [dynamic];",
    ];
    for body in bodies {
        let body =
            body.replace("STORE", "st.shared.u32 [s], t;").replace("FENCE", "fence.proxy.async;");
        let body = body.replace("COPY", copy).replace("FILL", fill).replace("PRODUCT", product);
        assert_each(Code::MissingProxyFence, &[&body.replace("DESCRIPTOR", descriptor)]);
    }
    let tensor_core =
        format!("st.shared.u32 [s], t; {descriptor} »tcgen05.cp.cta_group::1.128x256b [n], x;");
    assert_in::<Instruction>(
        Code::MissingProxyFence,
        &kernel(&tensor_core).replace("sm_90a", "sm_100a"),
    );
}

#[test]
fn peers_that_may_have_exited() {
    let send = "mov.u32 b, gate; mapa.shared::cluster.u32 b, b, 1;";
    let bodies = [
        "SYNC »READ",
        "SYNC READ SYNC",
        "@p READ SYNC",
        "»st.shared::cluster.u32 [a], t; READ",
        "»atom.shared::cluster.add.u32 b, [a], 1;",
        "cvta.shared.u64 x, tile; mapa.u64 x, x, 1; »ld.u32 b, [x];",
        "barrier.cluster.arrive; »READ barrier.cluster.wait;",
        "»READ barrier.cluster.arrive;",
        "»READ bar.sync 0; fence.acq_rel.cluster;",
        "L: SYNC »READ @p bra L;",
        "L: READ SYNC @p bra L;",
        "L: @p bra E; READ setp.eq.u32 q, b, 0; @q ret; bra L; E: SYNC",
        "READ { .param .align 8 .b8 pair[8]; call helper, (pair); }",
        "ld.shared::cluster.u32 b, [s];",
        "mov.u32 b, %cluster_ctarank; mapa.shared::cluster.u32 a, s, b; READ",
        // The receiver stays for as long as it waits on its barrier.
        "SEND »st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.u32 [a], t, [b];",
        "SEND st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.u32 [a], t, [b]; WAIT",
        "SEND READ mbarrier.arrive.release.cluster.shared::cluster.b64 _, [b]; WAIT",
        "»cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [tile], [g], 64, [gate], 3;",
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [tile], [g], 64, [gate], 3; WAIT",
        // That does not keep the sender, whose memory the copy reads.
        "SEND »cp.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes [other], [tile], 64, [b]; WAIT",
    ];
    for body in bodies {
        let body = body
            .replace("SYNC", "barrier.cluster.arrive.relaxed; barrier.cluster.wait;")
            .replace("READ", "ld.shared::cluster.u32 b, [a];")
            .replace("WAIT", "W: mbarrier.try_wait.parity.shared.b64 q, [gate], 0; @!q bra W;")
            .replace("SEND", send);
        assert_each(Code::EarlyExit, &[&format!("mapa.shared::cluster.u32 a, s, 1; {body}")]);
    }
}

#[test]
fn a_function_may_read_its_parameter_through_its_address() {
    let function = |body| {
        format!(
            "{DECLARATIONS} .func f(.param .b32 v) {{ .reg .b32 a; .reg .b64 x; mov.u64 x, v; {body} }}"
        )
    };
    assert_in::<Instruction>(
        Code::WrongAddressSpace,
        &function("ld.local.u32 a, [x]; ld.param.u32 a, [x]; »ld.u32 a, [x];"),
    );
    assert_in::<Instruction>(Code::OutOfBounds, &function("»ld.local.u32 a, [x+4];"));
}

mod lea {
    ptx_instructions::ptx_instruction! {
        lea.u32 d, index, scale, base;
        where { family LeaForm; pure; computes multiply_add(index, scale, base); }
    }
}

mod drain {
    ptx_instructions::ptx_instruction! {
        drain.shared [a];
        where { family DrainForm; load a bytes 64; async_proxy; implies .async; }
    }
}

mod neighbour {
    ptx_instructions::ptx_instruction! {
        neighbour.shared::cluster.u32 d, a, b;
        where { pure; computes peer(a, b); }
    }
}

mod publish {
    ptx_instructions::ptx_instruction! {
        publish;
        where { fence; async_proxy; }
    }
}

ptx_instruction_set! {
    enum Pasted {
        Lea(lea::LeaForm),
        Drain(drain::DrainForm),
        Neighbour(neighbour::NeighbourForm),
        Publish(publish::PublishForm),
        Builtin(Instruction),
    }
}

#[test]
fn the_lints_hold_for_pasted_instructions() {
    for (code, body) in [
        (
            Code::Misaligned,
            "mov.u32 a, tile; lea.u32 a, t, 64, a; drain.shared [a]; »drain.shared [a+32];",
        ),
        (Code::UnderAligned, "»drain.shared [words];"),
        (Code::OutOfBounds, "drain.shared [tile+960]; »drain.shared [tile+1024];"),
        (Code::WrongAddressSpace, "cvta.shared.u64 x, tile; »drain.shared [x];"),
        (Code::MissingProxyFence, "st.shared.u32 [s], t; »drain.shared [tile];"),
        (Code::MissingProxyFence, "st.shared.u32 [s], t; publish; drain.shared [tile];"),
        (Code::EarlyExit, "neighbour.shared::cluster.u32 a, s, 1; »ld.shared::cluster.u32 b, [a];"),
    ] {
        assert_in::<Pasted>(code, &kernel(body));
    }
}
