//! Renaming symbols in a tree, for the passes that keep no text.
//!
//! Names can be resolved only while the tree is borrowed. So one walk chooses the new names, and a
//! second one, which meets the names in the same order, writes them.

use std::iter::Peekable;

use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::mentions::{Mention, Mentions, TooManyTargets};
use crate::symbols::table::SymbolTable;
use crate::tree::flow::ListedName;
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;
use crate::tree::visit::{VisitMut, walk_mut};

/// A new name, after the number of mentions that precede it.
pub(super) type Change = (usize, Name);

/// Asks `new_name` about every mention. It must give all mentions of a symbol the same answer.
pub(super) fn choose<'a, I: InstructionSet>(
    module: &'a Module<I>,
    mut new_name: impl FnMut(&Mention<'_, 'a>, &SymbolTable<'a>) -> Option<Name>,
) -> Result<Vec<Change>, TooManyTargets> {
    let (mut mentions, mut changes, mut passed) = (Mentions::new(module), Vec::new(), 0);
    module.walk_with_symbols(|node, symbols| {
        mentions.for_each(&node, symbols, &mut |mention| {
            changes.extend(new_name(&mention, symbols).map(|name| (passed, name)));
            passed += 1;
        });
    });
    mentions.finish().map(|()| changes)
}

/// Writes the names into the items that they were chosen for.
pub(super) fn apply<I: InstructionSet>(
    changes: impl Iterator<Item = Change>,
    items: &mut [Item<I>],
) {
    let mut respelling = Respelling { changes: changes.peekable(), passed: 0 };
    items.iter_mut().for_each(|item| respelling.visit_item(item));
    debug_assert!(respelling.changes.peek().is_none(), "both walks meet the same names");
}

struct Respelling<C: Iterator> {
    changes: Peekable<C>,
    passed: usize,
}

impl<C: Iterator<Item = Change>> Respelling<C> {
    fn respell(&mut self, name: &mut Name) {
        if let Some((_, new)) = self.changes.next_if(|(index, _)| *index == self.passed) {
            *name = new;
        }
        self.passed += 1;
    }

    /// A range such as `case<3>` is written out if one of its names changes.
    fn respell_list(&mut self, label: &mut Name, targets: &mut Vec<ListedName>) {
        self.respell(label);
        for entry in std::mem::take(targets) {
            let end = self.passed + entry.count.unwrap_or(1) as usize;
            if self.changes.peek().is_none_or(|(index, _)| *index >= end) {
                self.passed = end;
                targets.push(entry);
                continue;
            }
            for mut name in entry.names() {
                self.respell(&mut name);
                targets.push(name.into());
            }
        }
    }
}

/// The parameters of prototypes are no mentions, so they are passed over.
impl<I: InstructionSet, C: Iterator<Item = Change>> VisitMut<I> for Respelling<C> {
    fn visit_name(&mut self, name: &mut Name) {
        self.respell(name);
    }

    fn visit_item(&mut self, item: &mut Item<I>) {
        match item {
            _ if self.changes.peek().is_none() => {}
            Item::Prototype(prototype) => self.respell(&mut prototype.signature.name),
            _ => walk_mut::item(self, item),
        }
    }

    fn visit_statement(&mut self, statement: &mut Statement<I>) {
        match statement {
            Statement::Prototype(prototype) => self.respell(&mut prototype.signature.name),
            Statement::CallPrototype(prototype) => self.respell(&mut prototype.label),
            Statement::CallTargets(list) => self.respell_list(&mut list.label, &mut list.targets),
            Statement::BranchTargets(list) => self.respell_list(&mut list.label, &mut list.targets),
            _ => walk_mut::statement(self, statement),
        }
    }
}
