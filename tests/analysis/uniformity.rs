//! How much uniformity knows. `observed` tests that it is right.

use ptx_instructions::analysis::Uniform::{self, Block, Grid, Unknown, Warp, Warpgroup};
use ptx_instructions::analysis::{Assumptions, BlockShape};

use crate::{HEADER, analysed};

/// Returns who agrees on the last value of `d`, and on coming to the end of `body`. `a` starts as `%tid.x`.
fn levels(directives: &str, assumptions: Assumptions, body: &str) -> (Uniform, Uniform) {
    let code = analysed(&format!(
        "{HEADER}.global .u32 g; .shared .u32 s; .const .u32 fixed; .func (.reg .b32 x) f();
         .entry k(.param .u32 n) {directives} {{ .reg .pred p, q; .reg .b32 a, b, c, d; .reg .b64 m;
         mov.u32 a, %tid.x; {body} brev.b32 c, d; }}"
    ));
    let (uniformity, last) =
        (code.graph.uniformity_with(&code.module, assumptions).unwrap(), code.find("brev"));
    let d = code.graph.function().names(last).last().unwrap().register().unwrap();
    (uniformity.read(last, d).unwrap(), uniformity.reaching(last))
}

#[track_caller]
fn assert_values(directives: &str, assumptions: Assumptions, cases: &[(Uniform, &str)]) {
    for &(expected, body) in cases {
        assert_eq!(levels(directives, assumptions, body).0, expected, "{body}");
    }
}

#[test]
fn it_knows_the_ways_to_pick_a_warp() {
    let cases = [
        (Unknown, "shr.u32 d, a, 4;"),
        (Warp, "shr.u32 d, a, 5;"),
        (Warp, "div.s32 d, a, 96;"),
        (Warp, "and.b32 d, a, ~31;"),
        (Warp, "bfe.u32 d, a, 5, 2;"),
        (Warpgroup, "shr.s32 d, a, 7;"),
        (Warp, "shr.s32 b, a, 31; shr.u32 b, b, 27; add.s32 b, a, b; shr.s32 d, b, 5;"),
        (Warp, "setp.lt.u32 p, a, 32; selp.b32 d, 1, 0, p;"),
        (Warp, "setp.gt.s32 p, a, 95; selp.b32 d, 1, 0, p;"),
        (Unknown, "setp.gt.s32 p, a, 96; selp.b32 d, 1, 0, p;"),
        (Warpgroup, "sub.u32 b, a, 128; setp.lt.u32 p, b, 128; selp.b32 d, 1, 0, p;"),
        (Warp, "mov.u32 b, %ctaid.x; mad.lo.u32 b, b, 96, a; shr.u32 d, b, 5;"),
        (Unknown, "ld.param.u32 b, [n]; add.u32 b, b, a; shr.u32 d, b, 5;"),
    ];
    assert_values(".reqntid 384", Assumptions::default(), &cases);
    assert_values("", Assumptions::default().with_block(BlockShape::Flat), &cases);
}

#[test]
fn the_shape_of_the_block_decides_which_threads_share_a_warp() {
    let linear = "mov.u32 b, %tid.y; mov.u32 c, %ntid.x; mad.lo.u32 b, b, c, a; shr.u32 d, b, 5;";
    let (warp, row) = ("shr.u32 d, a, 5;", "mov.u32 d, %tid.y;");
    let none = Assumptions::default();
    assert_values("", none, &[(Unknown, warp), (Unknown, row)]);
    assert_values(".reqntid 48, 2", none, &[(Unknown, warp), (Unknown, row)]);
    assert_values(".reqntid 16, 16", none, &[(Grid, warp), (Unknown, row), (Warp, linear)]);
    assert_values(".reqntid 128, 2", none, &[(Warp, warp), (Warpgroup, row), (Warp, linear)]);
    assert_values(
        "",
        none.with_block(BlockShape::WholeWarps),
        &[(Warp, warp), (Warp, row), (Warp, linear)],
    );
}

#[test]
fn collectives_loads_and_calls() {
    let cases = [
        (Warp, "mov.b32 b, 31; shfl.sync.idx.b32 d, a, 0, b, -1;"),
        (Unknown, "shfl.sync.idx.b32 d, a, 0, 0x101F, -1;"),
        (Unknown, "shfl.sync.idx.b32 d, a, a, 31, -1;"),
        (Unknown, "elect.sync undeclared|p, -1; selp.b32 d, 1, 0, p;"),
        (Block, "mov.u32 b, %ctaid.x; shfl.sync.bfly.b32 d, b, 1, 31, -1;"),
        (Warp, "setp.eq.u32 p, a, 0; vote.sync.ballot.b32 d, !p, -1;"),
        (Unknown, "setp.eq.u32 p, a, 0; vote.sync.ballot.b32 d, p, a;"),
        (Warp, "redux.sync.add.u32 d, a, -1;"),
        (Warp, "match.all.sync.b32 d, a, -1;"),
        (Unknown, "match.any.sync.b32 d, a, -1;"),
        (Block, "setp.eq.u32 p, a, 0; bar.red.popc.u32 d, 0, p;"),
        (Warp, "setp.eq.u32 p, a, 0; bar.red.popc.u32 d, 1, 64, p;"),
        (Warp, "elect.sync d|p, -1;"),
        (Unknown, "elect.sync _|p, -1; selp.b32 d, 1, 0, p;"),
        (Unknown, "activemask.b32 d;"),
        (Unknown, "mov.u32 d, %clock;"),
        (Unknown, "stacksave.u32 d;"),
        (Unknown, "call (d), f;"),
        (Unknown, "add.cc.u32 b, a, -1; addc.u32 d, 0, 0;"),
        (Grid, "ld.param.u32 b, [n]; cvt.rn.f32.u32 d, b;"),
        (Grid, "ld.const.u32 d, [fixed];"),
        (Grid, "ld.global.nc.u32 d, [g];"),
        (Unknown, "cvt.u64.u32 m, a; ld.global.nc.u32 d, [m];"),
        (Unknown, "ld.global.u32 d, [g];"),
        (Unknown, "atom.global.add.u32 d, [g], 1;"),
    ];
    assert_values("", Assumptions::default(), &cases);
    let loads = [
        (Grid, "ld.global.u32 d, [g];"),
        (Block, "ld.shared.u32 d, [s];"),
        (Unknown, "ld.volatile.shared.u32 d, [s];"),
        (Unknown, "ld.local.u32 d, [0];"),
    ];
    assert_values("", Assumptions::default().with_uniform_loads(true), &loads);
}

#[test]
fn it_follows_control() {
    let (by_lane, by_block) = ("setp.eq.u32 p, a, 0;", "mov.u32 b, %ctaid.x; setp.eq.u32 p, b, 0;");
    for (condition, level) in [(by_lane, Unknown), (by_block, Block)] {
        for (body, expected) in [
            ("mov.b32 d, 0; @p mov.b32 d, 1;", (level, Grid)),
            ("mov.b32 d, 0; @p bra L; mov.b32 d, 1; L:", (level, Grid)),
            ("mov.b32 d, 0; @p bra L; mov.b32 c, 1; L:", (Grid, Grid)),
            ("@p ret; ld.param.u32 d, [n];", (Grid, level)),
            (
                "@p ret; mov.b32 d, 0; L: add.u32 d, d, 1; setp.lt.u32 q, d, 9; @q bra L;",
                (Grid, level),
            ),
            // The counter is the same in each iteration, but threads leave with different ones.
            ("mov.b32 d, 0; L: add.u32 d, d, 1; @p bra L;", (level, Grid)),
            (
                "mov.b32 d, 0; L: add.u32 d, d, 1; @p bra M; setp.lt.u32 q, d, 9; @q bra L; ret; M:",
                (level, level),
            ),
            (
                "mov.b32 d, 0; @p bra M; L: add.u32 d, d, 1; M: setp.lt.u32 q, d, 9; @q bra L;",
                (level, level),
            ),
        ] {
            assert_eq!(
                levels("", Assumptions::default(), &format!("{condition} {body}")),
                expected,
                "{condition} {body}"
            );
        }
    }
}

#[test]
fn a_device_function_knows_nothing_of_its_arguments() {
    let code = analysed(&format!(
        "{HEADER}.func f(.reg .b32 a, .param .b32 n) {{ .reg .b32 b; not.b32 b, a; ld.param.b32 b, [n]; mov.u32 b, %ctaid.x; }}"
    ));
    let (uniformity, function) =
        (code.graph.uniformity(&code.module).unwrap(), code.graph.function());
    let written = function.instructions(&code.module).map(|(id, _)| {
        uniformity.written(id, function.names(id).next().unwrap().register().unwrap()).unwrap()
    });
    assert_eq!(Vec::from_iter(written), [Unknown, Unknown, Block]);
    assert!(code.graph.uniformity(&analysed(&crate::kernel("")).module).is_none());
}
