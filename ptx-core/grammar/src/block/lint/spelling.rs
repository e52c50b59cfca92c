//! Types, shapes, common modifiers and opcodes that are misspelt, and so stand for themselves.

use strsim::osa_distance;

use super::manual_words;
use crate::block::family::Family;
use crate::block::notation::Word;
use crate::block::problem::{Lint, Problems};
use crate::block::validate::definitions::Lookup;
use crate::table::split_words;
use crate::vocabulary::class::{Class, may_be_type, nth_number};
use crate::vocabulary::data_type::DataType;

/// Modifiers that many instructions share, and that are too long to be a letter from another by chance.
const COMMON: &str = ".global .shared .shared::cta .shared::cluster .local .const .param .relaxed \
    .acquire .release .acq_rel .volatile .cluster .sync .aligned .async .approx .satfinite \
    .tile .tensor .bulk_group .L2::cache_hint .mbarrier::complete_tx::bytes .multicast::cluster";

pub(super) fn check(family: &Family, lookups: &[Lookup], problems: &mut Problems) {
    // Selectors such as `.b10` are spelt like types, so only the words of heads count.
    let is_in_head = |text: &str| {
        let slots = family.forms.iter().flat_map(|form| &form.head);
        slots.flat_map(|slot| &slot.spellings).any(|value| split_words(value).any(|it| it == text))
    };
    for Lookup { word: Word { text, at }, .. } in lookups.iter().filter(|each| each.home.is_none())
    {
        if let Some((what, hint)) = slip(text).filter(|_| is_in_head(text)) {
            problems.warn(Lint::MisspeltWord, *at, format_args!("`{text}` is no {what}"), hint);
        }
    }
    let mut opcodes: Vec<&str> = Vec::new();
    for Word { text, at } in family.forms.iter().map(|form| &form.written.opcode) {
        if opcodes.contains(&&**text) {
            continue;
        }
        if let Some(other) = opcodes.iter().find(|other| is_slip_for(text, other)) {
            let message = format!("this block has both `{other}` and `{text}` as opcodes");
            problems.warn(Lint::MisspeltWord, *at, message, "if they are one, spell them alike");
        }
        opcodes.push(text);
    }
}

/// If `word` is misspelt, returns the kind of word that was meant, and a hint.
fn slip(word: &str) -> Option<(&'static str, String)> {
    let nearest_type = || {
        let types = DataType::ALL.iter().map(|type_| type_.as_str());
        let meant = types.min_by_key(|known| (osa_distance(word, known), !is_anagram(word, known)));
        ("type", format!("did you mean `{}`?", meant.unwrap_or_default()))
    };
    let mut numbers = (0..).map_while(|index| nth_number(word, index));
    match Class::of(word) {
        // A word such as `.f8type` is an undefined variable.
        Some(Class::Type) => (!may_be_type(word) && !word.contains("typ")).then(nearest_type),
        Some(Class::Shape) => {
            numbers.any(|size| size % 8 != 0 && !matches!(size, 1 | 2 | 4)).then(|| {
                (
                    "shape",
                    "its sizes are multiples of 8, as in `.m16n8k32`; is a letter missing?"
                        .to_owned(),
                )
            })
        }
        Some(Class::Vector) => numbers
            .any(|length| length.count_ones() != 1)
            .then(|| ("vector size", "write a power of two, as in `.v4`".to_owned())),
        Some(Class::Space) | None if word.starts_with('.') && word.len() > 3 => {
            let stem = word.trim_end_matches(|last: char| last.is_ascii_digit());
            let is_foreign = matches!(stem, ".i" | ".fp" | ".F" | ".U" | ".S" | ".B" | ".fb");
            if is_foreign && matches!(&word[stem.len()..], "8" | "16" | "32" | "64") {
                return Some(nearest_type());
            }
            let is_known = || {
                COMMON.split(' ').any(|common| common == word)
                    || manual_words::is_literal(word) && !word.contains("::")
            };
            let meant = COMMON.split(' ').find(|common| is_slip_for(&word[1..], &common[1..]));
            meant
                .filter(|_| !is_known() && !manual_words::is_variable(word))
                .map(|meant| ("modifier of the manual", format!("did you mean `{meant}`?")))
        }
        _ => None,
    }
}

fn is_anagram(one: &str, other: &str) -> bool {
    one.len() == other.len()
        && one.chars().all(|letter| one.matches(letter).count() == other.matches(letter).count())
}

/// Whether two words differ by one typo. A suffix, as in `prefetchu` or `vadd2`, is none.
fn is_slip_for(word: &str, meant: &str) -> bool {
    if word.len().abs_diff(meant.len()) > 1 || word == meant {
        return false;
    }
    let stem = |text: &str| text.trim_end_matches(['u', 'c', 'p']).replace(char::is_numeric, "");
    let (shortest, longest) = (word.len().min(meant.len()), word.len().max(meant.len()));
    word.eq_ignore_ascii_case(meant)
        || (osa_distance(word, meant) == 1
            && ((shortest >= 3 && is_anagram(word, meant))
                || (longest >= 5 && stem(word) != stem(meant))))
}
