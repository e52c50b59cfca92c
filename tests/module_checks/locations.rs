//! A diagnostic points at the name, and not at another word that is spelt like it.

use ptx_instructions::Module;

#[test]
fn a_name_spelt_like_the_mnemonic_is_found_among_the_operands() {
    // `^` marks where the first diagnostic must start.
    for statement in [
        "add.u32 r, ^add, 1;",
        "@p add.u32 r, r, ^add;",
        "@^add add.u32 r, r, 1;",
        "bra ^bra;",
        "call ^call;",
        ".reg .f64 call; call (r), ^call;",
        ".reg .f64 mov; mov.b32 r, ^mov;",
        "ld.u32 r, [^ld+4];",
    ] {
        let marked = format!(
            ".version 8.0 .target sm_80 .entry k {{ .reg .u32 r; .reg .pred p; {statement} }}"
        );
        let found =
            <Module>::check_text_with(marked.replace('^', ""), &Default::default()).diagnostics;
        assert_eq!(Some(found[0].span.start()), marked.find('^'), "{statement}");
    }
}

#[test]
fn an_offset_of_zero_from_a_function_is_found_in_the_text() {
    let text = ".version 8.0 .target sm_80 .func f {} .global .u64 g, all[] = {g+0, f, f+0};";
    let found = <Module>::check_text_with(text, &Default::default()).diagnostics;
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.span.start())), [text.rfind('+').unwrap()]);
}
