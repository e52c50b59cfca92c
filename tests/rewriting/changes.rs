//! Changes to a part of an instruction.

use ptx_instructions::{Document, InstructionSet, UntypedInstruction};

use crate::{HEADER, assert_code, assert_refused, document, edited, instruction};

#[test]
fn each_kind_of_address_is_replaced() {
    for (old, address, new) in [
        ("@p ld.global.u32 a, [m+4];", "far", "@p ld.global.u32 a, [far];"),
        ("ld.global.u32 a, table[2];", "[far+8]", "ld.global.u32 a, [far+8];"),
        ("st.global.u32 [m], a;", "table[1]", "st.global.u32 table[1], a;"),
        ("prefetch.global.L2 [m];", "far+-8", "prefetch.global.L2 [far+-8];"),
        ("discard.global.L2 [m], 128;", "far", "discard.global.L2 [far], 128;"),
        (
            "cp.async.bulk.prefetch.tensor.1d.L2.global [m, {a}];",
            "[far]",
            "cp.async.bulk.prefetch.tensor.1d.L2.global [far, {a}];",
        ),
    ] {
        let original = document(".global .u32 table[4];", &format!(".reg .b64 far; {old}"));
        let statement = instruction(&original, "");
        let access = statement.instruction.view().addresses()[0];
        let changed =
            edited(&original, |editor| editor.replace_address(statement, &access, address));
        assert_code(&changed.unwrap(), new);
    }
}

#[test]
fn changes_to_one_instruction_add_up() {
    let original = document("", "@!q cp.async.ca.shared.global [a], [m], 16, c; ret;");
    let copy = instruction(&original, "cp.async");
    let changed = edited(&original, |editor| {
        let accesses = copy.instruction.view().addresses();
        editor.replace_address(copy, &accesses[0], "b")?;
        editor.insert_after(copy, "membar.gl;")?;
        editor.change(copy, |it| it.replace_modifier(".ca", ".cg"))?;
        editor.replace_address(copy, &accesses[1], "m+32")?;
        editor.replace_operand(copy, 3, 8)
    });
    assert_code(
        &changed.unwrap(),
        "@!q cp.async.cg.shared.global [b], [m+32], 16, 8; membar.gl; ret;",
    );
}

#[test]
fn equal_addresses_of_an_unknown_instruction_are_told_apart() {
    let text = format!("{HEADER}.entry k {{ .reg .b64 m, n; blit [m], [m]; }}");
    let original = Document::<UntypedInstruction>::parse(text).unwrap();
    let (blit, mut editor) = (original.module().instructions().next().unwrap(), original.edit());
    editor.replace_address(blit, &blit.instruction.view().addresses()[1], "n").unwrap();
    assert!(editor.finish().unwrap().as_bytes().ends_with(b"blit [m], [n]; }"));
}

#[test]
fn a_change_that_makes_no_instruction_is_refused_and_costs_nothing() {
    let original = document("", "ld.global.u32 a, [m]; st.global.u32 [m+4], a;");
    let [load, store] = ["ld", "st"].map(|part| instruction(&original, part));
    let access = load.instruction.view().addresses()[0];
    let changed = edited(&original, |editor| {
        editor.replace_operand(load, 0, "b")?;
        assert_refused(
            editor.replace_address(store, &access, "m"),
            "not one of this instruction's",
        );
        assert_refused(editor.replace_address(load, &access, "m]; exit; //"), "with this change");
        assert_refused(editor.replace_operand(load, 2, "b"), "no such operand");
        assert_refused(editor.change(load, |it| it.add_modifier(".globl")), "line 10: with this");
        Ok(())
    });
    assert_code(&changed.unwrap(), "ld.global.u32 b, [m]; st.global.u32 [m+4], a;");
    let twice = edited(&original, |editor| {
        editor.replace_address(load, &access, "m+8")?;
        editor.remove(load)
    });
    assert_refused(twice, "another edit");
}
