//! Single instructions whose verdict from `ptxas` is on file.

use std::collections::BTreeSet;

use ptx_instructions::{Instruction, InstructionSet, Module, UntypedInstruction, parse_ptx};
use ptx_workspace::conformance::rows;

fn disagreements(file: &str) -> Vec<String> {
    let rows = rows(file);
    assert!(rows.len() > 1000);
    let judged =
        rows.iter().map(|row| (row, row.setting.our_verdict::<Instruction>(&row.instruction)));
    let differing = judged.filter(|(row, ours)| ours.is_ok() != row.refusal.is_none());
    differing
        .map(|(row, ours)| {
            format!("{} {}: {} {ours:?}", row.setting.version, row.setting.target, row.instruction)
        })
        .collect()
}

#[test]
fn valid_instructions_pass() {
    assert_eq!(disagreements("accept.tsv"), [""; 0]);
}

#[test]
fn invalid_instructions_are_refused() {
    assert_eq!(disagreements("reject.tsv"), [""; 0]);
}

#[test]
fn gates_open_where_those_of_ptxas_do() {
    assert_eq!(disagreements("gates.tsv"), [""; 0]);
}

fn kernel(instruction: &str) -> String {
    format!(".version 9.5 .target sm_90 .entry k {{ {instruction}\n}}")
}

fn modifiers<I: InstructionSet>(module: &Module<I>) -> BTreeSet<&str> {
    module.instructions().flat_map(|statement| statement.instruction.view().modifiers()).collect()
}

/// A module of just the instruction, which the parser takes without declarations.
fn alone(instruction: &str) -> Module {
    parse_ptx(kernel(instruction)).unwrap()
}

#[test]
fn printing_keeps_the_tree_and_every_modifier() {
    for row in rows("accept.tsv") {
        let module = alone(&row.instruction);
        let printed = module.instructions().next().unwrap().to_string();
        assert_eq!(alone(&printed), module, "{}", row.instruction);
        let written = Module::<UntypedInstruction>::parse_bytes(kernel(&row.instruction)).unwrap();
        assert_eq!(modifiers(&module), modifiers(&written), "{}", row.instruction);
    }
}

/// The quick path needs a head that it has met, and enough text after the instruction.
#[test]
fn the_quick_path_of_the_parser_reads_what_the_general_one_does() {
    let room = " ".repeat(200);
    for row in rows("accept.tsv").into_iter().chain(rows("reject.tsv")) {
        let repeated = format!("\n\t{}", row.instruction).repeat(3);
        let [general, quick] = [row.instruction.clone(), repeated + &room].map(|body| {
            let module = parse_ptx(kernel(&body)).map_err(|error| error.message().to_owned())?;
            Ok::<_, String>(module.instructions().last().cloned())
        });
        assert_eq!(quick, general, "{}", row.instruction);
    }
}

#[test]
#[ignore = "needs ptxas, named by PTXAS"]
fn ptxas_takes_the_printed_instructions() {
    let rows = rows("accept.tsv");
    let settings: BTreeSet<_> = rows.iter().map(|row| &row.setting).collect();
    for setting in settings {
        let own = rows.iter().filter(|row| row.setting == *setting);
        let printed: Vec<String> = own
            .map(|row| {
                alone(&row.instruction)
                    .instructions()
                    .next()
                    .unwrap()
                    .to_string()
                    .replace('\n', " ")
            })
            .collect();
        let texts: Vec<&str> = printed.iter().map(String::as_str).collect();
        for (text, verdict) in texts.iter().zip(setting.their_verdicts(&texts)) {
            assert_eq!(verdict.or_else(|_| setting.their_verdict(text)), Ok(()), "{text}");
        }
    }
}
