//! The names of the built-in forms stay where they are when a newer manual adds a form.

use std::collections::BTreeMap;

use ptx_grammar::block::read;

use crate::{builtin_blocks, read_block};

fn lines_by_name(block: &str) -> BTreeMap<String, Vec<String>> {
    let forms =
        read_block("", block).unwrap_or_else(|errors| panic!("{errors:?} in {block}")).family.forms;
    forms.into_iter().map(|form| (form.name, form.lines)).collect()
}

#[test]
fn a_form_before_or_after_the_others_moves_no_name() {
    for (family, block) in builtin_blocks() {
        let before = lines_by_name(&block);
        let mnemonic = &read_block(&family, &block).unwrap().family.forms[0].head[0].label;
        let newer = format!("{mnemonic}.newer.b32 d, a;");
        for longer in [format!("{newer} {block}"), format!("{block} {newer}")] {
            let mut after = lines_by_name(&longer);
            after.retain(|_, lines| lines[0] != newer);
            assert_eq!(after, before, "{family}");
        }
    }
}

#[test]
fn a_pin_never_goes_by_position() {
    for pin in ["name First;", "name First if .b32;", "name A for a.b32; merge into A;"] {
        let block = format!("a.newer.b32; a.b32; a.b64; where {{ {pin} }}");
        let errors = read(&block).err().unwrap();
        assert!(errors[0].message.contains("forms fit this entry"), "{pin}: {errors:?}");
    }
    assert_eq!(lines_by_name("a.newer; a.b32; where { name First if .b32; }")["First"], ["a.b32;"]);
}

#[test]
fn a_name_after_a_form_stays_with_it_and_merges_a_later_one() {
    let names = lines_by_name("a.b32 d, x; as A a.b64 d; a.b32 d, y; as A");
    assert_eq!(names["A"], ["a.b32 d, x;", "a.b32 d, y;"]);
    assert_eq!(names["AB64"], ["a.b64 d;"]);
    for block in ["a.b32; as A a.b64; as A", "a.b32; as lower", "a.b32; as A where { name B; }"] {
        assert!(read(block).is_err(), "{block}");
    }
}
