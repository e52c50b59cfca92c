//! The fuzzers' laws on a seeded sample of damaged modules, and that threads change no result.

use std::panic::catch_unwind;

use fastrand::Rng;
use ptx_instructions::check::CheckOptions;
use ptx_instructions::parallel::with_threads;
use ptx_instructions::render::GraphRenderer;
use ptx_instructions::{AnyInstruction, Diagnostic, Isa, Module, parse_ptx};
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
    if pieces.is_empty() {
        return odd_word(rng).into();
    }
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

/// All that the library makes of a text, with every span.
fn results_for(text: &[u8]) -> Vec<String> {
    let for_gpu = CheckOptions::default().with_arch("sm_90".parse().unwrap()).with_lints(true);
    let check = |options| format!("{:?}", <Module>::check_text_with(text, options));
    let mut results = vec![check(&CheckOptions::default()), check(&for_gpu)];
    let parsed = parse_ptx(text);
    results.push(format!("{parsed:?}"));
    let Ok(module) = parsed else { return results };
    let graphs = Vec::from_iter(module.resolve().unwrap().iter().map(|it| it.graph()));
    results.extend([
        module.to_string(),
        module.to_json(),
        format!("{:?}", Module::from_json(module.to_json()).map(|read: Module| read == module)),
        format!("{:?}", (module.check_with(&for_gpu), module.requirements(), module.info())),
        GraphRenderer::new(&module).with_text(text).text(&graphs).to_string(),
    ]);
    results.push(format!("{:?}", module.normalize().map(|normal| normal.to_string())));
    results
}

/// Holds what `work` gives on three threads against what it gives on one.
fn same_on_threads(input: &[u8], work: fn(&[u8]) -> Vec<String>) {
    let [alone, shared] = [1, 3].map(|count| with_threads(count, || work(input)));
    assert_eq!(alone, shared, "on this input:\n{}", String::from_utf8_lossy(input));
}

#[test]
fn threads_change_no_result_for_text() {
    let mut rng = Rng::with_seed(2);
    for text in valid_modules().into_iter().map(|sample| sample.source) {
        same_on_threads(&text, results_for);
        let mut damaged = text;
        for _ in 0..if damaged.len() < 20_000 { 3 } else { 0 } {
            damaged = mutate_text(&damaged, &mut rng);
            same_on_threads(&damaged, results_for);
        }
    }
}

#[test]
fn threads_change_no_result_past_the_limit_of_errors() {
    // The kernel is read again as a tree, and the variable stays an outline.
    let body = "add.u32 r, g, 1;".repeat(150);
    let text =
        format!(".version 8.0 .target sm_80 .global .u32 g; .entry k {{ .reg .b32 r; {body} }}");
    same_on_threads(text.as_bytes(), results_for);
}

#[test]
fn threads_change_no_result_where_a_body_restates_the_target() {
    let text = ".version 8.0 .target sm_80 .entry k { mov.u32 r, 0; .target sm_90 ret; }";
    same_on_threads(text.as_bytes(), results_for);
}

#[test]
fn utf16_keeps_the_laws() {
    let text =
        "\u{feff}.version 8.0 .target sm_80 // 一二三四五六七八九十\n.entry k { mov.u32 r, 0; }\0";
    let wide = format!("\u{feff}{}\0", "一".repeat(40));
    for text in [text, &wide] {
        let file = Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
        assert!(hold_for_text(&file).iter().any(Diagnostic::is_error));
    }
}

#[test]
fn threads_change_no_result_for_json() {
    let mut rng = Rng::with_seed(2);
    for text in small_modules() {
        let module = parse_ptx(text).unwrap();
        let json = module.to_json();
        assert_eq!(json, serde_json::to_string(&module).unwrap());
        for _ in 0..ROUNDS {
            let damaged = mutate_text(json.replace(",{", ",\n{").as_bytes(), &mut rng);
            let damaged = Vec::from_iter(damaged.into_iter().filter(|&byte| byte != b'\n'));
            same_on_threads(&damaged, |json| vec![format!("{:?}", <Module>::from_json(json))]);
        }
    }
}

#[test]
fn a_long_function_is_written_in_parts_as_it_is_whole() {
    let body = "a: .loc 1 2 3\n { ret; }".repeat(700);
    let module = parse_ptx(format!(".version 8.0 .target sm_80 .entry k {{ {body} }}")).unwrap();
    let (text, json) = with_threads(3, || (module.to_string(), module.to_json()));
    assert_eq!(text, format!("{}\n\n{}\n", module.header, module.items[0]));
    assert_eq!(json, serde_json::to_string(&module).unwrap());
    assert_eq!(with_threads(usize::MAX, || module.to_string()), text);
}

#[test]
fn threads_inherit_the_isa_and_are_not_misled_by_a_comment() {
    let function = |index| format!(".func f{index} {{ /* }} .func g {{ }} */ gelu.f32 a, b; }}\n");
    let text =
        ".version 8.0 .target sm_80\n".to_owned() + &String::from_iter((0..50).map(function));
    let isa = Isa::from_texts(["gelu.f32 d, a;"]).unwrap();
    let module = isa.scope(|| with_threads(3, || Module::<AnyInstruction>::parse_bytes(&text)));
    assert_eq!(module.unwrap().instructions().count(), 50);
    let scopes = isa.scope(|| {
        with_threads(3, || ptx_instructions::parallel::map(0..50, |_| 1, |_| Isa::current()))
    });
    assert_eq!(scopes, [isa; 50]);
}
