//! Giving the `///` comments of a block to the family and its enums. Forms and rules keep their own.

use super::definitions::Definitions;
use crate::compile::entry::{Amendment, EntryKind};
use crate::compile::family::Family;
use crate::compile::notation::{Block, Definition};

pub(super) fn attach(family: &mut Family, block: &Block, definitions: &Definitions<'_>) {
    let mut written: Vec<(usize, &Definition)> = Vec::new();
    for (scope, group) in block.groups.iter().enumerate() {
        written.extend(group.definitions.iter().map(|definition| (scope, definition)));
    }
    let (mut renames, mut others) = (Vec::new(), block.docs.clone());
    for entry in &block.entries {
        match &entry.kind {
            EntryKind::Family(_) => family.docs += &entry.docs,
            EntryKind::Name(..) | EntryKind::Merge { .. } | EntryKind::Rule(_) => {}
            _ => others += &entry.docs,
        }
        match &entry.kind {
            EntryKind::Amend(Amendment::AddMembers(definition, _)) => written.push((0, definition)),
            EntryKind::Amend(Amendment::Rename { old, new }) => {
                renames.push((&old.text, &new.text))
            }
            _ => {}
        }
    }
    if !family.docs.is_empty() && !others.is_empty() {
        family.docs.push('\n');
    }
    family.docs += &others;

    for choice in &mut family.choices {
        for (scope, definition) in &written {
            let name = &definition.name.text;
            if *name != choice.label && !renames.contains(&(name, &choice.label)) {
                continue;
            }
            choice.docs += &definition.docs;
            for member in definition.members.iter().filter(|member| !member.docs.is_empty()) {
                // A faulty member has been reported already.
                let spellings =
                    definitions.spellings(&member.pieces, *scope, &member.at).unwrap_or_default();
                let comments = spellings.into_iter().map(|value| (value, member.docs.clone()));
                choice.value_docs.extend(comments);
            }
        }
    }
}
