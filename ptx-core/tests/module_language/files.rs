//! Files as users bring them. `ptxas` refuses some that are read here.

use ptx_core::Code;

use crate::{EVERY_NODE, HEADER, Module, parse_items};

#[test]
fn harmless_differences_give_the_clean_files_tree() {
    let clean: Module = EVERY_NODE.parse().unwrap();
    let text = EVERY_NODE.as_bytes();
    for (what, file) in [
        ("CRLF", EVERY_NODE.replace('\n', "\r\n").into_bytes()),
        ("no final newline", text.trim_ascii_end().to_vec()),
        ("byte-order mark", ["\u{feff}// é\n".as_bytes(), text].concat()),
        ("NUL", [text, b"\0"].concat()),
        ("padding after a comment", [text, b"// end\0\0\0\n"].concat()),
        ("Latin-1 comment", [b"/* caf\xE9 \xFF */", text].concat()),
        ("control white space", [b"\x0C\r", text, b"\x1A"].concat()),
    ] {
        assert_eq!(Module::parse_bytes(file).as_ref(), Ok(&clean), "{what}");
    }
}

#[test]
fn line_markers_are_passed_over_between_any_two_tokens() {
    let with = |marker| parse_items(&format!(".global .u32 {marker}\na;"));
    for marker in ["# 1 \"a\"", "#line 40 \"a;b\"\r", "#9 \"\" 1  3 ", "# line1\t\"a\""] {
        assert_eq!(with(marker), with(""), "{marker}");
    }
    for marker in ["# 1", "#1\"a\"", "# 1 \"a\" 12", "# 1 \"a\"1", "# 0x1 \"a\"", "# 1 \"a\" x"] {
        assert_eq!(with(marker).unwrap_err().found(), "#", "{marker}");
    }
}

#[test]
fn other_formats_are_named() {
    let units = || HEADER.encode_utf16();
    for (file, name) in [
        ([0xFEFF].into_iter().chain(units()).flat_map(u16::to_le_bytes).collect(), "UTF-16"),
        (units().flat_map(u16::to_le_bytes).collect(), "UTF-16"),
        (units().flat_map(u16::to_be_bytes).collect(), "UTF-16"),
        (units().map(u32::from).flat_map(u32::to_le_bytes).collect(), "UTF-32"),
        (b"\x7FELF\x02\x01\x01".to_vec(), "cubin"),
        (b"\x50\xED\x55\xBA\x01\x00".to_vec(), "fatbin"),
        (b"\x1F\x8B\x08\x00".to_vec(), "compressed"),
        (format!("{HEADER}\0.global .u32 a;").into_bytes(), "NUL byte"),
        (format!("{HEADER}\u{feff}").into_bytes(), "byte-order mark"),
        (format!("{HEADER}\x1B[32m").into_bytes(), "colour code"),
        (format!("// a\n{HEADER}").replace('\n', "\r").into_bytes(), "CR alone"),
        (format!("{HEADER}\x0B").into_bytes(), "control character"),
    ] {
        let error = Module::parse_bytes(file).unwrap_err();
        assert_eq!(error.code(), Code::Encoding, "{error}");
        assert!(error.message().contains(name), "{error}");
    }
}

#[test]
fn a_comment_that_hides_the_rest_of_a_cr_file_gets_a_warning() {
    let found = |line_end| {
        let text = format!("{HEADER}// a\n.global .u32 a; // b\n").replace('\n', line_end);
        Module::parse_and_check(text).diagnostics
    };
    assert_eq!(found("\r\n"), []);
    assert!(matches!(&found("\r")[..], [only] if !only.is_error() && only.code == Code::Encoding));
}

#[test]
fn an_empty_file_lacks_its_version() {
    for file in ["", "\0", "\u{feff}", "// nothing"] {
        assert_eq!(Module::parse_bytes(file).unwrap_err().expected(), Some("`.version`"));
    }
}
