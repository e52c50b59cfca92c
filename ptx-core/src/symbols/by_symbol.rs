//! A map from the symbols of one function to small values.

use foldhash::HashMap;

use super::symbol::SymbolId;

const PAGE: u32 = 16;

/// Keeps consecutive registers, or labels, in one page. They tend to be used together, so most
/// lookups hit the cache even in a huge function.
pub(crate) struct BySymbol<T> {
    page_indices: HashMap<u64, usize>,
    pages: Vec<[Option<T>; PAGE as usize]>,
}

impl<T> Default for BySymbol<T> {
    fn default() -> Self {
        Self { page_indices: HashMap::default(), pages: Vec::new() }
    }
}

impl<T> BySymbol<T> {
    /// Returns the place for the value of a symbol, which is empty at first.
    #[inline]
    pub fn slot(&mut self, id: SymbolId) -> &mut Option<T> {
        // Names declared one by one form a series of their own, beside that of each `%r<100>`.
        let (series, position) =
            if id.number == 0 { (u32::MAX, id.declaration) } else { (id.declaration, id.number) };
        let page = u64::from(series) << 32 | u64::from(position / PAGE);
        let index = self.page_indices.get(&page).copied().unwrap_or_else(|| self.add_page(page));
        &mut self.pages[index][(position % PAGE) as usize]
    }

    #[inline(never)]
    fn add_page(&mut self, page: u64) -> usize {
        self.page_indices.insert(page, self.pages.len());
        self.pages.push(Default::default());
        self.pages.len() - 1
    }
}
