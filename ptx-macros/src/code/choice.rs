//! The enum for a variable.

use ptx_grammar::block::family::Choice;
use ptx_grammar::vocabulary::conversion::common_enum;

use super::{doc, each};

pub(super) fn declaration(choice: &Choice) -> String {
    let Choice { name, label, docs, .. } = choice;
    let variants = each(&choice.spellings, |index, spelling| {
        let comment = choice.value_docs.iter().find(|(value, _)| value == spelling);
        let shown =
            if spelling.is_empty() { "No modifier at all." } else { &format!("`{spelling}`") };
        format!(
            "{} {},",
            doc(comment.map_or("", |(_, comment)| comment), shown),
            choice.variants[index]
        )
    });
    format!(
        "{} #[non_exhaustive]
        #[derive(::core::cmp::PartialEq)]
        pub enum {name} {{ {variants} }}",
        doc(docs, &format!("The values of `{label}`."))
    )
}

pub(super) fn impls(choice: &Choice) -> String {
    let spellings = Vec::from_iter(choice.spellings.iter().map(String::as_str));
    let common = common_enum(&spellings).map(|common| format!("into {common}")).unwrap_or_default();
    let values =
        each(&choice.variants, |index, variant| format!("{variant} {:?} ", spellings[index]));
    format!("__choice!({} {common}, {:?}, {values});", choice.name, choice.variants.join(" "))
}
