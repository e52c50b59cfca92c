//! The parser's quick paths for compiler output give what its general path gives.

use ptx_core::Name;

use crate::{Module, Statement, parse_items};

/// A kernel with `body`, and enough text after it for the quick paths to run up to its end.
fn kernel(body: &str) -> Module {
    parse_items(&format!(".entry k {{\n\t{body}\n}}{:200}", "")).unwrap()
}

#[test]
fn a_guard_is_read_in_any_layout() {
    for predicate in ["%p1", "p", "%p123456", "%p1234567", "%P1", "p_1", "$p", "p$"] {
        for (sign, gap) in [("", " "), ("!", " "), ("! ", "\t"), (" ", "  "), ("!", "/**/")] {
            let text = format!("@{sign}{predicate}{gap}bra L;");
            let module = kernel(&text);
            let [statement] = module.instructions().collect::<Vec<_>>()[..] else {
                panic!("{text}")
            };
            let guard = statement.guard.as_ref().unwrap();
            assert_eq!((guard.predicate.as_str(), guard.negated), (predicate, sign.contains('!')));
            assert_eq!(statement.span.range().len(), text.len());
            assert_eq!(text.parse(), Ok(Statement::Instruction(statement.clone())));
        }
    }
}

#[test]
fn long_names_that_differ_in_one_letter_stay_apart() {
    let names = (0..40).flat_map(|place| {
        ["a", "b", "a"]
            .map(|letter| format!("_{}{letter}{}", "Z".repeat(place), "v".repeat(40 - place)))
    });
    let names: Vec<String> = names.collect();
    let module = kernel(&String::from_iter(names.iter().map(|name| format!("@{name} ret;"))));
    let guards = module.instructions().flat_map(|statement| &statement.guard);
    let found: Vec<&Name> = guards.map(|guard| &guard.predicate).collect();
    assert_eq!(Vec::from_iter(found.iter().map(|name| name.as_str())), names);
}
