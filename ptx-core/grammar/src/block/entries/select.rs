//! Which forms a condition picks, in the entries that shape forms.
//!
//! Here a word holds for a form that mentions it, whether or not an instruction must have it.

use super::reader::Reader;
use crate::block::family::Form;
use crate::block::problem::Result;
use crate::collect::CollectVec;
use crate::rule::{Condition, Subject};
use crate::table::split_words;

/// Returns the indices of the forms for which all of the entry's conditions hold.
pub(super) fn forms(reader: &Reader<'_>) -> Result<Vec<usize>> {
    let (when, forms) = (reader.when(), &reader.family.forms);
    let picked: Option<Vec<bool>> = forms.iter().map(|form| picks(&when, form)).collect();
    let picked = picked.ok_or_else(|| {
        reader.entry.at.hinted(
            "this entry picks forms, so its condition cannot depend on the instruction",
            "use words of the forms, `.variable = .value` and form names, with `!`, `&` and `|`",
        )
    })?;
    Ok((0..forms.len()).filter(|&index| picked[index]).collect_vec())
}

fn picks(condition: &Condition, form: &Form) -> Option<bool> {
    let each = |parts: &[Condition]| {
        parts.iter().map(|part| picks(part, form)).collect::<Option<Vec<bool>>>()
    };
    Some(match *condition {
        Condition::Has(text) | Condition::Present(Subject::Variable(text)) => {
            let has_word = |word| form.modifiers().any(|slot| slot.words().any(|own| own == word));
            form.modifiers().any(|slot| slot.is_variable && slot.label == text)
                || split_words(text).all(has_word)
        }
        Condition::Operand(word) => form.operands.iter().any(|operand| operand.word == word),
        Condition::Form(name) => form.name == name,
        Condition::In(Subject::Variable(variable), values) => {
            let slots = form.modifiers().filter(|slot| slot.label == variable);
            slots.flat_map(|slot| &slot.spellings).any(|value| values.contains(&&**value))
        }
        Condition::Not(inner) => !picks(inner, form)?,
        Condition::All(parts) => !each(parts)?.contains(&false),
        Condition::Any(parts) => each(parts)?.contains(&true),
        _ => return None,
    })
}
