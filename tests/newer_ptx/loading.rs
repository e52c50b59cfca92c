//! Making an `Isa`.

use std::thread;

use ptx_instructions::instruction::loaded::IsaError;
use ptx_instructions::limits::{MAX_BLOCK_BYTES, MAX_BLOCKS};
use ptx_instructions::{AnyInstruction, Code, InstructionSet, Isa};
use ptx_workspace::data;

use crate::{future, future_isa};

fn refusal(text: impl AsRef<[u8]>) -> String {
    Isa::from_texts([text]).unwrap_err().to_string()
}

#[test]
fn an_error_has_its_block_line_and_column() {
    let error = Isa::from_texts(["frob d;", "frob d;\nwhere { since sm_x; }"]).unwrap_err();
    assert_eq!(error.to_string(), "<block 2>:2:15: error: `sm_x` is not a target");
    let missing = Isa::from_files([data("future").join("none.txt")]).unwrap_err();
    assert!(matches!(missing, IsaError::Io(name, _) if name.ends_with("none.txt")));
}

#[test]
fn a_warning_stays_with_its_block() {
    let isa =
        Isa::from_texts(["frob d;", "twiddle.type d;\n.type = { .u32 };\n.op = { .a };"]).unwrap();
    let counts = Vec::from_iter(isa.blocks().map(|block| block.diagnostics().len()));
    assert_eq!(counts, [0, 1]);
    let warning = &isa.blocks().last().unwrap().diagnostics()[0];
    assert!(!warning.is_error() && warning.code == Code::SyntaxBlock);
    assert!(warning.help.as_ref().unwrap().contains("allow unused_definition;"));
}

#[test]
fn an_entry_that_names_a_rust_function_is_refused() {
    for entry in ["check", "run"] {
        let message = refusal(format!("frob d;\nwhere {{ {entry} frobnicate; }}"));
        assert!(message.starts_with("<block 1>:2:"), "{message}");
        assert!(message.contains("`frobnicate` is a Rust function"), "{message}");
    }
}

#[test]
fn limits_are_refused() {
    assert!(refusal(" ".repeat(MAX_BLOCK_BYTES + 1)).contains("at most 256 KiB"));
    assert!(Isa::from_texts(vec!["frob d;"; MAX_BLOCKS]).is_ok());
    assert!(matches!(Isa::from_texts(std::iter::repeat("frob d;")), Err(IsaError::TooManyBlocks)));
}

fn numbered(pattern: &str, count: usize) -> String {
    (0..count).map(|number| pattern.replace('#', &number.to_string())).collect()
}

#[test]
fn a_block_that_would_take_too_long_is_refused() {
    let values = format!(".v = {{ {} }};", numbered(".w#,", 250));
    let entangled = format!(
        "{} {values} where {{ {} }}",
        numbered("frob.v.u# d;", 100),
        numbered("forbid .w# & d = #;", 250)
    );
    for (block, reason) in [
        (numbered("frob.x#;", 9000), "at most 256 forms"),
        (format!("frob; {}", numbered(".v# = { .a };", 9000)), "at most 512 definitions"),
        (format!("frob; {} {{ .a }};", numbered(".v# =", 9000)), "at most 512 definitions"),
        (format!("frob a; where {{ {} }}", numbered("forbid a = #;", 9000)), "at most 512 rules"),
        (format!("frob a; where {{ forbid {} a; }}", numbered("a = # |", 9000)), "128 conditions"),
        (format!("frob{};", numbered(".x#", 30_000)), "at most 32 modifiers"),
        (entangled, "too many combinations"),
    ] {
        let message = refusal(block);
        assert!(message.contains(reason) && message.lines().count() == 1, "{message}");
    }
}

#[test]
fn many_optional_slots_are_not_tried_in_every_way() {
    for (block, instruction) in [
        (format!("frob{}.b;", "{.a}".repeat(30)), format!("frob{}.b.b;", ".a".repeat(15))),
        (format!("frob d{}, z;", numbered("{, a#}", 30)), format!("frob {}[x];", "x, ".repeat(16))),
    ] {
        let isa = Isa::from_texts([block]).unwrap();
        assert!(isa.scope(|| instruction.parse::<AnyInstruction>()).is_err());
    }
}

#[test]
fn a_modifier_that_is_made_optional_is_not_tied_to_an_added_one() {
    let isa = Isa::from_texts(["frob.a; where { optional .a; also {.b}; }"]).unwrap();
    for text in ["frob;", "frob.a;", "frob.b;", "frob.a.b;"] {
        assert_eq!(isa.scope(|| text.parse::<AnyInstruction>()).unwrap().to_string(), text);
    }
}

#[test]
fn a_block_loads_however_it_was_saved() {
    let text = future("gather.txt");
    let wide = format!("\u{feff}{text}");
    let files = [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{text}\0").into_bytes(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [b"// caf\xE9\n", text.as_bytes()].concat(),
    ];
    let line = "cp.async.gather.shared::cta.global.mbarrier::complete_tx::bytes.x2 [s], [g], {a, b}, 8, [m];";
    for file in files {
        let isa = Isa::from_texts([&file]).unwrap();
        assert_eq!(isa.blocks().next().unwrap().diagnostics(), []);
        assert_eq!(isa.scope(|| line.parse::<AnyInstruction>()).unwrap().to_string(), line);
    }
}

#[test]
fn the_same_text_gives_the_same_tables() {
    let files = ["gelu.txt", "scan.txt", "gather.txt"].map(|file| data("future").join(file));
    assert_eq!(Isa::from_files(files).unwrap(), future_isa());
    assert_ne!(Isa::from_texts([future("gelu.txt")]).unwrap(), future_isa());
    for text in ["frob d;", "frob d,,;"] {
        assert!(std::ptr::eq(Isa::read_block(text), Isa::read_block(String::from(text))));
    }
}

#[test]
fn scopes_nest_and_belong_to_their_thread() {
    let [writing, reading] = ["write", "read"]
        .map(|role| Isa::from_texts([format!("frob x; where {{ {role} x; impure; }}")]).unwrap());
    let parse = || "frob a;".parse::<AnyInstruction>();
    let writes = || parse().unwrap().view().register_uses()[0].is_written();
    writing.scope(|| {
        assert!(writes() && !reading.scope(writes) && writes());
        assert_ne!(parse().unwrap(), reading.scope(parse).unwrap());
        assert!(thread::spawn(parse).join().unwrap().is_err());
        assert!(std::panic::catch_unwind(|| reading.scope(|| panic!())).is_err());
        assert_eq!(Isa::current(), writing);
    });
    assert!(parse().is_err());
    assert_eq!(Isa::current(), Isa::new());
}
