//! `ptx-tool run`

use std::fs;
use std::path::Path;

use crate::process::{Run, run, tool};

const ADD: &str = ".version 8.0 .target sm_80 .address_size 64
.entry add(.param .u64 to, .param .u64 from, .param .f32 step) {
    .reg .b64 a, b; .reg .u32 t; .reg .f32 x, y;
    mov.u32 t, %tid.x;
    ld.param.u64 a, [to]; ld.param.u64 b, [from]; ld.param.f32 y, [step];
    mad.wide.u32 a, t, 4, a; mad.wide.u32 b, t, 4, b;
    ld.f32 x, [b];
    add.f32 x, x, y;
    st.f32 [a], x;
}";

fn launch(folder: &Path, arguments: &str) -> Run {
    fs::write(folder.join("add.ptx"), ADD).unwrap();
    run(tool().current_dir(folder).args(["run", "add.ptx"]).args(arguments.split(' ')))
}

#[test]
fn short_results_are_printed_and_unchanged_arrays_are_not() {
    let folder = tempfile::tempdir().unwrap();
    let ran = launch(folder.path(), "--block 2 f32[3] f32:[1,2.5] -1");
    assert_eq!((ran.status, &ran.out[..], &ran.err[..]), (0, "to = [0.0, 1.5, 0.0]\n", ""));
    assert_eq!(launch(folder.path(), "f32:[1] @0 f32:2").out, "to = [3.0]\n");
}

#[test]
fn a_struct_is_padded_as_in_c() {
    let folder = tempfile::tempdir().unwrap();
    let kernel = ".version 8.0 .target sm_80 .address_size 64
    .entry k(.param .u64 to, .param .align 8 .b8 fields[24]) {
        .reg .b64 a; .reg .b32 x;
        ld.param.u64 a, [to]; ld.param.u32 x, [fields+16]; st.u32 [a], x;
    }";
    fs::write(folder.path().join("k.ptx"), kernel).unwrap();
    let ran = run(tool().current_dir(&folder).args(["run", "k.ptx", "u32[1]", "u8:1,u64:2,u32:3"]));
    assert_eq!(ran.out, "to = [3]\n", "{}", ran.err);
}

#[test]
fn long_results_go_to_new_files_that_can_be_passed_again() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(launch(folder.path(), "--block 100 f32[10,10] @0 1").out, "to is in ./to.npy\n");
    let first = fs::read(folder.path().join("to.npy")).unwrap();
    assert_eq!(launch(folder.path(), "--block 100 to.npy @0 1").out, "to is in ./to.1.npy\n");
    assert_eq!(fs::read(folder.path().join("to.npy")).unwrap(), first);
    assert_eq!(launch(folder.path(), "f32[1] to.1.npy 0").out, "to = [2.0]\n");
    fs::write(folder.path().join("cut.npy"), &first[..200]).unwrap();
    assert!(launch(folder.path(), "cut.npy @0 1").err.contains("of its 400 bytes"));
}

#[test]
fn a_file_with_a_hostile_header_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let huge = "{'descr': '<f4', 'fortran_order': False, 'shape': (99999999999, 99999999999)}";
    let nested = "[{']]': ".repeat(25);
    for (header, message) in [(huge, "an array has at most"), (&nested, "nests more than 6")] {
        let file = [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes()].concat();
        fs::write(folder.path().join("odd.npy"), file).unwrap();
        let ran = launch(folder.path(), "odd.npy @0 1");
        assert!(ran.status == 2 && ran.err.contains(message), "{}", ran.err);
    }
}

#[test]
fn the_readme_shows_the_report_that_its_command_writes() {
    let readme = include_str!("../../../README.md");
    let command = readme.lines().find_map(|line| line.split_once(" -- run ")).unwrap().1;
    let arguments = command.split(' ').map(|word| word.trim_matches('\''));
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let ran = run(tool().current_dir(root).arg("run").args(arguments));
    assert!(readme.contains(&format!("```text\n{}\n```", ran.err.trim_end())), "{}", ran.err);
}

#[test]
fn a_fault_has_status_1_and_a_bad_launch_status_2() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        (
            "--block 3 f32[3] f32[2] 0",
            1,
            "add.ptx:7:5: error: a 4-byte load at the array of `from` + 8",
        ),
        ("--grid 2 --threads 1 f32[1] @0 1", 1, "races with"),
        ("f32[1] null", 2, "none is for `step`"),
        ("--block 2000 f32[1] @0 1", 2, "the block is (2000, 1, 1)"),
        ("f33[1] @0 1", 2, "`f33` is none of the types"),
        ("--trace 0:5 f32[1] @0 1", 2, "ran nothing"),
    ];
    for (arguments, status, message) in cases {
        let ran = launch(folder.path(), &format!("--message-format short {arguments}"));
        assert!(ran.status == status && ran.err.contains(message), "{arguments}: {}", ran.err);
    }
    assert_eq!(
        launch(folder.path(), "--grid 2 --threads 1 --allow data-race f32[1] @0 1").out,
        "to = [2.0]\n"
    );
}

#[test]
fn an_array_with_a_box_is_a_tensor_map() {
    let folder = tempfile::tempdir().unwrap();
    let kernel = ".version 8.0 .target sm_90 .address_size 64
        .entry k(.param .align 64 .b8 map[128]) {
            .reg .b64 a; .shared .align 128 .u32 tile[4];
            st.shared.v4.u32 [tile], {1, 2, 3, 4};
            fence.proxy.async;
            cvta.param.u64 a, map;
            cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [a, {0, 1}], [tile];
            cp.async.bulk.commit_group;
            cp.async.bulk.wait_group 0;
        }";
    fs::write(folder.path().join("k.ptx"), kernel).unwrap();
    let with = |argument| run(tool().current_dir(folder.path()).args(["run", "k.ptx", argument]));
    let ran = with("u32[2,4]:box=1,4");
    assert_eq!((&ran.out[..], &ran.err[..]), ("map = [0, 0, 0, 0, 1, 2, 3, 4]\n", ""));
    for (argument, message) in [
        ("u32[2,4]:box=1,3", "no multiple of 16 bytes"),
        ("u32[2,4]:box=1,4:swizle=32", "`swizle=32` is none of"),
        ("u32[2,4]:box=1,4:fill=nan", "no NaN"),
    ] {
        let ran = with(argument);
        assert!(ran.status == 2 && ran.err.contains(message), "{argument}: {}", ran.err);
    }
}

#[test]
fn a_trace_has_each_statement_with_its_values() {
    let folder = tempfile::tempdir().unwrap();
    let ran = launch(folder.path(), "--block 2 --trace 0:1 f32[2] f32:[1,2] 0.5");
    let line = ran.out.lines().find(|line| line.contains("add.f32")).unwrap();
    assert_eq!(
        Vec::from_iter(line.split_whitespace()).join(" "),
        "8: add.f32 x, x, y; x=2.5 y=0.5"
    );
}
