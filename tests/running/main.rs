//! Running kernels on the CPU.

mod approximations;
mod arguments;
mod calls;
mod clusters;
mod copies;
mod faults;
mod folding;
mod forms;
mod matrix;
mod mbarriers;
mod memory;
mod mutated;
mod pasted;
mod races;
mod shared_matrices;
mod sparse_vectors;
mod tensor_faults;
mod tensor_layouts;
mod tensor_maps;
mod threads;
mod unsupported;
mod unwritten;
mod values;
mod warpgroups;

use ptx_instructions::run::{Launch, Program, Report, RunError};
use ptx_instructions::{Code, parse_ptx};

/// The words of the array that [`kernel`] gets.
const WORDS: usize = 1024;

/// Makes a module of `declarations` and a kernel `k(out)` with this body.
///
/// The body starts with `%t` as the thread's index in the block, `%out` as the array's address and
/// `%own` as that of word `%t`. It ends by storing `%d` there, which starts as 0.
fn kernel(declarations: &str, body: &str) -> String {
    format!(
        ".version 8.8\n.target sm_90a\n.address_size 64\n{declarations}
         .entry k(.param .u64 out) {{
            .reg .pred %p<8>; .reg .b16 %h<8>; .reg .b32 %r<16>, %t, %d; .reg .f32 %f<8>; .reg .b64 %a<8>, %out, %own;
            ld.param.u64 %out, [out]; mov.u32 %t, %tid.x; mad.wide.u32 %own, %t, 4, %out; mov.u32 %d, 0;
            {body}
            st.global.u32 [%own], %d;
         }}"
    )
}

fn program(text: &str) -> Program<'static> {
    let module = parse_ptx(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    Program::new(module).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Runs `k` on an array of zeros.
fn launch(text: &str, launch: &Launch<'_>) -> (Vec<u32>, Result<Report, RunError>) {
    let mut out = vec![0; WORDS];
    let report = program(text).run(
        "k",
        &launch.clone().with_max_steps(5_000_000),
        [out.as_mut_slice().into()],
    );
    (out, report)
}

/// Runs one block, and gives each thread's `%d`.
#[track_caller]
fn results(threads: u32, declarations: &str, body: &str) -> Vec<u32> {
    let (text, shape) = (kernel(declarations, body), Launch::new(1, threads));
    let (mut out, report) = launch(&text, &shape);
    assert_eq!(report.unwrap().diagnostics, []);
    // Loads and stores take other paths when nothing watches them.
    assert_eq!(launch(&text, &shape.with_sanitizer(false)).0, out, "without the sanitizer");
    out.truncate(threads as usize);
    out
}

/// Runs one block that must fail with `code`, and gives the message.
#[track_caller]
fn fault(code: Code, threads: u32, declarations: &str, body: &str) -> String {
    let error = launch(&kernel(declarations, body), &Launch::new(1, threads)).1.expect_err(body);
    assert_eq!(error.code(), code, "{error}");
    error.to_string()
}

fn each_thread(threads: u32, value: impl Fn(u32) -> u32) -> Vec<u32> {
    (0..threads).map(value).collect()
}
