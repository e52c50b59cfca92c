//! Input at the stated limits, past them, and damaged.

use std::hash::{BuildHasher, RandomState};

use ptx_core::check::CheckOptions;
use ptx_core::limits::{MAX_NESTING, MAX_TEXT_BYTES};
use ptx_core::visit::{Visit, VisitMut};
use ptx_core::{Code, Constant, Diagnostic, InstructionSet, Spanned};

use crate::{EVERY_NODE, Module, Statement, parse_items};

fn nested(open: &str, inside: &str, close: &str, depth: usize) -> String {
    format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
}

/// A kernel with blocks, initialiser braces and parentheses this deep, one inside the other.
fn deep_kernel(blocks: usize, braces: usize, parentheses: usize) -> String {
    let value = nested("{", &nested("(", "1", ")", parentheses), "}", braces);
    let inside = format!(".global .u32 a{} = {value}; ret;", "[1]".repeat(braces));
    format!(".entry k() {{{}}}", nested("{", &inside, "}", blocks))
}

#[derive(Default)]
struct CountNames(usize);

impl<I: InstructionSet> Visit<'_, I> for CountNames {
    fn visit_name(&mut self, _: &ptx_core::Name) {
        self.0 += 1;
    }
}

impl<I: InstructionSet> VisitMut<I> for CountNames {
    fn visit_name(&mut self, _: &mut ptx_core::Name) {
        self.0 += 1;
    }
}

#[test]
fn everything_works_at_the_nesting_limit_on_a_small_stack() {
    let work = || {
        let module = parse_items(&deep_kernel(MAX_NESTING, MAX_NESTING, MAX_NESTING)).unwrap();
        let (mut copy, hasher) = (module.clone(), RandomState::new());
        let mut names = CountNames::default();
        Visit::visit_module(&mut names, &module);
        VisitMut::visit_module(&mut names, &mut copy);
        assert_eq!((names.0, module.instructions().count()), (4, 1));
        assert_eq!(hasher.hash_one(&copy), hasher.hash_one(&module));
        assert_eq!(format!("{copy:?}"), format!("{module:?}"));
        assert!(module.to_string().parse() == Ok(copy));
        assert!(!module.check().iter().any(|found| found.is_error()));
        assert!(serde_json::from_str::<Module>(&module.to_json()).unwrap() == module);
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(work);
    thread.unwrap().join().unwrap();
}

#[test]
fn nesting_past_the_limit_is_refused_where_it_passes() {
    for depth in [MAX_NESTING + 1, 100_000] {
        for (text, opener, before) in [
            (deep_kernel(depth, 1, 1), "{", 1),
            (deep_kernel(0, depth, 1), "{", 1),
            (deep_kernel(0, 1, depth), "(", 1),
        ] {
            let error = parse_items(&text).unwrap_err();
            assert_eq!((error.code(), error.found()), (Code::Limit, opener));
            assert_eq!(text[..error.column() - 1].matches(opener).count(), MAX_NESTING + before);
        }
    }
}

#[test]
fn indentation_does_not_grow_with_depth() {
    let body = nested("{", &"ret;".repeat(1000), "}", MAX_NESTING);
    assert!(body.parse::<Statement>().unwrap().to_string().len() < 5 * body.len());
}

#[test]
fn long_chains_of_operators_are_evaluated() {
    const LENGTH: usize = 200_000;
    for (text, value) in [
        ("-".repeat(LENGTH) + "7", 7),
        ("(.s64)".repeat(LENGTH) + "7", 7),
        ("1+".repeat(LENGTH) + "0", 200_000),
        ("0?1:".repeat(LENGTH) + "7", 7),
        (nested("1?", "7", ":0", LENGTH), 7),
    ] {
        assert_eq!(text.parse(), Ok(Constant::Signed(value)));
    }
}

#[test]
fn text_past_the_size_limit_is_refused() {
    // Zeroed pages that are never read take no memory.
    let error = Module::parse_bytes(vec![0; MAX_TEXT_BYTES + 1]).unwrap_err();
    assert_eq!(error.code(), Code::Limit);
}

#[test]
fn a_huge_name_is_read_whole_and_quoted_short() {
    let name = "a".repeat(10 << 20);
    let module = parse_items(&format!(".global .u32 {name};")).unwrap();
    assert!(module.variables().next().unwrap().declarators[0].name == *name);
    assert!(parse_items(&name).unwrap_err().to_string().len() < 400);
}

/// Both parsers agree on the first error, and whatever they accept reads back.
fn assert_handled(text: &[u8]) {
    let diagnosed = Module::check_text_with(text, &CheckOptions::syntax_only());
    let shown = String::from_utf8_lossy(text);
    match Module::parse_bytes(text) {
        Ok(module) => {
            assert_eq!(module.to_string().parse().ok(), diagnosed.module, "{shown}");
            assert_eq!(Some(module), diagnosed.module, "{shown}");
        }
        Err(error) => {
            assert!(diagnosed.module.is_none(), "{shown}");
            // A check adds the source lines, which a parse does not know.
            let is_same =
                |it: &Diagnostic| it.message == error.message() && it.span == error.span();
            assert!(diagnosed.diagnostics.iter().any(is_same), "{shown}");
        }
    }
}

#[test]
fn a_file_cut_at_any_byte_is_handled() {
    for length in 0..EVERY_NODE.len() {
        assert_handled(&EVERY_NODE.as_bytes()[..length]);
    }
}

#[test]
fn a_file_with_any_byte_damaged_is_handled() {
    let mut replacements = b"{}()[]<>;,:.=\"#/*@0_- \n\0\xC3".iter().cycle();
    for index in 0..EVERY_NODE.len() {
        let mut text = EVERY_NODE.as_bytes().to_vec();
        text[index] = *replacements.next().unwrap();
        assert_handled(&text);
    }
}
