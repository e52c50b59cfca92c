//! What addresses are said to point to, and that the runner finds them there.

use std::fmt::Write;

use fastrand::Rng;
use ptx_instructions::analysis::{FunctionInfo, PointsTo};
use ptx_instructions::run::{Argument, Device, Launch, Program};
use ptx_instructions::symbols::SymbolKind;
use ptx_instructions::tree::Dim3;
use ptx_instructions::{
    AddressOperand, Code, InstructionSet, MemorySpace, ScalarType, Spanned, parse_ptx,
};
use ptx_workspace::corpus::compiler_output;

use crate::{HEADER, analysed};

fn kernel(body: &str) -> String {
    format!(
        "{HEADER}.shared .align 64 .b8 tile[1024]; .shared .align 8 .b8 other[64]; .global .align 16 .b8 table[64];
        .entry k(.param .u64 data, .param .u32 count, .param .u64 .ptr .global .align 16 typed) .reqntid 64 {{
            .reg .pred p<3>, never; .reg .b16 h; .reg .b32 r<6>, t, n, round; .reg .b64 d<6>;
            .local .align 16 .b8 stack[32];
            mov.u32 t, %tid.x; ld.param.u32 n, [count]; setp.eq.u32 never, n, 12345; setp.lt.u32 p0, t, n;
            {body}
        }}"
    )
}

/// Spells what is known of the address of the only `st` in `body`.
fn described(body: &str) -> String {
    let analysed = analysed(&kernel(body));
    let pointers = analysed.graph.pointers(&analysed.module).unwrap();
    let [found] = pointers.of(analysed.find("st.")) else { panic!("{body}") };
    let base = found.base.as_ref().map(|base| match base.held_at {
        Some(offset) => format!("[{}+{offset}]", base.name),
        None => base.name.to_string(),
    });
    let parts = [
        base,
        found.offset.as_ref().map(|offset| format!("{offset:?}")),
        found.space.map(|space| space.name().to_owned()),
        found.is_generic.map(|is_generic| ["own", "generic"][usize::from(is_generic)].to_owned()),
    ];
    let parts = parts.map(|part| part.unwrap_or("?".to_owned())).join(" ");
    format!("{parts} {}%{}", found.remainder, found.modulus)
}

#[test]
fn addresses_have_a_base_an_offset_a_space_and_low_bits() {
    for (body, expected) in [
        ("st.shared.u8 [tile+5], 0;", "tile 5..=5 shared own 5%64"),
        ("st.u8 [tile], 0;", "tile 0..=0 shared generic 0%64"),
        (
            "mov.u32 r0, tile; mad.lo.u32 r0, t, 16, r0; st.shared.u8 [r0+4], 0;",
            "tile 4..=1012 shared own 4%16",
        ),
        (
            "mov.u32 r0, tile; mad.lo.u32 r0, n, 8, r0; st.shared.u8 [r0], 0;",
            "tile ? shared own 0%8",
        ),
        (
            "cvta.local.u64 d0, stack; or.b64 d0, d0, 4; st.u8 [d0], 0;",
            "stack 4..=4 local generic 4%16",
        ),
        (
            "mov.u32 r0, other; add.u32 r0, r0, 31; and.b32 r0, r0, -32; st.shared.u8 [r0], 0;",
            "other 0..=31 shared own 0%32",
        ),
        (
            "mov.u32 r0, tile; mapa.shared::cluster.u32 r0, r0, 1; st.shared::cluster.u8 [r0], 0;",
            "tile 0..=0 shared_cluster own 0%64",
        ),
        ("ld.param.u64 d0, [data]; st.u8 [d0+1], 0;", "[data+0] 1..=1 ? ? 0%1"),
        (
            "ld.param.u64 d0, [typed]; mad.wide.s32 d0, n, 4, d0; st.u8 [d0], 0;",
            "[typed+0] -8589934592..=8589934588 global own 0%4",
        ),
        // Guards, joins and loops.
        (
            "mov.u32 r0, tile; @p0 add.u32 r0, r0, 32; st.shared.u8 [r0], 0;",
            "tile 0..=32 shared own 0%32",
        ),
        (
            "mov.u32 r0, tile; @p0 bra J; mov.u32 r0, other; J: st.shared.u8 [r0], 0;",
            "? ? shared own 0%8",
        ),
        (
            "mov.u32 r0, tile; L: st.shared.u8 [r0], 0; add.u32 r0, r0, 4; @p0 bra L;",
            "tile ? shared own 0%4",
        ),
        ("@p0 mov.u32 r0, tile; st.shared.u8 [r0], 0;", "? ? ? ? 0%1"),
        // What a load gives may be the pointer, and the argument an index.
        (
            "ld.param.u64 d0, [data]; ld.u64 d1, [table]; add.u64 d0, d0, d1; st.u8 [d0], 0;",
            "? ? ? ? 0%1",
        ),
        (
            "mov.u64 d0, table; cvt.u32.u64 r0, d0; cvt.u64.u32 d0, r0; st.u8 [d0], 0;",
            "? ? ? ? 0%16",
        ),
    ] {
        assert_eq!(described(body), expected, "{body}");
    }
}

/// Returns code that traps unless the address in `%x` is what `claim` says.
///
/// With `is_real`, the address is also one that its instruction may use, so it lies in its space and variable.
fn test_of(claim: &PointsTo, is_real: bool) -> String {
    let mut code = format!(
        "and.b64 %y, %x, {}; setp.ne.u64 %bad, %y, {}; @%bad trap;",
        claim.modulus - 1,
        claim.remainder
    );
    let space = claim.space.map(|space| space.name().replace('_', "::"));
    if let (Some(space), Some(true), true) = (&space, claim.is_generic, is_real) {
        write!(code, "isspacep.{space} %bad, %x; @!%bad trap;").unwrap();
    }
    let Some(base) = &claim.base else { return code };
    let inside = base.size.filter(|_| is_real).map(|size| 0..=size as i64);
    let name = &base.name;
    code += &match base.held_at {
        Some(offset) => format!("ld.param.u64 %y, [{name}+{offset}];"),
        None => format!("mov.u64 %y, {name};"),
    };
    code += "sub.u64 %y, %x, %y;";
    if claim.space.is_some_and(|space| space != MemorySpace::Global) {
        code += "cvt.s64.s32 %y, %y;";
    }
    for (range, flag) in [(&claim.offset, "%bad"), (&inside, "%outside")] {
        if let Some((least, most)) = range.clone().map(|range| range.into_inner()) {
            write!(
                code,
                "setp.lt.s64 {flag}, %y, {least}; setp.gt.or.s64 {flag}, %y, {most}, {flag};"
            )
            .unwrap();
            write!(code, "@{flag} trap;").unwrap();
        }
    }
    code
}

/// Puts a test before each access through a register, and counts the tests of an offset that run in `tested`.
fn with_tests(text: &str, is_real: bool) -> String {
    let module = parse_ptx(text).unwrap();
    let (mut out, mut copied) =
        (text[..module.header.span.end()].to_owned(), module.header.span.end());
    out += "\n.global .u32 tested;\n";
    for function in module.resolve().unwrap() {
        let pointers = function.graph().pointers(&module).unwrap();
        for (id, statement) in function.instructions(&module) {
            out += &text[std::mem::replace(&mut copied, id.span().start())..id.span().start()];
            for claim in pointers.of(id) {
                let address =
                    statement.instruction.view().operand(claim.operand).unwrap().as_address();
                let Some(AddressOperand::Based(address)) = address else { continue };
                let base = function.names(id).find(|it| *it.name() == address.base).unwrap();
                let symbol = base.symbol(&module).unwrap();
                if !symbol.is_register() || symbol.kind() != SymbolKind::Variable {
                    continue;
                }
                let (bits, name) = (symbol.scalar_type().unwrap().bits(), &address.base);
                let count =
                    if claim.offset.is_some() { "red.global.add.u32 [tested], 1;" } else { "" };
                let test = test_of(claim, is_real && statement.guard.is_none());
                write!(out, "{{ .reg .b64 %x, %y; .reg .pred %bad, %outside; cvt.u64.u{bits} %x, {name}; add.s64 %x, %x, {};", address.offset).unwrap();
                writeln!(out, "{test} {count} }}").unwrap();
            }
        }
    }
    out + &text[copied..]
}

/// Runs each kernel with an array for each pointer and 16 for each number.
///
/// Gives the code and the statement of its fault, or else the first word of its first array.
fn run_each(text: &str) -> Vec<Result<u32, (Code, &str)>> {
    let module = parse_ptx(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let program = Program::new(&module).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let mut device = Device::new();
    let run = |kernel: &FunctionInfo| {
        let mut arrays = vec![Vec::from_iter(0..1_u32 << 14); kernel.parameters.len()];
        let arguments = kernel.parameters.iter().zip(&mut arrays).map(|(parameter, array)| {
            match parameter.size == 8 && parameter.type_ != ScalarType::F64 {
                true => array.as_mut_slice().into(),
                false => {
                    Argument::Bytes((0..parameter.size).map(|at| 16 * u8::from(at == 0)).collect())
                }
            }
        });
        let grid = kernel.launch.cluster_shape.unwrap_or(Dim3::from(1));
        let launch = Launch::new(grid, kernel.launch.required_threads.unwrap_or(Dim3::from(32)));
        let is_large =
            module.header.architecture().unwrap().number >= 80 && kernel.name != "report";
        let shared = if is_large { 100 << 10 } else { 16 << 10 };
        let launch = launch.with_shared(shared).with_sanitizer(false).with_max_steps(20_000);
        match device.run(&program, kernel.name.as_str(), &launch, arguments) {
            Ok(_) => Ok(arrays.first().map_or(0, |array| array[0])),
            Err(error) => Err((error.code(), &text[error.diagnostic.span.range()])),
        }
    };
    module.info().unwrap().kernels.iter().map(run).collect()
}

/// Runs a module with the tests of its addresses, and returns how many tests of an offset ran.
fn run_with_tests(text: &str, is_real: bool) -> u32 {
    let reporter = ".entry report(.param .u64 out) { .reg .b64 a; .reg .b32 n;
        ld.param.u64 a, [out]; ld.u32 n, [tested]; st.u32 [a], n; }";
    let tested = format!("{}\n{reporter}", with_tests(text, is_real).trim_end_matches('\0'));
    let endings = run_each(&tested);
    for (kernel, ending) in endings.iter().enumerate() {
        // Made-up arguments may lead a real kernel to a fault, and the tests before it still count.
        let is_excused = match ending {
            Err((_, "@%bad trap;")) => false,
            Err((_, "@%outside trap;")) => {
                matches!(run_each(text)[kernel], Err((Code::OutOfBounds, _)))
            }
            other => is_real || other.is_ok(),
        };
        assert!(is_excused, "kernel {kernel} ends in {ending:?}:\n{tested}");
    }
    endings.last().unwrap().unwrap()
}

#[test]
fn the_addresses_of_compiled_kernels_are_what_they_are_said_to_be() {
    let mut count = 0;
    for sample in compiler_output() {
        let text = String::from_utf8_lossy(&sample.source);
        if text.contains(".address_size 64") && Program::new(parse_ptx(&*text).unwrap()).is_ok() {
            count += run_with_tests(&text, true);
        }
    }
    assert!(count > 5000, "{count}");
}

/// In these, `R`, `D` and `P` are any register of 32 bits, of 64 bits and any predicate, and `#` is a constant.
const STEPS: &str = "mov.u32 R, tile|mov.u32 R, other|mov.u32 R, tile+#|mov.u64 D, table|mov.u64 D, stack|cvta.shared.u64 D, tile
|ld.param.u64 D, [data]|ld.param.u64 D, [typed]|cvta.to.global.u64 D, D|cvta.shared.u64 D, D|cvta.to.shared.u64 D, D
|mov.u32 R, t|mov.u32 R, %laneid|mov.u32 R, %ntid.x|mov.u32 R, n|mov.u32 R, #|mov.u64 D, #|mov.u32 R, R|mov.u64 D, D
|add.u32 R, R, R|add.u32 R, R, #|add.u32 R, R, t|add.u64 D, D, D|add.u64 D, D, #|sub.u32 R, R, R|sub.u32 R, #, R|sub.u64 D, D, D
|add.sat.s32 R, R, #|mul.lo.u32 R, R, #|mul.lo.s32 R, R, R|mul.hi.u32 R, R, #|mul.wide.u32 D, R, #|mul.wide.s32 D, R, R
|mad.lo.u32 R, t, #, R|mad.wide.s32 D, R, #, D|mad.wide.u32 D, R, #, D|neg.s32 R, R|not.b32 R, R|not.b64 D, D
|and.b32 R, R, #|and.b32 R, R, R|and.b64 D, D, #|or.b32 R, R, #|or.b32 R, R, R|or.b64 D, D, #|xor.b32 R, R, #|xor.b32 R, R, t|xor.b64 D, D, D
|shl.b32 R, R, #|shl.b32 R, R, R|shl.b64 D, D, R|shr.u32 R, R, #|shr.s32 R, R, #|shr.s32 R, R, t|shr.u64 D, D, R|shr.s64 D, D, 3
|div.u32 R, R, #|div.s32 R, R, R|rem.u32 R, R, #|rem.s32 R, R, #|rem.u64 D, D, #|min.u32 R, R, #|max.s32 R, R, R|min.s64 D, D, D
|bfe.u32 R, R, 2, 5|bfe.s32 R, R, 1, 4|bfe.u64 D, D, 30, 7|bfe.u32 R, R, 0, 40|cvt.u64.u32 D, R|cvt.s64.s32 D, R|cvt.u32.u64 R, D
|cvt.s32.s8 R, R|cvt.s8.s32 R, R|cvt.u16.u32 R, R|cvt.u64.s16 D, R|selp.u32 R, R, R, P|selp.u64 D, D, D, P|selp.u32 R, #, #, P
|setp.lt.s32 P, R, R|setp.lt.u32 P, R, #|setp.eq.u64 P, D, #|and.pred P, P, P|not.pred P, P|mov.b64 D, {R, R}";
const CONSTANTS: [i32; 22] = [
    0,
    1,
    2,
    3,
    4,
    5,
    7,
    8,
    12,
    16,
    31,
    32,
    96,
    255,
    1024,
    -1,
    -4,
    -16,
    -128,
    65536,
    i32::MAX,
    i32::MIN,
];

/// Returns arithmetic on addresses and numbers, with guards, branches and a loop, and accesses that never run.
fn random_body(rng: &mut Rng) -> String {
    let steps = Vec::from_iter(STEPS.split('|'));
    let mut body = "setp.lt.u32 p1, t, 5; setp.gt.u32 p2, t, 40; mov.u32 round, 0;".to_owned();
    for number in 0..6 {
        write!(body, "mad.lo.u32 r{number}, t, {number}, 8; cvt.u64.u32 d{number}, r{number};")
            .unwrap();
    }
    let [loop_start, skip_start, skip_end, loop_end] =
        [0, 1, 2, 3].map(|part| rng.usize(part * 8..part * 8 + 8));
    for position in 0..36 {
        let mut step = format!(
            "{}{};",
            if rng.u8(..8) == 0 { "@P " } else { "" },
            rng.choice(&steps).unwrap()
        );
        for (at, code) in [
            (loop_start, "again:"),
            (skip_start, "@P bra past;"),
            (skip_end, "past:"),
            (
                loop_end,
                "add.u32 round, round, 1; setp.lt.u32 P, round, 5; { .reg .pred m; setp.lt.u32 m, round, 5; @m bra again; }",
            ),
        ] {
            step += if at == position { code } else { "" };
        }
        // A number's range shows only as an offset, so each is also added to a variable.
        step += "@never st.shared.u8 [R+#], 0; @never st.u8 [D], 0;
            { .reg .b64 e; mov.u64 e, table; add.u64 e, e, D; @never st.u8 [e], 0; mov.u64 e, table; mad.wide.s32 e, R, 1, e; @never st.u8 [e], 0; }\n";
        for letter in step.chars() {
            match letter {
                'R' => write!(body, "r{}", rng.u8(..6)),
                'D' => write!(body, "d{}", rng.u8(..6)),
                'P' => write!(body, "p{}", rng.u8(..3)),
                '#' => write!(body, "{}", rng.choice(CONSTANTS).unwrap()),
                other => write!(body, "{other}"),
            }
            .unwrap();
        }
    }
    body
}

#[test]
fn the_addresses_of_random_kernels_are_what_they_are_said_to_be() {
    let seeds = std::env::var("PTX_TRIALS").map_or(60, |count| count.parse().unwrap());
    let count: u32 = (0..seeds)
        .map(|seed| run_with_tests(&kernel(&random_body(&mut Rng::with_seed(seed))), false))
        .sum();
    assert!(count > 100_000, "{count}");
}

#[test]
fn long_chains_and_wide_merges_need_no_stack() {
    const COUNT: usize = 5_000;
    let step = |pattern: &str| {
        String::from_iter((0..COUNT).map(|it| pattern.replace('#', &it.to_string())))
    };
    for (steps, expected) in [
        (step("add.u32 r0, r0, 4;"), "tile 20000..=20000 shared own 32%64"),
        (step("@p0 add.u32 r0, r0, 4;"), "tile 0..=20000 shared own 0%4"),
        (step("add.u32 r0, r0, 4; @p0 bra E;") + "E:", "tile 4..=20000 shared own 0%4"),
        (step("L#: add.u32 r0, r0, 4; @p0 bra L#;"), "tile ? shared own 0%4"),
        (format!("L: {} @p0 bra L;", step("@p0 add.u32 r0, r0, 4;")), "tile ? shared own 0%4"),
    ] {
        let work = move || described(&format!("mov.u32 r0, tile; {steps} st.shared.u8 [r0], 0;"));
        let found = std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join();
        assert_eq!(found.unwrap(), expected);
    }
}
