//! Random instructions from the tables, judged by both `check` and `ptxas`.
//!
//! `PTX_TRIALS` and `PTX_SEED` choose the sample. With `PTX_ALONE` set, each instruction gets a run
//! of `ptxas` to itself.

use ptx_instructions::{Instruction, InstructionSet};
use ptx_workspace::differential::{Kind, compare, trials};

fn setting<T: std::str::FromStr<Err: std::fmt::Debug>>(variable: &str, default: T) -> T {
    std::env::var(variable).map_or(default, |text| text.parse().unwrap())
}

#[test]
#[ignore = "needs ptxas, named by PTXAS"]
fn check_agrees_with_ptxas_on_random_instructions() {
    let kinds = [Kind::Plain, Kind::Mutated, Kind::Plain, Kind::Mutated, Kind::Gated];
    let count = setting("PTX_TRIALS", 2000);
    let trials = trials::<Instruction>(
        &Instruction::TABLE.forms(None),
        &kinds,
        count,
        setting("PTX_SEED", 1),
    );
    let found = compare(&trials, std::env::var_os("PTX_ALONE").is_some());
    found.false_errors.iter().for_each(|line| println!("false error: {line}"));
    found.missed_errors.iter().for_each(|line| println!("missed error: {line}"));
    found.refused_later.iter().for_each(|line| println!("refused later: {line}"));
    let (false_errors, missed_errors) = (found.false_errors.len(), found.missed_errors.len());
    println!(
        "{count} trials, {} valid: {false_errors} false errors, {missed_errors} missed",
        found.valid
    );
    println!("{} more that we refuse fail only in code generation", found.refused_later.len());
    assert!((count / 4..count * 3 / 4).contains(&found.valid), "the sample is lopsided");
    assert_eq!(false_errors, 0);
    assert!(missed_errors * 100 <= count);
}
