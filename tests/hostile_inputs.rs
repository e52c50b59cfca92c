//! Input made to break the library, put through all of it with the built-in instructions.
//!
//! No test is timed. `growth.rs` counts work at two sizes, and where a size here is large, a cost
//! that grew with its square would take minutes.

use std::{fs, thread};

use fastrand::Rng;
use ptx_instructions::analysis::InfoError;
use ptx_instructions::limits::{MAX_DIAGNOSTICS, MAX_NESTING};
use ptx_instructions::{Code, Diagnostic, Document, Module, ScalarType, parse_ptx};
use ptx_workspace::data;
use ptx_workspace::laws::{hold_for_json, hold_for_text};

const MANY: usize = 2000;

fn module(items: &str, body: &str) -> String {
    format!(
        ".version 9.5\n.target sm_90\n.address_size 64\n{items}\n\
         .entry k() {{\n.reg .pred %p; .reg .b32 %r; .reg .b64 %d;\n{body}\n}}"
    )
}

fn kernel(body: &str) -> String {
    module("", body)
}

/// `pattern` once for each number below `count`, which takes the place of `#`.
fn numbered(pattern: &str, count: usize) -> String {
    (0..count).map(|number| pattern.replace('#', &number.to_string())).collect()
}

/// The codes of the errors in `text`, which must keep every law.
fn errors(text: &str) -> Vec<Code> {
    let errors = hold_for_text(text.as_bytes()).into_iter().filter(Diagnostic::is_error);
    errors.map(|error| error.code).collect()
}

#[test]
fn everything_works_at_the_nesting_limit_on_a_small_stack() {
    let nested = |open: &str, inside: &str, close: &str| {
        [&open.repeat(MAX_NESTING), inside, &close.repeat(MAX_NESTING)].concat()
    };
    let number = nested("(", "1", ")");
    let (extent, value) = ("[1]".repeat(MAX_NESTING), nested("{", &number, "}"));
    let inside = format!(".global .u32 a{extent} = {value}; ld.u32 %r, [a+{number}];");
    let text = kernel(&nested("{", &inside, "}"));
    let thread = thread::Builder::new().stack_size(2 << 20).spawn(move || errors(&text));
    assert_eq!(thread.unwrap().join().unwrap(), []);
}

#[test]
fn an_operand_that_opens_without_end_is_refused() {
    for opener in ["(", "{", "[", "a[", "{(", "[{", "0xFF("] {
        let text = kernel(&format!("mov.b32 %r, {};", opener.repeat(100_000)));
        assert!(matches!(errors(&text)[..], [Code::Syntax | Code::Limit, ..]), "{opener}");
    }
}

#[test]
fn chains_of_operators_fold_into_one_operand() {
    for link in ["- ", "0+", "0?1:"] {
        let text = kernel(&format!("mov.u32 %r, {}7;", link.repeat(200_000)));
        assert!(parse_ptx(text) == parse_ptx(kernel("mov.u32 %r, 7;")), "{link}");
    }
}

#[test]
fn arithmetic_at_its_edges_has_a_value_or_an_error() {
    const LOWEST: &str = "(-9223372036854775807 - 1)";
    let errors = |value: &str| errors(&kernel(&format!("mov.b64 %d, {value};")));
    for value in ["1 / 0", "1 % 0", &"9".repeat(40)] {
        assert_eq!(errors(value), [Code::InvalidConstant], "{value}");
    }
    for value in ["1 << 64", "1 >> -1", "-1 >> 4000000000", &format!("-{LOWEST}")] {
        assert_eq!(errors(value), [], "{value}");
    }
    assert_eq!(errors(&format!("{LOWEST} / -1")), [Code::InvalidConstant]);
}

#[test]
fn a_range_of_names_is_never_written_out() {
    assert_eq!(errors(&kernel(".reg .b32 %r<4000000000>; mov.b32 %r3999999999, 0;")), []);
    let text = kernel("L0: list: .branchtargets L<4000000000>;");
    assert_eq!(<Module>::parse_and_check(&text).diagnostics[0].code, Code::UndeclaredName);
    assert_eq!(parse_ptx(&text).unwrap().info(), Err(InfoError::TooManyTargets));
    assert!(
        parse_ptx(&text).unwrap().extract("k").unwrap_err().to_string().contains("ranges in lists")
    );
}

#[test]
fn an_array_size_that_overflows_is_never_reported_wrapped() {
    let text = module(".global .b64 a[4294967296][4294967296][2];", "");
    hold_for_text(text.as_bytes());
    assert!(matches!(parse_ptx(text).unwrap().info(), Err(InfoError::TooLarge { .. })));
}

#[test]
fn a_huge_name_stays_out_of_messages() {
    let name = "a".repeat(100_000);
    for (body, code) in [
        ("mov.b32 %r, #;", Code::UndeclaredName),
        (".reg .b32 #, #;", Code::DuplicateName),
        (".reg .f64 #; mov.b32 %r, #;", Code::OperandType),
        ("# %r;", Code::UnknownOpcode),
        ("mov.# %r, 0;", Code::UnknownModifier),
    ] {
        assert_eq!(errors(&kernel(&body.replace('#', &name))), [code], "{body}");
    }
}

#[test]
fn endless_modifiers_are_refused_unless_ptxas_lets_them_repeat() {
    let errors =
        |word: &str| errors(&kernel(&format!("add{}.s32 %r, 1, 2;", word.repeat(100_000))));
    assert_eq!((errors(".s32"), errors(".sat")), (vec![Code::Limit], vec![]));
}

#[test]
fn copies_of_a_type_are_not_tried_in_every_order() {
    let head = format!("mma.sync.aligned.m8n8k4.row.col{}", ".f64".repeat(58));
    assert_eq!(errors(&kernel(&format!("{head} %r, %r, %r, %r;"))), [Code::InvalidCombination]);
}

#[test]
fn endless_operands_are_one_error() {
    let list = "%r, ".repeat(MANY);
    for (body, code) in [
        (format!("add.s32 {list}%r;"), Code::OperandCount),
        (format!("mov.b64 %d, {{{list}%r}};"), Code::OperandType),
        (format!(".func f(); call f, ({list}%r);"), Code::CallMismatch),
    ] {
        assert_eq!(errors(&kernel(&body)), [code]);
    }
}

#[test]
fn a_line_of_errors_stops_at_the_cap() {
    for line in [numbered("no# such;", 200_000), numbered("mov.b32 x#, 0;", MANY)] {
        let errors = errors(&kernel(&line));
        assert_eq!((errors.len(), errors.last()), (MAX_DIAGNOSTICS, Some(&Code::Limit)));
    }
    // One misspelling is one diagnostic, and the parser still stops at the cap.
    assert_eq!(errors(&kernel(&"no such;".repeat(200_000))), [Code::UnknownOpcode, Code::Limit]);
}

#[test]
fn an_open_comment_or_string_and_an_empty_file_are_one_error() {
    for text in [kernel("/* exit;"), kernel(".pragma \"nounroll;"), String::new()] {
        assert_eq!(errors(&text), [Code::Syntax], "{text}");
    }
}

#[test]
fn a_kernel_cut_at_any_byte_is_refused() {
    let text = fs::read_to_string(data("corpus/tinygrad/sum_sin.sm_75.ptx")).unwrap();
    for length in text.find(".entry").unwrap()..=text.rfind('}').unwrap() {
        let diagnosed = <Module>::parse_and_check(&text[..length]);
        assert!(diagnosed.module.is_none() && !diagnosed.is_valid(), "{length}");
    }
}

#[test]
fn cycles_of_aliases_and_calls_end() {
    for link in [".alias f#, next;", ".func f#() { call next; }"] {
        let links = (0..MANY).map(|number| {
            let next = format!("f{}", (number + 1) % MANY);
            link.replace('#', &number.to_string()).replace("next", &next)
        });
        let items = numbered(".func f#();", MANY) + &links.collect::<String>();
        let text = module(&items, "call f0;");
        hold_for_text(text.as_bytes());
        let whole = parse_ptx(text).unwrap();
        assert!(whole.extract("k").unwrap() == whole, "{link}");
    }
}

#[test]
fn many_distinct_things_are_valid() {
    for (item, statement) in [
        ("", ".reg .b32 x#; mov.b32 x#, 0;"),
        ("", "L#: @%p bra L#;"),
        (".func f#() {}", "call f#;"),
        (".file # \"a\"\n", ".loc # 1 1\n"),
    ] {
        let text = module(&numbered(item, MANY), &numbered(statement, MANY));
        assert_eq!(errors(&text), [], "{statement}");
    }
}

#[test]
fn comments_in_heads_change_nothing_but_where_the_opcode_ends() {
    let with = |gap: &str| kernel(&numbered(&format!("mul.lo{gap}.s32 %r, %r, #;"), MANY));
    assert!(parse_ptx(with(" /*#*/ ")).unwrap() == parse_ptx(with("")).unwrap());
    assert_eq!(errors(&kernel("mul.lo .s32 %r, 1, 2; mul .lo.s32 %r, 1, 2;")).len(), 1);
}

#[test]
fn a_head_met_before_may_still_be_a_label_or_go_on() {
    let [tail, plain] = [
        "ret : ret .uni; ret\n.uni; ret /**/ .uni; bra ret;",
        "ret: ret.uni; ret.uni; ret.uni; bra ret;",
    ]
    .map(|tail| parse_ptx(kernel(&format!("ret ; ret ; ret ; {tail}{}", " ".repeat(200)))));
    assert!(tail.unwrap() == plain.unwrap());
}

#[test]
fn more_heads_than_the_parser_keeps_are_all_read() {
    let mut words = [".relaxed", ".gpu", ".global", ".L1::evict_last", ".L2::64B", ".v2", ".b32"];
    let (mut rng, mut shuffled, mut plain) = (Rng::with_seed(1), String::new(), String::new());
    for _ in 0..3000 {
        for space in [".global", ".global "] {
            rng.shuffle(&mut words);
            shuffled += &format!("ld{} {{%r, _}}, [%d];", words.concat().replace(".global", space));
            plain += "ld.relaxed.gpu.global.L1::evict_last.L2::64B.v2.b32 {%r, _}, [%d];";
        }
    }
    assert!(parse_ptx(kernel(&shuffled)).unwrap() == parse_ptx(kernel(&plain)).unwrap());
}

#[test]
fn edits_to_a_huge_line_stay_small() {
    let line = " ".repeat(10_000) + &"exit; ".repeat(MANY);
    let text = kernel(&line).replace("{\n", &format!("{{ /*{line}*/\n"));
    let document = <Document>::parse(text.as_str()).unwrap();
    let mut editor = document.edit();
    for instruction in document.module().instructions() {
        let time = editor.fresh_register(instruction, ScalarType::U32).unwrap();
        editor.insert_before(instruction, format!("mov.u32 {time}, %clock;")).unwrap();
    }
    let edited = editor.finish().unwrap();
    assert_eq!(edited.module().check(), []);
    assert!(edited.as_bytes().len() < text.len() + 100 * MANY);
}

#[test]
fn deep_json_is_refused_in_the_place_of_any_value() {
    let json = parse_ptx(kernel("@%p ld.v2.b32 {%r, _}, [%d+4];")).unwrap().to_json();
    assert!(hold_for_json(json.as_bytes()));
    for opener in ["[", "{\"vector\":[", "{\"negated\":", "{\"block\":["] {
        let deep = opener.repeat(50_000);
        for (colon, _) in json.match_indices(':') {
            assert!(!hold_for_json([&json[..=colon], &deep].concat().as_bytes()));
        }
    }
}

#[test]
fn ranges_of_targets_are_checked_up_to_their_limit() {
    let prefix = "L".repeat(1000);
    let list = format!("{{ {prefix}0: list: .branchtargets {prefix}<100>; }}");
    let labels = numbered(&format!("{prefix}#:"), 100);
    assert_eq!(errors(&kernel(&(labels.clone() + &list))), []);
    assert_eq!(errors(&kernel(&(labels + &list.repeat(100)))), [Code::Limit]);
}

#[test]
fn a_repeated_attribute_is_kept_once() {
    let with = |count| module(&(".attribute(.managed)".repeat(count) + ".global .u32 a;"), "");
    assert!(parse_ptx(with(MANY)).unwrap() == parse_ptx(with(1)).unwrap());
}

#[test]
fn mistakes_in_a_huge_statement_are_not_each_searched_for() {
    let call = kernel(&format!(
        ".func f(); call f, (/*{}*/ {}0);",
        " ".repeat(1 << 20),
        numbered("x#, ", 50)
    ));
    let found = <Module>::parse_and_check(&call).diagnostics;
    let placed = found.iter().filter(|each| each.code == Code::UndeclaredName);
    let texts: Vec<_> = placed.map(|each| &call[each.span.range()]).collect();
    assert_eq!(texts.len(), 50);
    assert!(texts.contains(&"x0") && texts.iter().any(|text| text.starts_with("call")));
}

#[test]
fn extraction_looks_at_a_name_in_debug_data_once() {
    let whole =
        parse_ptx(kernel("") + &".section .debug_info { a: .b64 a\n}".repeat(50_000)).unwrap();
    assert!(whole.extract("k").unwrap() == whole);
}
