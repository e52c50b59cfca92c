//! A walk with symbols whose items are shared among threads.
//!
//! Each thread has a table of its own, and passes over the declarations of the items that others
//! visit. So names and their identities are those of a walk on one thread.

use super::table::SymbolTable;
use super::walk::{Node, Walk};
use crate::parallel::Crew;
use crate::tree::module::{Item, Module};

/// The work of one thread in [`Module::map_items`].
pub(crate) trait ItemVisitor<'a, I> {
    type Output: Send;

    /// Meets an item with its position, and then each of its statements.
    fn visit(&mut self, node: Node<'a, I>, item: usize, symbols: &SymbolTable<'a>);

    /// Meets a node of an item that another thread visits.
    fn pass(&mut self, _: Node<'a, I>, _item: usize, _: &SymbolTable<'a>) {}

    /// Returns the result for the item that was visited last.
    fn finish_item(&mut self) -> Self::Output;
}

impl<I: Sync> Module<I> {
    /// Returns what a visitor makes of each item, in order.
    pub(crate) fn map_items<'a, V: ItemVisitor<'a, I>>(
        &'a self,
        new_visitor: impl Fn() -> V + Sync,
    ) -> Vec<V::Output> {
        let size = |&index: &usize| match &self.items[index] {
            function @ Item::Function(_) => function.size(),
            _ => 1,
        };
        let (crew, batches) = Crew::batch(0..self.items.len(), size);
        let new_worker = || {
            let (mut visitor, mut symbols, mut next) = (new_visitor(), SymbolTable::default(), 0);
            move |batch: Vec<usize>| {
                let mut outputs = Vec::with_capacity(batch.len());
                for own in batch {
                    for index in next..=own {
                        walk_item(&mut visitor, &self.items, index, index == own, &mut symbols);
                    }
                    outputs.push(visitor.finish_item());
                    next = own + 1;
                }
                outputs
            }
        };
        let mut outputs = Vec::with_capacity(self.items.len());
        crew.run(batches, new_worker, |done| {
            outputs.extend(done);
            true
        });
        outputs
    }
}

/// Takes `visitor` and `symbols` through the item at `index`, which it visits if it `is_own`.
#[inline]
pub(super) fn walk_item<'a, I>(
    visitor: &mut impl ItemVisitor<'a, I>,
    items: &'a [Item<I>],
    index: usize,
    is_own: bool,
    symbols: &mut SymbolTable<'a>,
) {
    let mut walk = Walk::over(&items[index..=index]);
    while let Some(node) = walk.advance(symbols) {
        match is_own {
            true => visitor.visit(node, index, symbols),
            false => visitor.pass(node, index, symbols),
        }
    }
}
