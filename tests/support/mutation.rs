//! One-step changes to an instruction, which mostly make it invalid.

use fastrand::Rng;
use ptx_core::macro_support::{Form, split_words};

use crate::instances::{Instance, pick};

/// Modifiers from other families. Those that `ptxas` overlooks almost anywhere are left out.
const FOREIGN_MODIFIERS: &[&str] = &[
    ".sat", ".ftz", ".rn", ".rz", ".relu", ".cc", ".approx", ".global", ".shared", ".local", ".v2",
    ".v4", ".sync", ".aligned", ".uni", ".gpu", ".cta", ".relaxed", ".lo", ".b16", ".b32", ".b64",
    ".u8", ".u16", ".u32", ".u64", ".s16", ".s32", ".s64", ".f16", ".f32", ".f64",
];

/// What `ptxas` overlooks on instructions that have no use for it, and `check` refuses on purpose.
const OVERLOOKED: &str = ".global_address .rank .box_dim .global_dim .global_stride \
    .element_stride .elemtype .interleave_layout .swizzle_mode .swizzle_atomicity .fill_mode \
    .acc::f16 .acc::f32 .b8x16 .b6x16_p32 .b4x16_p64 .texref .b2 .row .col";
/// It overlooks these too, and also that `testp` has none of them.
const TESTP_OPERATIONS: &str = ".finite .infinite .number .notanumber .normal .subnormal";

const OPERANDS: &[&str] = &[
    "%p9",
    "!%p9",
    "%b9",
    "%h9",
    "%hf1",
    "%hh1",
    "%r9",
    "%u1",
    "%s1",
    "%f9",
    "%rd9",
    "%ud1",
    "%fd9",
    "%q1",
    "%v2r",
    "%v4f",
    "%v4r.x",
    "%r9+4",
    "%rd9+4",
    "-%r9",
    "%r9.b0",
    "%tid.x",
    "%laneid",
    "0",
    "1",
    "7",
    "64",
    "-1",
    "1000",
    "1.5",
    "0f3F800000",
    "_",
    "gvar",
    "gword",
    "svar",
    "gvar[4]",
    "L0",
    "{%r9}",
    "{%r8, %r9}",
    "[%rd9]",
    "[%r9]",
    "[%h9]",
    "[%f9]",
    "[%rd9+128]",
    "[gvar]",
    "[svar]",
    "[cvar]",
    "[lvar]",
    "[128]",
    "undeclared",
];

const BANKS: &[&str] =
    &["%p", "%b", "%h", "%hf", "%hh", "%r", "%u", "%s", "%f", "%rd", "%ud", "%fd"];

/// Changes one modifier or operand of an instance of `form`, but not in a way that `ptxas` is known
/// to overlook. `relatives` are the forms with the same mnemonic.
pub fn mutate(instance: &Instance, form: &Form, relatives: &[&Form], rng: &mut Rng) -> Instance {
    loop {
        let mut mutant = instance.clone();
        change(&mut mutant, relatives, rng);
        if !is_overlooked(&mutant, form) {
            return mutant;
        }
    }
}

fn is_overlooked(instance: &Instance, form: &Form) -> bool {
    let is_in = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    let is_own = |word: &str| {
        form.head().iter().any(|slot| {
            slot.codes.iter().any(|code| split_words(slot.spelling(*code)).any(|own| own == word))
        })
    };
    let mut words = instance.words.iter();
    if instance.words[0] == "testp" {
        return !words.any(|word| is_in(TESTP_OPERATIONS, word));
    }
    words.any(|word| (is_in(OVERLOOKED, word) || is_in(TESTP_OPERATIONS, word)) && !is_own(word))
}

fn change(instance: &mut Instance, relatives: &[&Form], rng: &mut Rng) {
    let Instance { words, operands } = instance;
    let slots = pick(rng, relatives).head();
    let modifier = match &slots[1..] {
        slots if !slots.is_empty() && rng.u8(..3) > 0 => {
            let slot = pick(rng, slots);
            split_words(slot.spelling(*pick(rng, slot.codes))).last().unwrap_or(".sat")
        }
        _ => pick(rng, FOREIGN_MODIFIERS),
    };
    let other = (*pick(rng, OPERANDS)).to_owned();
    let (word, place) = (rng.usize(..words.len()), rng.usize(..operands.len().max(1)));
    match rng.u8(..12) {
        0 if word > 0 => drop(words.remove(word)),
        1 if word > 0 => words[word] = modifier.to_owned(),
        2 if word > 0 => {
            let second = rng.usize(1..words.len());
            words.swap(word, second);
        }
        3 if !operands.is_empty() => drop(operands.remove(place)),
        4 => operands.push(other),
        5..=7 if !operands.is_empty() => operands[place] = other,
        8..=10 if !operands.is_empty() => operands[place] = mutate_inside(&operands[place], rng),
        _ => words.insert(word + 1, modifier.to_owned()),
    }
}

/// Changes the bank of one register or of all, or the length of a list.
fn mutate_inside(operand: &str, rng: &mut Rng) -> String {
    let starts: Vec<usize> = operand.match_indices('%').map(|(start, _)| start).collect();
    if starts.is_empty() {
        return (*pick(rng, &["%r9", "%rd9", "2", "3", "100"])).to_owned();
    }
    let start = *pick(rng, &starts);
    let end =
        start + 1 + operand[start + 1..].bytes().take_while(u8::is_ascii_alphanumeric).count();
    let (before, register, after) = (&operand[..start], &operand[start..end], &operand[end..]);
    let (old_bank, new_bank) =
        (register.trim_end_matches(|last: char| last.is_ascii_digit()), pick(rng, BANKS));
    match rng.u8(..4) {
        0 if starts.len() > 1 => format!("{before}{register}, {register}{after}"),
        1 if after.starts_with(", ") => format!("{before}{}", &after[2..]),
        2 => format!("{before}{new_bank}1{after}"),
        _ => {
            let is_in_bank = |token: &str| {
                token
                    .strip_prefix(old_bank)
                    .is_some_and(|number| number.starts_with(|first: char| first.is_ascii_digit()))
            };
            let rebank = |token: &str| {
                if is_in_bank(token) {
                    format!(
                        "{new_bank}1{}",
                        token[old_bank.len()..]
                            .trim_start_matches(|digit: char| digit.is_ascii_digit())
                    )
                } else {
                    token.to_owned()
                }
            };
            operand.split_inclusive([' ', '{', '[', '|', '!', '-']).map(rebank).collect()
        }
    }
}
