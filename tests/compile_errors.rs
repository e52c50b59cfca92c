//! What the macros say of malformed blocks. `TRYBUILD=overwrite` renews the expected messages.

#[test]
fn each_mistake_gets_one_located_message() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/*.rs");
    // These deny the compiler's lint, since only a failed build has its messages compared.
    cases.compile_fail("tests/ui/warnings/*.rs");
}
