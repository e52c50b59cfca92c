//! An edit keeps the meaning of all that it did not touch, or is refused.

use ptx_instructions::{Document, EditError, parse_ptx};
use ptx_workspace::data;

use crate::{assert_code, assert_valid, document, edited, instruction};

fn sample(name: &str) -> Document {
    Document::parse(std::fs::read(data("edits").join(name).with_extension("ptx")).unwrap()).unwrap()
}

#[test]
fn no_name_becomes_that_of_a_special_register() {
    let original = sample("rename_to_special_register");
    for special in ["%smid", "%tid", "%envreg3"] {
        let renamed = original.rename(|old| (old.name == "v").then(|| special.parse().unwrap()));
        assert!(matches!(renamed, Err(EditError::Reserved { .. })), "{special}");
    }
    let range = document("", ".reg .b32 r<8>; mov.b32 r3, 0;");
    let renamed = range.rename(|old| (old.name == "r").then(|| "%pm".parse().unwrap()));
    assert!(matches!(renamed, Err(EditError::Reserved { .. })));
}

#[test]
fn a_kept_guard_is_not_captured() {
    let original = sample("guard_captured");
    let store = instruction(&original, "st.global");
    for replacement in ["st.global.u32 [p], 2;", "st.global.u32 [p], 2; st.global.u32 [p], 3;"] {
        let result = edited(&original, |editor| {
            editor.insert_before(store, ".reg .pred q;")?;
            editor.replace(store, replacement)
        });
        assert!(matches!(result, Err(EditError::Capture { .. })), "{replacement}");
    }
}

#[test]
fn a_mask_stays_with_its_load() {
    let original = sample("remove_moves_mask");
    let load = instruction(&original, "[p+64]");
    let text = |result: Result<Document, _>| result.unwrap().module().to_string();
    assert!(!text(edited(&original, |editor| editor.remove(load))).contains("used_bytes_mask"));
    let other = edited(&original, |editor| editor.replace(load, "ld.global.v2.u32 {a0, b}, [p];"));
    assert!(!text(other).contains("used_bytes_mask"));

    let preceded = text(edited(&original, |editor| editor.insert_before(load, "ld.u32 a0, [p];")));
    let (_, after_mask) = preceded.split_once("used_bytes_mask 0x1\";").unwrap();
    assert!(after_mask.trim_start().starts_with("ld.global.u32 b, [p+64];"), "{preceded}");
}

#[test]
fn removing_a_statement_does_not_join_its_neighbours() {
    let original = sample("remove_glues_tokens");
    let removed = edited(&original, |editor| editor.remove(instruction(&original, "ret"))).unwrap();
    assert!(removed.as_bytes().trim_ascii_end().ends_with(b".target sm_80 exit;}"), "{removed:?}");
}

#[test]
fn an_access_to_a_calls_parameter_gets_no_guard() {
    let original = sample("guard_on_st_param");
    let call = instruction(&original, "call");
    let result =
        edited(&original, |editor| editor.insert_guarded_before(call, "st.param.b32 [x], 2;"));
    assert!(result.unwrap_err().to_string().contains("takes no guard"));
}

#[test]
fn extraction_keeps_a_target_from_another_body() {
    let extracted = sample("extract_loses_target_in_body").module().extract("k").unwrap();
    assert_valid(&extracted, "k");
    assert!(extracted.function("a").is_none() && extracted.to_string().contains("sm_80"));
    assert_eq!(parse_ptx(extracted.to_string()).unwrap(), extracted);
}

#[test]
fn code_at_the_start_follows_the_declarations_that_it_needs() {
    let original = document("", "mov.b32 a, 1; .reg .b32 late; mov.b32 late, a;");
    let kernel = original.module().function("k").unwrap();
    let first = |code| {
        let result = edited(&original, |editor| editor.insert_at_start(kernel, code)).unwrap();
        let statements = &result.module().function("k").unwrap().body.statements;
        statements.iter().position(|it| it.to_string().contains(code)).unwrap()
    };
    assert_eq!([first("membar.gl;"), first("mov.b32 b, 0;"), first("mov.b32 late, 0;")], [0, 3, 4]);
}

#[test]
fn only_replace_statement_drops_the_old_guard() {
    let original = document("", "@p st.u32 [m], a;");
    let (store, negated) = (instruction(&original, "st"), "@!p st.u32 [m], a;");
    let both = edited(&original, |editor| editor.replace(store, negated)).unwrap();
    assert_code(&both, "@!p bra N0; @!p st.u32 [m], a; N0:");
    let alone = edited(&original, |editor| editor.replace_statement(store, negated)).unwrap();
    assert_code(&alone, negated);
}

#[test]
fn a_live_carry_flag_is_saved_around_code_that_sets_it() {
    let original = document("", "add.cc.u32 a, a, 1; addc.u32 b, b, 0; st.u32 [m], b;");
    let with = |before, code| {
        edited(&original, |editor| editor.insert_before(instruction(&original, before), code))
            .unwrap()
    };
    assert_code(
        &with("addc", "sub.cc.u32 c, c, 1;"),
        "add.cc.u32 a, a, 1; addc.u32 N0, 0, 0; sub.cc.u32 c, c, 1; add.cc.u32 N0, N0, 0xffffffff;
         addc.u32 b, b, 0; st.u32 [m], b;",
    );
    let added = |result: Document| result.module().instructions().count() - 3;
    assert_eq!(
        [added(with("addc", "sub.u32 c, c, 1;")), added(with("st", "sub.cc.u32 c, c, 1;"))],
        [1, 1]
    );
}

#[test]
fn new_code_stays_out_of_a_call_sequence() {
    let callee = ".func (.param .b32 r) f(.param .b32 x) { ret; }";
    let sequence = "st.param.b32 [x], a; call (r), f, (x); ld.param.b32 b, [r];";
    let original = document(callee, &format!(".param .b32 x, r; {sequence}"));
    let call = instruction(&original, "call");
    let around = edited(&original, |editor| {
        editor.insert_before(call, "mov.b32 c, 1;")?;
        editor.insert_after(call, "mov.b32 c, 2;")
    });
    assert_code(
        &around.unwrap(),
        &format!(".param .b32 x, r; mov.b32 c, 1; {sequence} mov.b32 c, 2;"),
    );

    // This can neither pass the store, whose source it writes, nor branch where it stands.
    let bound =
        edited(&original, |editor| editor.insert_before(call, "@p bra L; mov.b32 a, 1; L:"));
    assert!(bound.unwrap_err().to_string().contains("between a call and its parameters"));
}
