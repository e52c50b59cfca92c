//! `syntax` and `explain`, which need no file.

use serde_json::{Value, json};

use crate::process::{piped, run, tool};

fn json_of(arguments: &[&str]) -> Value {
    let shown = run(tool().args(arguments));
    assert_eq!((shown.status, &*shown.err), (0, ""), "{arguments:?}");
    serde_json::from_str(&shown.out).unwrap()
}

#[test]
fn the_manual_shows_what_the_commands_write() {
    let manual = include_str!("../../../docs/command-line.md");
    for arguments in [["syntax", "popc"], ["explain", "@%p1 atom.global.add.u32 %r1, [%rd1+8], 1"]]
    {
        let shown = run(tool().args(arguments)).out;
        assert!(manual.contains(&format!("```text\n{shown}```")), "{shown}");
    }
}

#[test]
fn syntax_picks_forms_and_suggests_an_opcode() {
    let copies = run(tool().args(["syntax", "cp.async"])).out;
    assert!(copies.contains("cp.async.cg") && !copies.contains("bulk"), "{copies}");
    for (misspelt, meant) in [("pocp", "popc"), ("%laneidd", "%laneid"), (".maxntd", ".maxntid")] {
        let shown = run(tool().args(["syntax", misspelt]));
        assert_eq!(shown.status, 1);
        assert!(shown.err.contains(&format!("did you mean `{meant}`?")), "{}", shown.err);
    }
}

#[test]
fn syntax_leaves_out_what_ptxas_only_overlooks() {
    let shown = run(tool().args(["syntax", "ldmatrix"])).out;
    assert!(shown.contains(".x4") && !shown.contains(".x128"), "{shown}");
}

#[test]
fn syntax_lists_everything_with_a_sentence() {
    let index = run(tool().arg("syntax")).out;
    let all = json_of(&["syntax", "--json"]);
    for (key, least) in [("families", 200), ("special_registers", 80), ("directives", 40)] {
        let entries = all[key].as_array().unwrap();
        assert!(entries.len() > least, "{key}");
        for entry in entries {
            let summary = entry["summary"].as_str().unwrap();
            assert!(summary.ends_with('.') && index.contains(summary), "{}", entry["name"]);
        }
    }
}

#[test]
fn each_directive_has_a_valid_example_and_the_checkers_gate() {
    for directive in json_of(&["syntax", "--json"])["directives"].as_array().unwrap() {
        let [name, example] = ["name", "example"].map(|key| directive[key].as_str().unwrap());
        let version = directive["gate"]["version"].as_str().unwrap();
        let target = directive["gate"]["targets"][0].as_str().unwrap_or("sm_10");
        let module = |version: &str, target: &str| match name {
            ".version" => format!("{example} .target {target}"),
            ".target" => format!(".version 9.4 {example}"),
            _ => format!(".version {version} .target {target} {example}\n"),
        };
        let errors = |text: String| {
            let found = <ptx_instructions::Module>::check_text_with(text, &Default::default())
                .diagnostics
                .into_iter();
            Vec::from_iter(found.filter(|it| it.is_error()).map(|it| it.message))
        };
        let first =
            target.parse::<ptx_instructions::vocabulary::Architecture>().unwrap().first_version();
        let oldest = first.unwrap().max(version.parse().unwrap()).to_string();
        assert_eq!(errors(module(&oldest, target)), [""; 0], "{name}");
        if version != "1.0" {
            assert_ne!(errors(module("1.0", "sm_10")), [""; 0], "{name}");
        }
    }
}

#[test]
fn explain_agrees_with_the_labelled_effects() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/conformance/effects.tsv");
    for row in std::fs::read_to_string(path).unwrap().lines() {
        let [target, text, reads, writes, accesses, flow] = Vec::from_iter(row.split('\t'))[..]
        else {
            panic!("{row}")
        };
        let found =
            json_of(&["explain", "--json", "--arch", target.split(',').next().unwrap(), text]);
        let plain = |text: &str| text.replace('_', "").to_lowercase();
        for (key, expected) in [("reads", reads), ("writes", writes)] {
            let names = found[key].as_array().unwrap().iter().filter_map(Value::as_str);
            let mut names = Vec::from_iter(names.filter(|name| name.starts_with('%')));
            let mut expected = Vec::from_iter(expected.split_whitespace());
            names.sort_unstable();
            expected.sort_unstable();
            assert_eq!(names, expected, "{text}");
        }
        let listed = found["accesses"].as_array().unwrap();
        assert_eq!(listed.is_empty(), accesses.is_empty(), "{text}");
        for access in accesses.split_whitespace() {
            let fits = |found: &Value| {
                let parts = ["direction", "space", "size"].map(|key| found[key].to_string());
                let mut pairs = parts.iter().zip(access.split(':'));
                pairs.all(|(part, wanted)| {
                    wanted == "?" || plain(part.trim_matches('"')) == plain(wanted)
                })
            };
            assert!(listed.iter().any(fits), "{text}: {access}");
        }
        assert_eq!(found["flow"], plain(flow), "{text}");
    }
}

#[test]
fn explain_names_the_carry_flag_the_type_and_the_oldest_target() {
    let sum = json_of(&["explain", "--json", "addc.cc.u64 %rd1, %rd2, 1 // no semicolon"]);
    assert_eq!(
        (&sum["reads"], &sum["writes"]),
        (&json!(["%rd2", "carry"]), &json!(["%rd1", "carry"]))
    );
    assert_eq!((&sum["version"], &sum["target"]), (&json!("4.3"), &json!("sm_20")));
    assert_eq!(sum["rust_type"], "isa::addc::AddcCcType");
    assert_eq!(
        piped(&["explain", "--json"], "trap;\r\n").out,
        run(tool().args(["explain", "--json", "trap"])).out
    );
}

#[test]
fn explain_shows_the_forms_of_an_opcode_without_operands() {
    for word in ["mma", "mma.sync.aligned.m16n8k16", "ld.global.u32", "%tid"] {
        let [shown, forms] = ["explain", "syntax"].map(|command| run(tool().args([command, word])));
        assert_eq!((shown.status, shown.out), (0, forms.out), "{word}");
    }
    assert!(json_of(&["explain", "--json", "cp.async."])["families"][0]["forms"].is_array());
    let for_gpu = |gpu| run(tool().args(["explain", "--arch", gpu, "wgmma"]));
    assert_eq!([for_gpu("sm_90a").status, for_gpu("sm_80").status], [0, 1]);
    assert!(run(tool().args(["explain", "mma.synk"])).err.contains("no modifier `.synk`"));
}

#[test]
fn explain_refuses_what_is_not_one_valid_instruction() {
    for (arguments, message) in [
        (&["ld.globl.u32 a, [b];"][..], "did you mean `.global`?"),
        (&["ret; ret;"], "exactly one instruction"),
        (&[".reg .b32 a;"], "exactly one instruction"),
        (&["--arch", "sm_75", "cp.async.wait_all"], "sm_80"),
    ] {
        let shown = run(tool().arg("explain").args(arguments));
        assert_eq!((shown.status, &*shown.out), (1, ""), "{arguments:?}");
        assert!(shown.err.contains(message), "{}", shown.err);
    }
}
