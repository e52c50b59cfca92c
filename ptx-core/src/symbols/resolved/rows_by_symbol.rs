//! Finding the row of a symbol that a function has already named.

use foldhash::HashMap;

use super::tables::Reference;
use crate::symbols::symbol::SymbolId;

const PAGE: u32 = 16;

/// Keeps consecutive registers, or labels, in one page. They tend to be used together, so most
/// lookups hit the cache even in a huge function.
#[derive(Default)]
pub(super) struct RowsBySymbol {
    page_indices: HashMap<(u32, u32), usize>,
    pages: Vec<[Option<Reference>; PAGE as usize]>,
}

impl RowsBySymbol {
    /// Returns the place for the row of a symbol, which is empty at first.
    #[inline]
    pub fn slot(&mut self, id: SymbolId) -> &mut Option<Reference> {
        // Names declared one by one form a series of their own, beside that of each `%r<100>`.
        let (series, position) =
            if id.number == 0 { (u32::MAX, id.declaration) } else { (id.declaration, id.number) };
        let index = *self.page_indices.entry((series, position / PAGE)).or_insert_with(|| {
            self.pages.push(Default::default());
            self.pages.len() - 1
        });
        &mut self.pages[index][(position % PAGE) as usize]
    }
}
