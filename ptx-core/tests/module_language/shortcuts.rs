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
fn names_and_addresses_of_any_length_are_read_as_in_a_lone_statement() {
    let growing =
        (0..18).flat_map(|n| ["%r", "%S", "_", "$", "a"].map(|it| it.to_owned() + &"x".repeat(n)));
    for name in growing.chain(["%", "WARP_SZ", "inlined_at", "%tid.x"].map(String::from)) {
        let offsets = ["", "+0", "+8", "+-1234567", "+1234567", "+12345678", "+010", "+"];
        let addresses = offsets.map(|offset| format!("ld.u32 %r1, [{name}{offset}];"));
        let others = [format!("mov.u32 %r1, {name};"), format!("st.u32 [{name}+-12345], {name};")];
        for text in addresses.into_iter().chain(others).chain([format!("{name}:")]) {
            // Only a head that was met before takes the quick path.
            let body = format!(".entry k {{\n\t{text}\n\t{text}\n\t{text}\n}}{:200}", "");
            let last = parse_items(&body)
                .ok()
                .and_then(|module| module.functions().next()?.body.statements.last().cloned());
            assert_eq!(last, text.parse::<Statement>().ok(), "{text}");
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
