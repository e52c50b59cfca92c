//! Which forms a condition picks, in the entries that shape forms.
//!
//! Here a word holds for a form that mentions it, whether or not an instruction must have it.

use super::words;
use crate::compile::entry::{Condition, Entry, Subject};
use crate::compile::error::Result;
use crate::compile::family::{Family, Form, split_words};

/// The indices of the forms for which all of the entry's conditions hold.
pub(super) fn forms(family: &Family, entry: &Entry) -> Result<Vec<usize>> {
    entry.when.iter().try_for_each(|condition| words::check_condition(family, condition))?;
    let all = Condition::All(entry.when.clone());
    let mut selected = Vec::new();
    for (index, form) in family.forms.iter().enumerate() {
        let unsuitable = || {
            entry.at.hinted("this entry picks forms, so its condition cannot depend on the instruction", "use words of the forms, `.variable = .value` and form names, with `!`, `&` and `|`")
        };
        if picks(&all, form).ok_or_else(unsuitable)? {
            selected.push(index);
        }
    }
    Ok(selected)
}

fn picks(condition: &Condition, form: &Form) -> Option<bool> {
    let can_be = |variable: &str, value: &str| {
        form.modifiers().any(|slot| {
            slot.label == variable && slot.spellings.iter().any(|spelling| spelling == value)
        })
    };
    let each = |parts: &[Condition]| {
        parts.iter().map(|part| picks(part, form)).collect::<Option<Vec<bool>>>()
    };
    Some(match condition {
        Condition::Present(Subject::Word(word)) => mentions(form, &word.text),
        Condition::Named(word) => {
            form.name == word.text
                || form.operands.iter().any(|operand| operand.word == word.text)
                || mentions(form, &word.text)
        }
        Condition::Equal(Subject::Word(variable), Subject::Word(value)) => {
            can_be(&variable.text, &value.text)
        }
        Condition::In(Subject::Word(variable), values) => {
            values.iter().any(|value| can_be(&variable.text, &value.text))
        }
        Condition::Not(inner) => !picks(inner, form)?,
        Condition::All(parts) => !each(parts)?.contains(&false),
        Condition::Any(parts) => each(parts)?.contains(&true),
        _ => return None,
    })
}

fn mentions(form: &Form, text: &str) -> bool {
    let has_word =
        |word: &str| form.modifiers().any(|slot| slot.words().any(|known| known == word));
    form.modifiers().any(|slot| slot.is_variable && slot.label == text)
        || split_words(text).into_iter().all(has_word)
}
