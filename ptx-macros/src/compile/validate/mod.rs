//! Stage two: looking every word up, and applying the `where` entries that shape the forms.

mod amend;
mod comments;
mod definitions;
mod forms;
mod outline;
mod pins;
mod select;
mod words;

use super::entry::EntryKind;
use super::error::Errors;
use super::family::{Choice, Family, MAX_SLOTS, MAX_VALUES, Rule};
use super::notation::Block;
use definitions::Definitions;

pub(super) fn family(block: Block, errors: &mut Errors) -> Family {
    let errors_so_far = errors.count();
    let definitions = Definitions::new(&block.groups, errors);
    let mut family = Family::default();
    for (scope, group) in block.groups.iter().enumerate() {
        family.forms.extend(
            group
                .forms
                .iter()
                .filter_map(|line| errors.keep(forms::form(line, scope, &definitions))),
        );
    }
    let is_whole = !block.is_damaged && errors.count() == errors_so_far;
    let Some(merges) = is_whole.then(|| pins::apply(&mut family, &block.entries, errors)).flatten()
    else {
        check_rules_after_errors(&mut family, block, errors);
        return family;
    };
    super::name::name_forms(&mut family);
    for entry in &block.entries {
        if let EntryKind::Amend(amendment) = &entry.kind {
            errors.keep(amend::apply(&mut family, amendment, entry, &definitions));
        }
    }
    for merge in &merges {
        errors.keep(merge.check(&family));
    }
    gather_choices(&mut family, errors);
    comments::attach(&mut family, &block, &definitions);
    for entry in block.entries {
        match entry.kind {
            EntryKind::Opcode(opcodes) => {
                for opcode in &opcodes {
                    errors.keep(amend::mark_opcode(&mut family, opcode));
                }
            }
            EntryKind::Strict => family.is_strict = true,
            EntryKind::Rule(effect) => {
                let rule = Rule { when: entry.when, effect, at: entry.at, docs: entry.docs };
                words::check_rule(&family, &rule, errors);
                family.rules.push(rule);
            }
            _ => {}
        }
    }
    family
}

/// Checks the rules of a block that has errors, and reports only words that appear nowhere in it.
fn check_rules_after_errors(family: &mut Family, block: Block, errors: &mut Errors) {
    family.text_with_errors = block.text;
    let mut rules = Vec::new();
    for entry in block.entries {
        match entry.kind {
            EntryKind::Rule(effect) => {
                rules.push(Rule { when: entry.when, effect, at: entry.at, docs: entry.docs })
            }
            EntryKind::Name(name, _) => family.text_with_errors += &name.text,
            // An amendment can add words, so no word is surely unknown.
            EntryKind::Amend(_) => return,
            _ => {}
        }
    }
    rules.iter().for_each(|rule| words::check_rule(family, rule, errors));
}

/// Makes one enum of each variable, with the values that it has in any form.
fn gather_choices(family: &mut Family, errors: &mut Errors) {
    for form in &family.forms {
        if form.modifiers().count() > MAX_SLOTS || form.operands.len() > MAX_SLOTS {
            errors.push(form.written.opcode.at.error(format!(
                "a form has at most {MAX_SLOTS} modifiers and {MAX_SLOTS} operands"
            )));
        }
        for modifier in form.modifiers().filter(|modifier| modifier.is_choice()) {
            let index = family
                .choices
                .iter()
                .position(|choice| choice.label == modifier.label)
                .unwrap_or_else(|| {
                    family.choices.push(Choice {
                        label: modifier.label.clone(),
                        spellings: Vec::new(),
                        name: String::new(),
                        variants: Vec::new(),
                        docs: String::new(),
                        value_docs: Vec::new(),
                    });
                    family.choices.len() - 1
                });
            let spellings = &mut family.choices[index].spellings;
            definitions::add_new(spellings, modifier.spellings.iter().cloned());
            if spellings.len() > MAX_VALUES {
                return errors.push(
                    form.written
                        .opcode
                        .at
                        .error(format!("`{}` has more than {MAX_VALUES} values", modifier.label)),
                );
            }
        }
    }
}
