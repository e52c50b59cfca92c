//! The forms, values and gates of an opcode, as a page of text.

use std::fmt::Write;

use super::modifiers::head_error;
use super::modifiers::{accepts, choices};
use super::rules::describe;
use crate::base::error::PtxParseError;
use crate::instruction::matcher::head::Head;
use crate::instruction::print::operand_outline;
use crate::instruction::rules::rule::{Condition, Effect, Subject};
use crate::instruction::table::{Form, ModifierSlot, SetTable, split_words};
use crate::lex::stream::PtxTokenStream;

/// Describes the forms that have all words of `opcode`, such as `ld` or `cp.async.bulk`.
pub fn reference(table: SetTable, opcode: &str) -> Result<String, PtxParseError> {
    let mut stream = PtxTokenStream::new(opcode);
    let head = Head::lex(&mut stream)?;
    stream.expect_end()?;
    let mut forms = table.forms(Some(head.mnemonic()));
    forms.retain(|form| head.words.iter().all(|word| accepts(form, word)));
    // `cp.async` is an opcode of its own, and the start of many others.
    let is_exact =
        |form: &&Form| head.words.len() > 1 && usize::from(form.opcode_length) == head.words.len();
    if forms.iter().any(is_exact) {
        forms.retain(is_exact);
    }
    if forms.is_empty() {
        return Err(head_error(opcode.as_bytes(), &head, table));
    }
    let families = forms.chunk_by(|left, right| std::ptr::eq(left.rules, right.rules));
    Ok(families.map(family).collect::<Vec<_>>().join("\n"))
}

fn family(forms: &[&Form]) -> String {
    let mut page = String::new();
    let mut shown: Vec<(&str, Vec<&str>)> = Vec::new();
    for form in forms {
        let _ = writeln!(page, "{}{}", head_outline(form), operand_outline(form));
        for slot in form.modifiers.iter().filter(|slot| is_variable(slot)) {
            let values =
                slot.choices().map(|(_, value)| if value.is_empty() { "none" } else { value });
            let values: Vec<&str> = values.collect();
            // A variable is listed again only where its values change.
            if shown
                .iter()
                .rfind(|(word, _)| *word == slot.word)
                .is_none_or(|(_, last)| *last != values)
            {
                let _ = writeln!(page, "    {} = {{ {} }}", slot.word, values.join(", "));
                shown.push((slot.word, values));
            }
        }
    }
    for rule in forms.first().map_or(&[][..], |form| form.rules) {
        let Effect::Since(gate) = rule.effect else { continue };
        let Some(form) = forms.iter().find(|form| may_hold(&rule.when, form)) else { continue };
        let _ = match describe(&rule.when, form) {
            feature if feature.is_empty() => writeln!(page, "  needs {gate}"),
            feature => writeln!(page, "  needs {gate} with {feature}"),
        };
    }
    page
}

/// Whether the slot's word stands for other spellings.
fn is_variable(slot: &ModifierSlot) -> bool {
    slot.spellings != [slot.word] && (slot.spellings.len() > 1 || !slot.field.is_empty())
}

fn head_outline(form: &Form) -> String {
    let groups = form.head().chunk_by(|left, right| left.group == right.group);
    let outline = |group: &[ModifierSlot]| {
        let word = |slot: &ModifierSlot| {
            if is_variable(slot) { slot.word.to_owned() } else { choices(slot).concat() }
        };
        let words: String = group.iter().map(word).collect();
        if group[0].group > 0 { format!("{{{words}}}") } else { words }
    };
    groups.map(outline).collect()
}

/// Whether the form has the words that a condition asks for.
fn may_hold(condition: &Condition, form: &Form) -> bool {
    match *condition {
        Condition::Has(words) => {
            split_words(words).all(|word| form.modifiers.iter().any(|slot| slot.accepts(word)))
        }
        Condition::Present(Subject::Variable(word)) | Condition::In(Subject::Variable(word), _) => {
            form.modifiers.iter().any(|slot| slot.word == word)
        }
        Condition::Operand(word) | Condition::Is(word, _) => form.operand_index(word).is_some(),
        Condition::Form(name) => form.name == name,
        Condition::All(parts) => parts.iter().all(|part| may_hold(part, form)),
        Condition::Any(parts) => parts.iter().any(|part| may_hold(part, form)),
        _ => true,
    }
}
