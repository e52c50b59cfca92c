//! What the macros say of malformed blocks. `TRYBUILD=overwrite` renews the expected messages.

#[test]
fn each_mistake_gets_one_located_error() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
