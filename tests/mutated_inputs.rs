//! The fuzzers' laws on a seeded sample of damaged modules.

use std::panic::catch_unwind;

use fastrand::Rng;
use ptx_instructions::{Diagnostic, parse_ptx};
use ptx_workspace::corpus::valid_modules;
use ptx_workspace::instances::pick;
use ptx_workspace::laws::{hold_for_json, hold_for_text};
use serde_json::Value;

const ROUNDS: usize = 8;
const ODD_WORDS: &str = "{ } ( ) [ ] < > ; , : . = \" # /* // @ ! | _ - + 0 -1 1.5 0f7FC00000 \
    4294967296 18446744073709551615 %r1 %tid.x .v4 .pred .extern .entry \0 \r \u{1b} é";

fn small_modules() -> impl Iterator<Item = Vec<u8>> {
    valid_modules().into_iter().map(|sample| sample.source).filter(|text| text.len() < 4000)
}

fn odd_word(rng: &mut Rng) -> &'static str {
    pick::<&str>(rng, &Vec::from_iter(ODD_WORDS.split(' ')))
}

/// Changes one word or one line.
fn mutate_text(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$%".contains(byte);
    let mut pieces: Vec<&[u8]> = match rng.bool() {
        true => {
            text.chunk_by(|byte, next| (is_word(byte) || *byte == b'.') && is_word(next)).collect()
        }
        false => text.split_inclusive(|&byte| byte == b'\n').collect(),
    };
    let [at, other] = [(); 2].map(|()| rng.usize(..pieces.len()));
    match rng.u8(..5) {
        0 => pieces.swap(at, other),
        1 => pieces.insert(at, pieces[other]),
        2 => pieces.insert(at, odd_word(rng).as_bytes()),
        3 => pieces[at] = odd_word(rng).as_bytes(),
        _ => _ = pieces.remove(at),
    }
    pieces.concat()
}

/// Adds the pointer to `value` and to all inside it.
fn gather_pointers(value: &Value, pointer: String, pointers: &mut Vec<String>) {
    for (index, element) in value.as_array().into_iter().flatten().enumerate() {
        gather_pointers(element, format!("{pointer}/{index}"), pointers);
    }
    for (key, field) in value.as_object().into_iter().flatten() {
        gather_pointers(field, format!("{pointer}/{key}"), pointers);
    }
    pointers.push(pointer);
}

/// Changes one value, and keeps the JSON well-formed.
fn mutate_json(mut tree: Value, rng: &mut Rng) -> Value {
    let mut pointers = Vec::new();
    gather_pointers(&tree, String::new(), &mut pointers);
    let other = tree.pointer(pick::<String>(rng, &pointers)).unwrap().clone();
    match (tree.pointer_mut(pick::<String>(rng, &pointers)).unwrap(), rng.u8(..4)) {
        (Value::Array(elements), 0) => _ = elements.pop(),
        (Value::Array(elements), 1) => rng.shuffle(elements),
        (Value::Array(elements), 2) => elements.extend(elements.clone()),
        (Value::Bool(flag), _) => *flag = !*flag,
        (value, 0) => *value = odd_word(rng).into(),
        (value, 1) => *value = (rng.u32(..) >> rng.u32(..32)).into(),
        (value, 2) => *value = Value::Null,
        (value, _) => *value = other,
    }
    tree
}

/// Runs `is_accepted` on each input, shows the one that breaks a law, and wants both verdicts.
fn try_all(inputs: Vec<Vec<u8>>, is_accepted: fn(&[u8]) -> bool) {
    let verdict = |input: &&Vec<u8>| {
        catch_unwind(|| is_accepted(input))
            .unwrap_or_else(|_| panic!("on this input:\n{}", String::from_utf8_lossy(input)))
    };
    let accepted = inputs.iter().filter(verdict).count();
    assert!(accepted > 50 && inputs.len() - accepted > 50, "{accepted} of {}", inputs.len());
}

#[test]
fn damaged_text_keeps_the_laws() {
    let (mut rng, mut inputs) = (Rng::with_seed(1), Vec::new());
    for text in small_modules() {
        inputs.extend((0..ROUNDS).map(|_| mutate_text(&text, &mut rng)));
    }
    try_all(inputs, |text| !hold_for_text(text).iter().any(Diagnostic::is_error));
}

#[test]
fn damaged_json_keeps_the_laws() {
    let (mut rng, mut inputs) = (Rng::with_seed(1), Vec::new());
    for text in small_modules() {
        let tree = serde_json::to_value(parse_ptx(text).unwrap()).unwrap();
        inputs.extend((0..ROUNDS).map(|_| mutate_json(tree.clone(), &mut rng).to_string().into()));
    }
    try_all(inputs, hold_for_json);
}
