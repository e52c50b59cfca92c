//! The levels of lints, and SARIF.

use std::fs;

use serde_json::{Value, json};

use crate::process::{Run, run, tool};

const STORE: &str = "__device__ void f() {\n/* é */ asm(\"st.local.u32 [0], 1;\");\n}";
const DEAD: &str = r#".version 8.0 .target sm_80
.entry k {
    ret;
    .loc 1 7 3
    .loc 2 9 0, function_name .debug_str, inlined_at 1 7 3
    exit;
}
.file 1 "src/a b#\303\251.cu" .file 2 "/elsewhere/lib.h"
.section .debug_str { .b8 102, 0 }"#;

fn in_project(arguments: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    for (name, text) in [
        ("src/a b#é.cu", STORE),
        ("src/b.cu", "__device__ void f() { asm(\"{ membar.gl;\"); }"),
        ("dead.ptx", DEAD),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    run(tool().args(arguments.split(' ')).current_dir(&folder))
}

/// Returns the exit status and the one run of the document.
fn sarif(arguments: &str) -> (i32, Value) {
    let outcome = in_project(&format!("{arguments} --message-format sarif"));
    let document: Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!(
        (&document["version"], document["runs"].as_array().unwrap().len()),
        (&json!("2.1.0"), 1)
    );
    (outcome.status, document["runs"][0].clone())
}

#[test]
fn levels_decide_the_status() {
    for (options, status, is_silent) in [
        ("--lint", 0, false),
        ("--deny unreachable-code", 1, false),
        ("--lint --deny warnings", 1, false),
        ("--lint --deny warnings --allow split-carry,unreachable-code", 0, true),
    ] {
        let outcome = in_project(&format!("check dead.ptx {options}"));
        assert_eq!((outcome.status, outcome.err.is_empty()), (status, is_silent), "{options}");
    }
    let misspelt = in_project("asm --allow missing-clober src");
    assert!(misspelt.status == 2 && misspelt.err.contains("did you mean `missing-clobber`?"));
    assert!(in_project("asm --deny missing-clobber src").out.ends_with("2 errors, 0 warnings\n"));
}

#[test]
fn one_document_has_the_rules_and_places_of_all_files() {
    let (status, run) = sarif("asm --lint ./src/../src");
    let (rules, results) = (&run["tool"]["driver"]["rules"], run["results"].as_array().unwrap());
    assert_eq!(
        (status, results.len(), &run["invocations"][0]["executionSuccessful"]),
        (1, 2, &json!(true))
    );
    for (result, code, level) in
        [(&results[0], "missing-clobber", "warning"), (&results[1], "syntax", "error")]
    {
        let rule = &rules[result["ruleIndex"].as_u64().unwrap() as usize];
        assert_eq!([&result["ruleId"], &rule["id"], &result["level"]], [code, code, level]);
    }
    let place = json!({
        "artifactLocation": { "uri": "src/a%20b%23%C3%A9.cu", "uriBaseId": "%SRCROOT%" },
        "region": { "startLine": 2, "startColumn": 14, "endLine": 2, "endColumn": 26 },
    });
    assert_eq!(results[0]["locations"][0]["physicalLocation"], place);
    assert_eq!(results[1]["message"]["text"], "no statement of this file closes this `{{`");
}

#[test]
fn a_finding_in_ptx_is_placed_at_its_line_in_the_project() {
    let (_, run) = sarif("check --lint dead.ptx");
    let place = |location: &Value| {
        let place = &location["physicalLocation"];
        format!(
            "{}:{}",
            place["artifactLocation"]["uri"].as_str().unwrap(),
            place["region"]["startLine"]
        )
    };
    let result = &run["results"][0];
    assert_eq!(place(&result["locations"][0]), "src/a%20b%23%C3%A9.cu:7");
    let related = Vec::from_iter(result["relatedLocations"].as_array().unwrap().iter().map(place));
    assert_eq!([&related[0], &related[2]], ["dead.ptx:6", "dead.ptx:3"]);
    assert!(related[1].starts_with("file:///") && related[1].ends_with("/elsewhere/lib.h:9"));
}

#[test]
fn there_is_a_document_with_no_finding_and_with_no_input() {
    for (path, expected) in [("dead.ptx", 0), ("absent.ptx", 2)] {
        let (status, run) = sarif(&format!("check {path}"));
        assert_eq!((status, &run["results"]), (expected, &json!([])));
        assert_eq!(run["invocations"][0]["executionSuccessful"], expected == 0);
    }
    assert_eq!(in_project("asm --json --message-format sarif src").status, 2);
}
