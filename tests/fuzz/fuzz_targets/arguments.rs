//! Any lines as a kernel's name and the arguments of `ptx-tool run`, and after a NUL as `x.npy`.

#![no_main]

#[path = "../../../ptx-instructions/src/cli/run/array.rs"]
#[allow(dead_code)]
mod array;
#[path = "../../../ptx-instructions/src/cli/run/tensor_map.rs"]
mod tensor_map;
#[path = "../../../ptx-instructions/src/cli/run/value.rs"]
mod value;

use std::sync::LazyLock;

use ptx_instructions::run::{Launch, Program};
use ptx_instructions::{limits, parse_ptx, run, vocabulary};
use tempfile::NamedTempFile;
use value::Value;

const MODULE: &str = ".version 9.0 .target sm_100a .address_size 64
    .shared .align 1024 .b8 box[65536]; .shared .b64 gate;
    .entry scalars(.param .s16 a, .param .f32 b, .param .b8 c[8], .param .u64 d, .param .b64 e) {
        .reg .b64 at; .reg .b32 word;
        ld.param.u64 at, [d]; ld.u32 word, [at]; ld.param.u64 at, [e]; st.u32 [at+4], word; }
    .entry tile(.param .align 64 .b8 map[128], .param .s32 row, .param .s32 column) {
        .reg .b64 at; .reg .b32 x, y;
        cvta.param.u64 at, map; ld.param.s32 y, [row]; ld.param.s32 x, [column];
        mbarrier.init.shared.b64 [gate], 1;
        cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [box], [at, {x, y}], [gate];
        cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [at, {y, x}], [box]; }";

static PROGRAM: LazyLock<Program<'static>> =
    LazyLock::new(|| Program::new(parse_ptx(MODULE).unwrap()).unwrap());
static FILE: LazyLock<NamedTempFile> =
    LazyLock::new(|| NamedTempFile::with_suffix(".npy").unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    let words = String::from_utf8_lossy(parts.next().unwrap_or_default());
    std::fs::write(FILE.path(), parts.next().unwrap_or_default()).unwrap();
    let Some((kernel, words)) = words.split_once('\n') else { return };
    // Whatever file a word names, it gets this one.
    let parse = |word: &str| match word.rsplit_once(".npy") {
        Some((_, options)) => Value::parse(&format!("{}{options}", FILE.path().display())),
        None => Value::parse(word),
    };
    let Ok(mut values) = words.lines().map(parse).collect::<Result<Vec<_>, _>>() else { return };
    // A few letters can ask for gigabytes, which is slow but no fault.
    if values.iter().filter_map(Value::result).any(|array| array.bytes.len() > 1 << 20) {
        return;
    }
    let launch = Launch::new(1, 1).with_sanitizer(input.len().is_multiple_of(2));
    drop(PROGRAM.run(kernel, &launch, values.iter_mut().filter_map(Value::argument)));
    values.iter().filter_map(Value::result).for_each(|array| drop(array.spelled(64)));
});
