//! State spaces, initial values, atomics, and a device's memory.

use ptx_instructions::Code;
use ptx_instructions::run::{Device, Launch, Pointer};

use crate::{each_thread, kernel, launch, program, results};

#[test]
fn each_space_is_reached_by_its_own_addresses_and_by_generic_ones() {
    for space in [".global", ".shared", ".local"] {
        let body = format!(
            "{space} .align 16 .b8 v[512]; mov.u64 %a0, v; mad.wide.u32 %a0, %t, 8, %a0;
             st{space}.v2.u32 [%a0], {{%t, 100}}; cvta{space}.u64 %a1, %a0; ld.v2.u32 {{%r0, %r1}}, [%a1];
             isspacep{space} %p0, %a1; cvta.to{space}.u64 %a2, %a1; ld{space}.u8 %r2, [%a2+4];
             @%p0 mad.lo.u32 %d, %r0, %r1, %r2;"
        );
        assert_eq!(results(40, "", &body), each_thread(40, |t| 100 * t + 100), "{space}");
    }
}

#[test]
fn narrow_accesses_leave_their_neighbours_and_extend_by_their_type() {
    let body = ".shared .b8 v[64]; mov.u32 %r0, v; add.u32 %r0, %r0, %t; add.u32 %r1, %t, 240;
                st.shared.u8 [%r0], %r1; bar.sync 0; xor.b32 %r0, %r0, 1; ld.shared.s8 %d, [%r0];";
    assert_eq!(results(64, "", body), each_thread(64, |t| ((t ^ 1) + 240) as i8 as u32));
}

#[test]
fn initial_values_hold_numbers_and_addresses() {
    let declarations = ".const .f32 half = 0.5; .global .s16 rows[3][2] = {{1}, {-3}, {5, 6}};
        .global .u64 pointers[2] = {generic(half), rows+2}; .global .u8 bytes[4] = {0xFF(0x1234), 0xFF00(0x1234)};";
    let value = |body| results(1, declarations, body)[0];
    assert_eq!(value("ld.const.u32 %d, [half];"), 0.5_f32.to_bits());
    assert_eq!(value("ld.global.u64 %a0, [pointers]; ld.u32 %d, [%a0];"), 0.5_f32.to_bits());
    assert_eq!(value("ld.u64 %a0, pointers[1]; ld.global.s16 %d, [%a0];"), -3_i32 as u32);
    assert_eq!(value("mov.u32 %r0, 1; ld.global.s16 %d, rows[%r0+2];"), 6);
    assert_eq!(value("ld.global.u16 %d, [bytes];"), 0x1234);
}

#[test]
fn atomics_lose_no_update_on_any_number_of_host_threads() {
    let body = "red.global.add.u32 [%out], 1; atom.global.max.s32 %r0, [%out+4], %t; atom.add.u64 %a0, [%out+8], 0x100000001;
                red.add.f32 [%out+16], 0.5; atom.inc.u32 _, [%out+20], 9; mov.b16 %h0, 0x3C00; red.add.noftz.f16 [%out+26], %h0; exit;";
    for threads in [1, 4] {
        let (out, report) = launch(&kernel("", body), &Launch::new(2000, 3).with_threads(threads));
        report.unwrap();
        // Half precision stops counting at 2048.
        assert_eq!(out[..7], [6000, 2, 6000, 6000, 3000_f32.to_bits(), 0, 0x6800_0000]);
    }
}

#[test]
fn a_device_keeps_buffers_pointers_and_variables_between_launches() {
    let body = "ld.u64 %a0, [%out]; ld.u32 %r0, [%a0+4]; ld.const.u32 %r1, [step]; mul.lo.u32 %r0, %r0, %r1; red.add.u32 [total], %r0; exit;";
    let program = program(&kernel(".global .u32 total = 1; .const .u32 step;", body));
    let mut device = Device::new();
    let values = device.copy_of(&[0_u32, 7]).unwrap();
    let table = device.copy_of(&values.0).unwrap();
    let (step, total) =
        (device.variable(&program, "step").unwrap(), device.variable(&program, "total").unwrap());
    device.write(step, &10_u32).unwrap();
    let run = |device: &mut Device| device.run(&program, "k", &Launch::new(1, 1), [table.into()]);
    (0..2).for_each(|_| _ = run(&mut device).unwrap());
    let mut found = 0_u32;
    device.read(total, &mut found).unwrap();
    assert_eq!(found, 141);

    device.free(values).unwrap();
    assert_eq!(run(&mut device).unwrap_err().code(), Code::UseAfterFree);
    assert_eq!(device.free(values).unwrap_err().code(), Code::UseAfterFree);
    assert_eq!(device.write(table.offset(4), &0_u64).unwrap_err().code(), Code::OutOfBounds);
    assert_eq!(device.read(Pointer::NULL, &mut found).unwrap_err().code(), Code::OutOfBounds);
    assert_eq!(device.allocate(1 << 40).unwrap_err().code(), Code::Limit);
}

#[test]
fn a_warp_loads_words_in_any_pattern_and_one_stray_lane_is_found() {
    let body = |index: &str| {
        format!(
            "mov.u32 %r0, words; mad.lo.u32 %r1, %t, 4, %r0; st.shared.u32 [%r1], %t; bar.sync 0;
             {index} mad.lo.u32 %r1, %r2, 4, %r0; ld.shared.u32 %d, [%r1];"
        )
    };
    let words = ".shared .u32 words[64], next[64];";
    let read = |index| results(64, words, &body(index));
    assert_eq!(read("mov.u32 %r2, 9;"), [9; 64]);
    assert_eq!(read("shr.u32 %r2, %t, 4;"), each_thread(64, |t| t >> 4));
    assert_eq!(read("and.b32 %r2, %t, 15;"), each_thread(64, |t| t & 15));
    assert_eq!(read("xor.b32 %r2, %t, 48;"), each_thread(64, |t| t ^ 48));
    assert_eq!(read("xor.b32 %r2, %t, 5;"), each_thread(64, |t| t ^ 5));
    assert_eq!(read("min.u32 %r2, %t, 62;"), each_thread(64, |t| t.min(62)));
    for (index, code) in [
        ("add.u32 %r2, %t, 1;", Code::OutOfBounds),
        ("setp.eq.u32 %p0, %t, 7; selp.u32 %r2, 70, %t, %p0;", Code::OutOfBounds),
        ("setp.eq.u32 %p0, %t, 7; @%p0 add.u32 %r0, %r0, 2; mov.u32 %r2, %t;", Code::Misaligned),
    ] {
        for sanitizes in [false, true] {
            let shape = Launch::new(1, 64).with_sanitizer(sanitizes);
            let error = crate::launch(&kernel(words, &body(index)), &shape).1.unwrap_err();
            assert_eq!(error.code(), code, "{index}");
        }
    }
}

#[test]
fn strided_accesses_give_the_same_words_and_faults_with_and_without_the_sanitizer() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        // The bytes of lane 0, from one lane to the next, and from one half of the warp to the other.
        let start = 4 * random.i32(0..256);
        let step = random.choice([0, 4, 4, 8, 16, -4, -16, 6, 40, 1 << 28]).unwrap();
        let apart = random.choice([0, 16 * (step % 64), 4, -64, 512, 2, i32::MIN]).unwrap();
        let offset = |t: u32| {
            let further = step.wrapping_mul(t as i32 % 16).wrapping_add(apart * (t as i32 / 16));
            start.wrapping_add(further) as u32
        };
        let body = format!(
            "mov.u32 %r0, words; mad.lo.u32 %r1, %t, 32, %r0; shl.b32 %r2, %t, 3;
             fill: st.shared.u32 [%r1], %r2; add.u32 %r1, %r1, 4; add.u32 %r2, %r2, 1;
             and.b32 %r3, %r2, 7; setp.ne.u32 %p0, %r3, 0; @%p0 bra fill; bar.sync 0;
             and.b32 %r1, %t, 15; mad.lo.u32 %r0, %r1, {step}, %r0; shr.u32 %r1, %t, 4;
             mad.lo.u32 %r0, %r1, {apart}, %r0; ld.shared.u32 %d, [%r0+{start}];"
        );
        let words = ".shared .u32 words[256];";
        if (0..32).map(offset).all(|offset| offset % 4 == 0 && offset < 1024) {
            assert_eq!(results(32, words, &body), each_thread(32, |t| offset(t) / 4), "{body}");
            continue;
        }
        let [plain, watched] = [false, true].map(|sanitizes| {
            let shape = Launch::new(1, 32).with_sanitizer(sanitizes);
            launch(&kernel(words, &body), &shape).1.expect_err(&body).to_string()
        });
        assert_eq!(plain, watched);
    }
}

#[test]
fn a_warp_stores_vectors_and_words_in_any_pattern() {
    for (index, source) in [
        ("mov.u32 %r2, %t;", (|t| t) as fn(u32) -> u32),
        ("xor.b32 %r2, %t, 16;", |t| t ^ 16),
        ("sub.u32 %r2, 31, %t;", |t| 31 - t),
        ("xor.b32 %r2, %t, 5;", |t| t ^ 5),
    ] {
        for (bytes, store) in [(4, "u32 [%r1], %t"), (8, "v2.u32 [%r1], {%d, %t}")] {
            let body = format!(
                "mov.u32 %r0, words; {index} mad.lo.u32 %r1, %r2, {bytes}, %r0; st.shared.{store}; bar.sync 0;
                 mad.lo.u32 %r1, %t, {bytes}, %r0; ld.shared.u32 %d, [%r1+{bytes}-4];"
            );
            let found = results(32, ".shared .align 8 .u32 words[64];", &body);
            assert_eq!(found, each_thread(32, source), "{body}");
        }
    }
}
