//! `diff`

use serde_json::{Value, json};

use crate::fat_binary::{PLAIN, PTX, entry, fat_binary};
use crate::process::{piped, run, save, tool};

fn module(kernel: &str, body: &str) -> String {
    format!(".version 8.0\n.target sm_80\n.entry {kernel}()\n{{\n.reg .b32 %r<9>;\n{body}\n}}\n")
}

#[test]
fn the_status_is_that_of_diff() {
    let old = save("diff_old.ptx", &module("_Z4fillv", "mov.b32 %r1, 0;\nnot.b32 %r2, %r1;"));
    let against = |options: &[&str], body| {
        let arguments = [&["diff"], options, &[old.to_str().unwrap()]].concat();
        let shown = piped(&arguments, &module("_Z4fillv", body));
        (shown.status, shown.out)
    };
    assert_eq!(against(&[], "mov.b32 %r5, 0; not.b32 %r3, %r5;"), (0, String::new()));

    let added = "mov.b32 %r1, 0;\nmov.b32 %r2, %r1;\nnot.b32 %r3, %r1;";
    assert_eq!(
        against(&[], added),
        (1, "changed kernel fill()\n+     7  mov.b32 %r2, %r1;\n".into())
    );
    assert_eq!(against(&["--brief"], added), (1, "changed kernel fill()\n".into()));
    let object: Value = serde_json::from_str(&against(&["--json"], added).1).unwrap();
    assert_eq!((&object["name"], &object["new"]), (&json!("_Z4fillv"), &json!("<stdin>")));
    assert_eq!(object["lines"], json!([{ "added": true, "line": 7, "text": "mov.b32 %r2, %r1;" }]));

    assert_eq!(against(&[], "mov.b32 %r1 0;"), (2, String::new()));
    assert_eq!(against(&["--arch", "sm_80"], added).0, 2);
    assert_eq!(run(tool().args(["diff", "missing.ptx"]).arg(&old)).status, 2);
}

#[test]
fn the_modules_of_libraries_are_paired_whatever_their_order() {
    let library = |name: &str, modules: &[(&str, &str)]| {
        let entries = modules
            .iter()
            .map(|(kernel, body)| entry(PTX, 80, kernel, &module(kernel, body), PLAIN));
        let path = save(name, "");
        std::fs::write(&path, fat_binary(&Vec::from_iter(entries))).unwrap();
        path
    };
    let old = library("diff_old.fatbin", &[("same", "ret;"), ("edited", "ret;"), ("gone", "")]);
    let new = library("diff_new.fatbin", &[("edited", "exit;"), ("same", "ret;")]);
    let shown = run(tool().arg("diff").args([&old, &new]));
    let (headings, rest): (Vec<_>, Vec<_>) =
        shown.out.lines().partition(|it| it.starts_with("==>"));
    let expected = [
        "changed kernel edited",
        "-     6  ret;",
        "+     6  exit;",
        "removed header",
        "removed kernel gone",
    ];
    assert_eq!((shown.status, rest), (1, expected.to_vec()));
    assert!(
        headings[0].contains("1.edited.sm_80") && headings[1].contains("(none)"),
        "{headings:?}"
    );

    // A module that cannot be read is never taken for the same.
    let bytes = std::fs::read(&new).unwrap();
    std::fs::write(&new, &bytes[..bytes.len() - 40]).unwrap();
    assert_eq!(run(tool().arg("diff").args([&new, &new])).status, 2);
}
