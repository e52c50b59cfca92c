//! The source lines of statements, and of the diagnostics about them.

use ptx_instructions::diagnostics::SourceLine;
use ptx_instructions::{MessageFormat, Module, Renderer, Spanned, Statement, parse_ptx};
use serde_json::{Value, json};

use crate::diagnose;

const INLINED: &str = r#".version 8.0 .target sm_80
.entry k {
    exit;
    .loc 1 30 2
    .loc 2 5 9, function_name name, inlined_at 1 30 2
    .loc 2 8 0, function_name name+2, inlined_at 2 5 9
    { trap; }
label:
    .loc 1 40 2
    .loc 2 5 9, function_name .debug_str+4, inlined_at 1 40 2
    .loc 2 0 1, function_name name, inlined_at 2 5 9
    exit;
    .loc 1 0 1
    exit;
    .loc 7 1 1
    exit;
    .loc 1 50 1
    exit;
end:
}
.entry next { exit; }
.file 1 "caf\303\251.cu"
.file 2 "C:\\lib\\a.h"
.section .debug_str { .b8 0 name: .b8 102, 0, 103 .b16 104 }"#;

fn shown<'a>(lines: impl Iterator<Item = SourceLine<'a>>) -> String {
    let lines = lines.map(|line| format!("{line} {}", line.function.as_deref().unwrap_or("-")));
    Vec::from_iter(lines).join(", ")
}

#[test]
fn a_statement_has_its_line_and_its_callers_by_id_and_by_span() {
    let module = parse_ptx(INLINED).unwrap();
    let (map, mut found) = (module.source_map(), Vec::new());
    for function in module.resolve().unwrap() {
        for (id, statement) in function.statements(&module) {
            assert_eq!(shown(map.lines(id)), shown(map.lines_at(statement.span())));
            if matches!(statement, Statement::Instruction(_) | Statement::Label(_)) {
                found.push(shown(map.lines(id)));
            }
        }
    }
    let (first, second) =
        (r"C:\lib\a.h:8 gh, C:\lib\a.h:5:9 f, café.cu:30:2 -", r"C:\lib\a.h:5:9 h, café.cu:40:2 -");
    assert_eq!(found, ["", first, second, second, "", "", "café.cu:50:1 -", "", ""]);
}

#[test]
fn a_tree_whose_spans_come_from_two_texts_gives_no_wrong_line() {
    let mut module = parse_ptx(INLINED).unwrap();
    let other = ".version 8.0 .target sm_80 .entry more { .loc 1 9 9 exit; }";
    module.items.extend(parse_ptx(other).unwrap().items);
    let (map, functions) = (module.source_map(), module.resolve().unwrap());
    let (id, statement) = functions[2].instructions(&module).next().unwrap();
    assert_eq!([shown(map.lines(id)), shown(map.lines_at(statement.span))], ["café.cu:9:9 -", ""]);
}

#[test]
fn a_diagnostic_shows_its_source_in_each_format() {
    // The checker finds the first, and the parser the second.
    for mistake in ["mov.b32 typo, 0;", "trap.now;"] {
        let text = INLINED.replace("trap;", mistake);
        let found = diagnose(&text);
        assert_eq!(<Module>::check_text_with(&text, &Default::default()).diagnostics, found);
        let render = |format| Renderer::new(format).render("k.ptx", &text, &found);
        let human = render(MessageFormat::Human);
        assert!(human.contains(r"note: compiled from C:\lib\a.h:8, in `gh`"), "{human}");
        assert!(human.contains("note: inlined at café.cu:30:2\n"), "{human}");
        assert!(render(MessageFormat::Short).contains(r" (from C:\lib\a.h:8)"));
        let object: Value = serde_json::from_str(&render(MessageFormat::Json)).unwrap();
        assert_eq!(
            object["source"][2],
            json!({ "file": "café.cu", "line": 30, "column": 2, "function": null })
        );
    }
}
