//! Calls, the stack, and the functions that the driver provides.

use ptx_instructions::Code;
use ptx_instructions::run::Launch;

use crate::{each_thread, fault, kernel, launch, results};

const FACTORIAL: &str = ".func (.param .b32 result) factorial(.param .b32 n) {
    .reg .pred p; .reg .b32 a, b; .local .u32 kept;
    ld.param.u32 a, [n]; st.local.u32 [kept], a; mov.u32 b, 1; setp.eq.u32 p, a, 0; @p bra done;
    { .param .b32 x; .param .b32 y; sub.u32 a, a, 1; st.param.u32 [x], a; call (y), factorial, (x); ld.param.u32 b, [y]; }
    ld.local.u32 a, [kept]; mul.lo.u32 b, b, a;
    done: st.param.u32 [result], b; ret; }";

#[test]
fn lanes_recurse_to_their_own_depths() {
    assert_eq!(
        results(9, FACTORIAL, "call (%d), factorial, (%t);"),
        each_thread(9, |t| (1..=t).product())
    );
    assert!(
        fault(Code::StackOverflow, 1, FACTORIAL, "call (%d), factorial, (-1);").contains("limit")
    );
}

#[test]
fn each_lane_calls_through_its_own_pointer() {
    let functions = ".func (.reg .b32 r) twice(.reg .b32 a) { add.u32 r, a, a; }
        .func (.reg .b32 r) square(.reg .b32 a) { mul.lo.u32 r, a, a; ret; } .global .u64 table[2] = {twice, square};";
    let body = "shape: .callprototype (.reg .b32 _) _ (.reg .b32 _);
                and.b32 %r0, %t, 1; ld.global.u64 %a0, table[%r0]; call (%d), %a0, (%t), shape;";
    assert_eq!(results(6, functions, body), [0, 1, 4, 9, 8, 25]);
    fault(Code::OutOfBounds, 1, functions, &body.replace("call (", "add.u64 %a0, %a0, 4; call ("));
}

#[test]
fn alloca_gives_each_lane_its_own_size() {
    let body = "stacksave.u64 %a3; mad.wide.u32 %a0, %t, 4, 4; alloca.u64 %a1, %a0, 16; add.u64 %a2, %a1, %a0;
                st.local.u32 [%a2+-4], %t; ld.local.u32 %d, [%a2+-4];";
    assert_eq!(results(5, "", body), [0, 1, 2, 3, 4]);
    fault(Code::OutOfBounds, 1, "", &format!("{body} ld.local.u32 %d, [%a2];"));
    fault(
        Code::OutOfBounds,
        1,
        "",
        &format!("{body} stackrestore.u64 %a3; ld.local.u32 %d, [%a1];"),
    );
    fault(Code::StackOverflow, 1, "", "alloca.u64 %a1, 0x7FFFFFFFFFFF;");
    fault(Code::StackOverflow, 1, "", ".local .b8 huge[10000000]; st.local.u8 [huge], 1;");
}

fn text(name: &str, text: &str) -> String {
    format!(
        ".global .b8 {name}[] = {{{}0}};",
        text.bytes().map(|byte| format!("{byte}, ")).collect::<String>()
    )
}

#[test]
fn printf_formats_as_c_does() {
    let declarations = format!(
        ".extern .func (.param .b32 r) vprintf(.param .b64 f, .param .b64 v); {} {}",
        text("format", "%d|%5.2f|%-4s|%llx|%c%%\n"),
        text("word", "ab")
    );
    let body = ".local .align 8 .b8 v[40]; not.b32 %r0, %t; st.local.u32 [v], %r0; st.local.f64 [v+8], 2.5; mov.u64 %a0, word;
        st.local.u64 [v+16], %a0; st.local.u64 [v+24], 0x1FFFFFFFF; st.local.u32 [v+32], 65;
        cvta.local.u64 %a1, v; mov.u64 %a0, format; call (%d), vprintf, (%a0, %a1);";
    let (out, report) = launch(&kernel(&declarations, body), &Launch::new(1, 2));
    assert_eq!(
        (&report.unwrap().output[..], out[0]),
        ("-1| 2.50|ab  |1ffffffff|A%\n-2| 2.50|ab  |1ffffffff|A%\n", 5)
    );
}

#[test]
fn a_failed_assertion_names_its_condition() {
    let declarations = format!(
        ".extern .func __assertfail(.param .b64 m, .param .b64 f, .param .b32 l, .param .b64 n, .param .b64 s); {}",
        text("word", "x")
    );
    let message = fault(
        Code::AssertionFailed,
        1,
        &declarations,
        "mov.u64 %a0, word; call __assertfail, (%a0, %a0, 12, %a0, 1);",
    );
    assert!(message.starts_with("the assertion `x` failed in `x` at x:12"), "{message}");
}

#[test]
fn the_heap_has_bounds_and_knows_what_was_freed() {
    let declarations =
        ".extern .func (.param .b64 r) malloc(.param .b64 n); .extern .func free(.param .b64 p);";
    let body = "call (%a0), malloc, (12); st.u32 [%a0+8], %t; ld.u32 %d, [%a0+8];";
    assert_eq!(results(3, declarations, body), [0, 1, 2]);
    fault(Code::OutOfBounds, 3, declarations, &format!("{body} ld.u32 %d, [%a0+12];"));
    fault(Code::UnwrittenValue, 3, declarations, &format!("{body} ld.u32 %d, [%a0];"));
    fault(
        Code::UseAfterFree,
        3,
        declarations,
        &format!("{body} call free, (%a0); ld.u32 %d, [%a0];"),
    );
    fault(
        Code::UseAfterFree,
        3,
        declarations,
        &format!("{body} call free, (%a0); call free, (%a0);"),
    );
    let churn = "again: call (%a0), malloc, (3000000); setp.eq.u64 %p0, %a0, 0; @%p0 trap; call free, (%a0);
                 add.u32 %d, %d, 1; setp.lt.u32 %p0, %d, 5; @%p0 bra again; call (%a0), malloc, (9000000); cvt.u32.u64 %d, %a0;";
    assert_eq!(results(1, declarations, churn), [0]);
}

#[test]
fn one_call_of_printf_cannot_pass_the_limit_on_output() {
    let declarations = format!(
        ".extern .func (.param .b32 r) vprintf(.param .b64 f, .param .b64 v); {}",
        text("format", &"%65000d".repeat(2000))
    );
    // The array has values for just over half of the conversions, so going on is out of bounds.
    let body = "mov.u64 %a0, format; call (%d), vprintf, (%a0, %a1);";
    let module = format!("{declarations} .global .u32 values[1100];");
    fault(Code::Limit, 1, &module, &format!("mov.u64 %a1, values; {body}"));
}
