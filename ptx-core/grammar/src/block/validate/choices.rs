//! Making one enum of each variable, with the values that it has in any form.

use super::definitions::Definitions;
use super::forms::too_many_slots;
use crate::block::family::{Choice, Family, MAX_VALUES};
use crate::block::notation::Block;
use crate::block::problem::{Result, add_new};
use crate::collect::PushEach;
use crate::table::MAX_SLOTS;

pub(in crate::block) fn gather(family: &mut Family) -> Result<()> {
    for form in &family.forms {
        let at = form.written.opcode.at;
        if form.modifiers().count() > MAX_SLOTS || form.operands.len() > MAX_SLOTS {
            return Err(too_many_slots(at));
        }
        for slot in form.modifiers().filter(|slot| slot.is_choice()) {
            let index = family.choices.iter().take_while(|known| known.label != slot.label).count();
            if index == family.choices.len() {
                family.choices.push(Choice { label: slot.label.clone(), ..Choice::default() });
            }
            add_new(&mut family.choices[index].spellings, slot.spellings.iter().cloned());
            if family.choices[index].spellings.len() > MAX_VALUES {
                return Err(at.error(format!("`{}` has more than {MAX_VALUES} values", slot.label)));
            }
        }
    }
    Ok(())
}

/// Gives each enum the `///` comments of its definitions. `renames` has old names with new ones.
pub(in crate::block) fn attach_comments(
    family: &mut Family,
    block: &Block,
    renames: &[(String, String)],
    definitions: &Definitions<'_>,
) {
    let groups = block.groups.iter().map(|group| &group.definitions).enumerate();
    for (scope, written) in groups.chain([(0, &family.added)]) {
        for definition in written {
            let name = &definition.name.text;
            let is_defined = |choice: &&mut Choice| {
                *name == choice.label
                    || renames.iter().any(|(old, new)| old == name && *new == choice.label)
            };
            for choice in family.choices.iter_mut().filter(is_defined) {
                choice.docs += &definition.docs;
                for member in definition.members.iter().filter(|member| !member.docs.is_empty()) {
                    // A faulty member has been reported already.
                    let values = definitions.spellings(&member.pieces, scope, member.at);
                    let comments =
                        values.into_iter().flatten().map(|value| (value, member.docs.clone()));
                    choice.value_docs.push_each(comments);
                }
            }
        }
    }
}
