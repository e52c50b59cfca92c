//! `ptx-tool asm`.

use std::fs;

use serde_json::Value;

use crate::process::{Run, run, tool};

fn on_tree(arguments: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let device = |statement: &str| format!("__device__ void f() {{\n  asm({statement});\n}}\n");
    fs::create_dir(folder.path().join("build")).unwrap();
    for (name, text) in [
        ("a.cuh", device(r#""cp.async.wait_all;""#)),
        ("b.cu", device(r#""membar.gpu;""#)),
        ("c.h", device(r#""membar." SCOPE ";""#)),
        ("d.rs", r#"fn f() { asm!("mov.u32 {}, %clock;", out(reg32) t); }"#.to_owned()),
        ("notes.txt", device(r#""wrong.u32;""#)),
        ("build/made.cu", device(r#""wrong.u32;""#)),
        (".gitignore", "build/\n".to_owned()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    run(tool().arg("asm").args(arguments).current_dir(&folder))
}

#[test]
fn a_folder_is_searched_less_what_git_ignores() {
    let outcome = on_tree(&["--message-format", "short", "--skipped", "."]);
    assert_eq!((outcome.status, outcome.err.lines().count()), (1, 1));
    assert!(outcome.err.starts_with("./b.cu:2:14: error: "), "{}", outcome.err);
    let listed = "./c.h:2:3: skipped: a macro builds its text or its operands\n";
    assert_eq!(
        outcome.out,
        format!("{listed}4 files: 3 statements checked, 1 skipped; 1 error, 0 warnings\n")
    );
    assert_eq!(on_tree(&["build/made.cu"]).status, 1);
    assert_eq!(on_tree(&["absent.cu"]).status, 2);
}

#[test]
fn a_statement_needs_its_target() {
    assert_eq!(["sm_75", "sm_80"].map(|arch| on_tree(&["--arch", arch, "a.cuh"]).status), [1, 0]);
    let row: Value = serde_json::from_str(&on_tree(&["--json", "a.cuh"]).out).unwrap();
    assert_eq!(
        ["version", "target", "coverage"].map(|key| row[key].as_str().unwrap()),
        ["7.0", "sm_80", "whole"]
    );
}
