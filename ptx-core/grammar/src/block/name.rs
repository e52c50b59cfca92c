//! A unique Rust name for every form, enum, variant and field.

use std::collections::HashSet;

use super::family::{Family, Form, Modifier};
use crate::table::split_words;
use crate::vocabulary::class::Class;

const LONGEST_NAME: usize = 40;

/// Mnemonics that many families share, so that a family needs its second word too.
const SHARED_MNEMONICS: [&str; 8] =
    ["clusterlaunchcontrol", "cp", "fabric", "mbarrier", "tcgen05", "tensormap", "wgmma", "wmma"];
const ORDINALS: [&str; 4] = ["second", "third", "fourth", "fifth"];

/// Names the forms that no entry pinned. This precedes the amendments, so that they rename nothing.
///
/// A name is the whole head of its form. Where that gets too long, the block has short names throughout.
pub(super) fn name_forms(family: &mut Family) {
    let forms = &family.forms;
    let (mut stems, short) =
        (Vec::from_iter(forms.iter().map(whole_name)), |form| short_name(form, forms));
    let mut names = distinct_names(family, &stems);
    let is_long = |index: usize| forms[index].name.is_empty() && names[index].len() > LONGEST_NAME;
    if (0..forms.len()).any(is_long) {
        // A block that pins names is in use, so only its overlong names are shortened.
        let has_pins = forms.iter().any(|form| !form.name.is_empty());
        for index in (0..forms.len()).filter(|&index| !has_pins || is_long(index)) {
            stems[index] = short(&forms[index]);
        }
        names = distinct_names(family, &stems);
    }
    family.forms.iter_mut().zip(names).for_each(|(form, name)| form.name = name);
}

/// Returns each form's pinned name, or else its stem with what sets it apart from earlier forms.
fn distinct_names(family: &Family, stems: &[String]) -> Vec<String> {
    let mut taken: HashSet<String> =
        family.forms.iter().map(|form| form.name.clone()).chain([family.name.clone()]).collect();
    let name = |(index, (form, stem)): (usize, (&Form, &String))| {
        if !form.name.is_empty() {
            return form.name.clone();
        }
        let earlier = family.forms[..index].iter().zip(stems);
        let namesakes = Vec::from_iter(earlier.filter(|it| it.1 == stem).map(|it| it.0));
        let words = distinctions(form, &namesakes).into_iter();
        claim(&mut taken, stem, words.map(|word| format!("{stem}{}", camel_case(&word))))
    };
    family.forms.iter().zip(stems).enumerate().map(name).collect()
}

/// Returns what a slot is called. Alternatives written in place have no name, and may start with a digit.
fn noun(label: &str, spellings: &[String]) -> String {
    let is_numbered = |word: &str| word.starts_with('.') && word[1..].starts_with(char::is_numeric);
    if spellings.len() < 2 || !is_numbered(label) {
        label.to_owned()
    } else if spellings.iter().all(|value| value.contains('d')) {
        "dim".to_owned()
    } else {
        "size".to_owned()
    }
}

fn whole_name(form: &Form) -> String {
    type_name(&String::from_iter(
        form.head.iter().map(|slot| noun(&slot.label, &slot.spellings) + "."),
    ))
}

/// Returns how many of the first slots name the instruction: the mnemonic, and the fixed words up to
/// `.sync.aligned` or a qualifier with `::`.
fn title_length(head: &[Modifier]) -> usize {
    let is_title = |index: &usize| {
        let (slot, next) = (&head[*index], head.get(index + 1));
        let is_aligned = slot.label == ".sync" && next.is_some_and(|next| next.label == ".aligned");
        !slot.has_field() && !slot.label.contains("::") && !is_aligned
    };
    1 + (1..head.len()).take_while(is_title).count()
}

/// Joins the title of a form, and those of its other fixed words that not all `forms` have.
fn short_name(form: &Form, forms: &[Form]) -> String {
    const ROOM_FOR_A_DISTINCTION: usize = 10;
    let is_in_all =
        |word: &str| forms.iter().all(|it| it.head.iter().any(|slot| slot.label == word));
    let (mut name, title) = (type_name(&form.head[0].label), title_length(&form.head));
    for (index, slot) in form.head.iter().enumerate().skip(1) {
        let word =
            camel_case(slot.label.rsplit("::").find(|part| part.len() > 2).unwrap_or(&slot.label));
        let tells_apart = !slot.has_field()
            && !is_in_all(&slot.label)
            && Class::of(&slot.label) != Some(Class::Layout);
        let fits = name.len() + word.len() + ROOM_FOR_A_DISTINCTION <= LONGEST_NAME;
        if (index < title || tells_apart) && fits && !name.ends_with(&word) {
            name += &word;
        }
    }
    name
}

/// Returns what could set `form` apart from `others`, the best first.
///
/// First come its operands and values, the rarest among `others` first. Then come pairs of
/// those, and last `no.WORD` for each word that only `others` have.
fn distinctions(form: &Form, others: &[&Form]) -> Vec<String> {
    let values =
        |form: &Form| Vec::from_iter(form.head.iter().flat_map(|slot| slot.spellings.clone()));
    let operands = |form: &Form| Vec::from_iter(form.operands.iter().map(|it| it.word.clone()));
    let (own_values, own_operands) = (values(form), operands(form));
    let mut counted = Vec::new();
    for (index, word) in own_operands.iter().enumerate() {
        let has_it = |other: &&&Form| other.operands.get(index).is_some_and(|it| it.word == *word);
        counted.push((others.iter().filter(has_it).count(), word.clone()));
    }
    let mut their_values = vec![HashSet::new(); others.len()];
    for (all, other) in their_values.iter_mut().zip(others) {
        all.extend(values(other));
    }
    for value in &own_values {
        // The end of `.kind::mxf4` or `.shared::cluster` says enough.
        let end = value.rsplit("::").next().filter(|end| end.len() > 2).unwrap_or(value);
        counted
            .push((their_values.iter().filter(|all| all.contains(value)).count(), end.to_owned()));
    }
    counted.retain(|(count, word)| *count < others.len() && !word.is_empty());
    counted.sort_by_key(|(count, _)| *count);
    let mut listed = HashSet::new();
    listed.extend([own_operands, own_values].concat());
    let lacking = others.iter().flat_map(|other| [operands(other), values(other)].concat());
    let lacking = lacking.filter(|word| listed.insert(word.clone()));
    let words = Vec::from_iter(counted.into_iter().map(|(_, word)| word));
    let pairs = words.iter().skip(1).map(|second| format!("{}.{second}", words[0]));
    words.iter().cloned().chain(pairs).chain(lacking.map(|word| format!("no.{word}"))).collect()
}

/// Names the enums and the fields. The enum of all forms is named after `module`, unless that is empty.
pub(super) fn assign(family: &mut Family, module: &str) {
    let mut taken: HashSet<String> =
        family.forms.iter().map(|form| form.name.clone()).chain([family.name.clone()]).collect();
    for choice in &mut family.choices {
        let name = type_name(&noun(&choice.label, &choice.spellings));
        choice.name = claim(&mut taken, &name, [format!("{name}Value")]);
        // The enum's constant `ALL` shares a namespace with its variants.
        let mut variants = HashSet::from(["ALL".to_owned()]);
        choice.variants = choice
            .spellings
            .iter()
            .map(|spelling| {
                claim(
                    &mut variants,
                    &variant_name(spelling),
                    [by_its_ends(spelling), type_name(spelling)],
                )
            })
            .collect();
    }
    if family.name.is_empty() {
        let stem = if module.is_empty() { shared_start(&family.forms) } else { type_name(module) };
        let name = format!("{stem}Form");
        family.name = claim(&mut taken, &name, [format!("{name}s")]);
    }
    family.forms.iter_mut().for_each(name_fields);
}

/// The part of the title that all forms start with, or else the first mnemonic.
fn shared_start(forms: &[Form]) -> String {
    let Some(first) = forms.first() else { return String::new() };
    let is_shared = |index: usize| {
        forms.iter().all(|form| {
            form.head
                .get(index)
                .is_some_and(|slot| !slot.has_field() && slot.label == first.head[index].label)
        })
    };
    let length = (1..title_length(&first.head))
        .take_while(|&index| is_shared(0) && is_shared(index))
        .count()
        + 1;
    let is_one_of_many = length == 1 && SHARED_MNEMONICS.contains(&&*first.head[0].label);
    let mut name = String::new();
    for slot in first.head.iter().take(length + usize::from(is_one_of_many)) {
        let word = camel_case(slot.spellings[0].split("::").next().unwrap_or_default());
        if name.is_empty() || name.len() + word.len() + "Form".len() <= LONGEST_NAME {
            name += &word;
        }
    }
    name
}

fn name_fields(form: &mut Form) {
    let mut taken = HashSet::new();
    for slot in form.modifiers_mut().filter(|slot| slot.has_field()) {
        let name = snake_case(&noun(&slot.label, &slot.spellings));
        slot.field = field_name(claim(
            &mut taken,
            &name,
            ORDINALS.map(|ordinal| format!("{ordinal}_{name}")),
        ));
    }
    for operand in form.operands.iter_mut().filter(|operand| operand.has_field()) {
        let name = snake_case(&operand.word);
        operand.field = field_name(claim(&mut taken, &name, [format!("{name}_operand")]));
    }
}

/// Takes the first free one of `name`, the `others`, and `name` with a number.
fn claim(
    taken: &mut HashSet<String>,
    name: &str,
    others: impl IntoIterator<Item = String>,
) -> String {
    let numbered = (2_usize..).map(|number| format!("{name}{number}"));
    let mut names = [name.to_owned()].into_iter().chain(others).chain(numbered);
    names.find(|name| taken.insert(name.clone())).unwrap_or_default()
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_alphanumeric()).filter(|part| !part.is_empty())
}

fn camel_case(text: &str) -> String {
    let mut name = String::new();
    for part in parts(text) {
        // Keeps `.L2::128B` and `.sp::2:4` readable.
        if name.ends_with(|last: char| last.is_ascii_digit())
            && part.starts_with(|first: char| first.is_ascii_digit())
        {
            name.push('_');
        }
        name += &part[..1].to_ascii_uppercase();
        name += &part[1..];
    }
    name
}

fn type_name(text: &str) -> String {
    let name = camel_case(
        &text.strip_prefix('-').map_or_else(|| text.to_owned(), |number| format!("minus.{number}")),
    );
    match name.as_str() {
        "" => "Blank".to_owned(),
        "Self" => "Self_".to_owned(),
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => format!("_{name}"),
        _ => name,
    }
}

/// A long spelling loses its first modifiers, which it tends to share with the other values.
fn variant_name(spelling: &str) -> String {
    let words = Vec::from_iter(split_words(spelling));
    let mut names = (0..words.len()).map(|start| type_name(&words[start..].concat()));
    let shortest = names.clone().next_back().unwrap_or_else(|| "None".to_owned());
    names.find(|name| name.len() <= LONGEST_NAME).unwrap_or(shortest)
}

/// Names a long spelling by its first modifier and its last two parts, for when its short name is taken.
fn by_its_ends(spelling: &str) -> String {
    let words = Vec::from_iter(split_words(spelling));
    let ends = words.split_first().and_then(|(first, rest)| {
        let parts: Vec<&str> = rest.last()?.split("::").collect();
        Some(format!("{first}.{}", parts[parts.len().saturating_sub(2)..].join(".")))
    });
    type_name(ends.as_deref().unwrap_or(spelling))
}

fn snake_case(text: &str) -> String {
    let mut name = String::new();
    for part in parts(&text.replace("NaN", "Nan")) {
        let mut follows_lowercase = false;
        for (index, character) in part.char_indices() {
            if (index == 0 && !name.is_empty())
                || (follows_lowercase && character.is_ascii_uppercase())
            {
                name.push('_');
            }
            follows_lowercase = character.is_ascii_lowercase();
            name.push(character.to_ascii_lowercase());
        }
    }
    if name.is_empty() { "blank".to_owned() } else { name }
}

/// Returns whether Rust reserves the word.
pub(super) fn is_keyword(word: &str) -> bool {
    const KEYWORDS: &str = " _ abstract as async await become box break const continue crate do dyn \
        else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
        priv pub ref return self Self static struct super trait true try type typeof unsafe unsized \
        use virtual where while yield ";
    KEYWORDS.contains(&format!(" {word} "))
}

fn field_name(name: String) -> String {
    if name.starts_with(|first: char| first.is_ascii_digit()) {
        format!("_{name}")
    } else if name == "span" || is_keyword(&name) {
        format!("{name}_")
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_the_manuals_words_in_snake_case() {
        for (word, field) in [
            ("cp-size", "cp_size"),
            (".level::cache_hint", "level_cache_hint"),
            ("nCols", "n_cols"),
            (".type", "type_"),
            (".NaN", "nan"),
            (".2pi", "_2pi"),
            ("self", "self_"),
        ] {
            assert_eq!(field_name(snake_case(word)), field);
        }
    }

    #[test]
    fn variants_are_spellings_in_camel_case() {
        let long = ".mbarrier::complete_tx::bytes.mbarrier::report::fabric";
        for (spelling, variant) in [
            (".cta_group::1", "CtaGroup1"),
            (".1d", "_1d"),
            ("16", "_16"),
            ("-1", "Minus1"),
            ("", "None"),
            (".L2::128B", "L2_128B"),
            (long, "MbarrierReportFabric"),
        ] {
            assert_eq!(variant_name(spelling), variant);
        }
    }
}
