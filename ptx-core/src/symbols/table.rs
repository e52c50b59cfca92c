//! The names in scope.
//!
//! One hash table leads from a word to its innermost meanings, and a log undoes what a scope
//! changed. A lookup therefore costs about the same at any depth, and `%r<100>` is a single entry.

use std::collections::hash_map::Entry;

use super::clustered_map::ClusteredMap;
use super::symbol::{Declaration, Symbol, SymbolKind};
use crate::lex::bytes::table_index;
use crate::lex::name::Name;
use crate::tree::variable::Linkage;

/// The names in scope at one place in a module, as `ptxas` resolves them.
///
/// [`Module::walk_with_symbols`](crate::Module::walk_with_symbols) positions a table at each
/// statement in turn. A name is in scope from its declaration to the end of its block, except that
/// a label is in scope in its whole block, and a function in the rest of the module.
#[derive(Debug, Default)]
pub struct SymbolTable<'a> {
    words: ClusteredMap<&'a [u8], Meanings>,
    bindings: Vec<Binding<'a>>,
    /// The earlier state of each word that an open scope has changed.
    undo: Vec<(&'a [u8], Scoped)>,
    /// The length of `undo` when each open scope began.
    scopes: Vec<usize>,
    /// Some of the ranges that no other declaration hides, each in the place that its prefix hashes to.
    plain_ranges: [(u64, Index); 1 << PLAIN_RANGES_LOG2],
    /// The prefix that was last marked `has_numbered`. The labels of a function share one.
    last_numbered: &'a [u8],
    /// Changes whenever a numbered name may have come to mean something else.
    pub(crate) numbering_epoch: u64,
    pub(super) function: Option<Symbol<'a>>,
    pub(super) declared: Vec<Declared<'a>>,
}

/// A position in `bindings`.
type Index = u32;

const PLAIN_RANGES_LOG2: u32 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Meanings {
    scoped: Scoped,
    global: Option<Index>,
    /// Whether the word and a number was ever declared on its own. If not, one lookup finds `%r5`.
    has_numbered: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Scoped {
    /// The innermost declaration in a body that has been passed.
    local: Option<Index>,
    /// The innermost label, passed or not.
    label: Option<Index>,
    /// The innermost `word<count>`.
    range: Option<Index>,
    /// The variable with the lowest number after the word, in the innermost scope that has any.
    lowest: Option<(u32, Index)>,
}

#[derive(Debug)]
struct Binding<'a> {
    symbol: Symbol<'a>,
    depth: usize,
    /// For a parameterised name: its count, and the nearest one of the same prefix with a greater count.
    count: u32,
    outer: Option<Index>,
    /// A binding further along the chain of `outer`, and how many links away it is. These are
    /// Myers's jump pointers, with which a search of the chain takes logarithmic time.
    jump: Option<(Index, u32)>,
}

/// A symbol that the current node declares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declared<'a> {
    pub symbol: Symbol<'a>,
    /// What already had the name in the same scope.
    pub earlier: Option<Symbol<'a>>,
}

impl<'a> SymbolTable<'a> {
    /// What `name` refers to here, if anything.
    #[inline]
    pub fn resolve(&self, name: &Name) -> Option<Symbol<'a>> {
        if let Some((prefix, number)) = name.as_numbered()
            && let (known, index) = self.plain_ranges[table_index(prefix, PLAIN_RANGES_LOG2)]
            && known == prefix
            && let Some(range) = self.binding(Some(index)).filter(|range| number < range.count)
        {
            return Some(range.numbered(number));
        }
        self.look_up(name)
    }

    fn look_up(&self, name: &Name) -> Option<Symbol<'a>> {
        let Some((prefix, number)) = split_number(name.as_bytes()) else {
            return self.resolve_whole(name, None);
        };
        let Some(meanings) = self.words.get(prefix) else {
            return Symbol::special(name.as_str());
        };
        match self.in_range(meanings.scoped.range, number) {
            Some(binding) if !meanings.has_numbered => Some(binding.numbered(number)),
            ranged => self.resolve_whole(name, ranged.map(|binding| (binding, number))),
        }
    }

    /// The range that `name` is in, if all names of that range mean it here.
    pub(crate) fn unhidden_range(&self, name: &Name) -> Option<Symbol<'a>> {
        let meanings = self.words.get(split_number(name.as_bytes())?.0)?;
        Some(self.binding(meanings.scoped.range.filter(|_| !meanings.has_numbered))?.symbol)
    }

    /// Chooses among the meanings of the whole name, and that as a member of a range.
    fn resolve_whole(
        &self,
        name: &Name,
        ranged: Option<(&Binding<'a>, u32)>,
    ) -> Option<Symbol<'a>> {
        let meanings = self.meanings(name.as_bytes());
        let plain = self.binding(meanings.scoped.local.or(meanings.global));
        if let Some((range, number)) = ranged
            && plain.is_none_or(|plain| plain.depth <= range.depth)
        {
            return Some(range.numbered(number));
        }
        // A label further on hides the labels of outer blocks, and nothing else.
        let label = || Some(self.binding(meanings.scoped.label)?.symbol);
        match plain {
            Some(plain) if plain.symbol.kind() == SymbolKind::Label => label(),
            Some(plain) => Some(plain.symbol),
            None => Symbol::special(name.as_str()).or_else(label),
        }
    }

    /// The kernel or function whose body this is.
    pub fn function(&self) -> Option<Symbol<'a>> {
        self.function
    }

    /// The symbols that the current node declares, in the order written.
    ///
    /// A function comes before its results and parameters. `%r<100>` yields `%r0` alone.
    pub fn declared(&self) -> impl Iterator<Item = Symbol<'a>> {
        self.declared.iter().map(|declared| declared.symbol)
    }

    /// How many blocks are open: 0 at the top level of the module, and 1 directly in a body.
    pub fn depth(&self) -> usize {
        self.scopes.len()
    }

    /// The symbols of [`declared`](Self::declared), each with the earlier one that it clashes with.
    pub(crate) fn declarations(&self) -> &[Declared<'a>] {
        &self.declared
    }

    /// The innermost `prefix<count>` for a name that is that prefix and a number.
    pub(crate) fn range_of(&self, name: &Name) -> Option<Symbol<'a>> {
        let (prefix, _) = split_number(name.as_bytes())?;
        Some(self.binding(self.meanings(prefix).scoped.range)?.symbol)
    }

    /// Every symbol so far, the latest first, whether it is still in scope or not.
    pub(crate) fn latest(&self) -> impl Iterator<Item = Symbol<'a>> {
        self.bindings.iter().rev().map(|binding| binding.symbol)
    }

    fn meanings(&self, word: &[u8]) -> Meanings {
        self.words.get(word).copied().unwrap_or_default()
    }

    #[inline]
    fn binding(&self, index: Option<Index>) -> Option<&Binding<'a>> {
        self.bindings.get(index? as usize)
    }

    /// The symbol at `index`, if the innermost scope declares it.
    fn in_this_scope(&self, index: Option<Index>) -> Option<Symbol<'a>> {
        let binding = self.binding(index)?;
        (binding.depth == self.depth()).then_some(binding.symbol)
    }

    /// The innermost range, from `range` outwards, that has a name with this number.
    #[inline]
    fn in_range(&self, range: Option<Index>, number: u32) -> Option<&Binding<'a>> {
        let mut binding = self.binding(range)?;
        while number >= binding.count {
            let far = self.binding(binding.jump.map(|(index, _)| index));
            binding = far.filter(|far| number >= far.count).or(self.binding(binding.outer))?;
        }
        Some(binding)
    }
}

/// What the walk does to the table.
impl<'a> SymbolTable<'a> {
    pub(super) fn open_scope(&mut self) {
        self.scopes.push(self.undo.len());
    }

    pub(super) fn close_scope(&mut self) {
        let start = self.scopes.pop().unwrap_or(0);
        while self.undo.len() > start
            && let Some((word, scoped)) = self.undo.pop()
        {
            let Entry::Occupied(mut entry) = self.words.entry(word) else { continue };
            let meanings = entry.get_mut();
            let ends_range = meanings.scoped.range != scoped.range;
            meanings.scoped = scoped;
            // Labels are seldom used twice, and would only make the table grow.
            if *meanings == Meanings::default() {
                entry.remove();
            }
            if ends_range {
                self.renumber(word);
            }
        }
    }

    /// Takes note that `prefix` with a number may have come to mean something else.
    fn renumber(&mut self, prefix: &[u8]) {
        self.numbering_epoch += 1;
        let mut padded = [0; 8];
        let Some(start) = padded.get_mut(..prefix.len()) else { return };
        start.copy_from_slice(prefix);
        let (key, meanings) = (u64::from_le_bytes(padded), self.meanings(prefix));
        let place = &mut self.plain_ranges[table_index(key, PLAIN_RANGES_LOG2)];
        match meanings.scoped.range.filter(|_| !meanings.has_numbered) {
            Some(range) => *place = (key, range),
            None if place.0 == key => *place = (0, 0),
            None => {}
        }
    }

    /// Brings a label into scope before the walk reaches it.
    pub(super) fn announce_label(&mut self, label: Symbol<'a>) {
        let (word, depth) = (label.declared_bytes(), self.depth());
        let scoped = &mut self.words.entry(word).or_default().scoped;
        if scoped.label.is_none_or(|index| self.bindings[index as usize].depth != depth) {
            self.undo.push((word, *scoped));
            scoped.label = Some(Index::try_from(self.bindings.len()).unwrap_or(Index::MAX));
            self.bind(label, depth);
            self.note_number(word);
        }
    }

    pub(super) fn declare(&mut self, symbol: Symbol<'a>) {
        let word = symbol.declared_bytes();
        let (index, earlier) = match (symbol.kind(), symbol.count()) {
            (SymbolKind::Kernel | SymbolKind::Function, _) => self.declare_global(word, symbol),
            (SymbolKind::Label, _) => self.reach_label(word),
            (_, Some(count)) => self.declare_range(word, symbol, count),
            (_, None) => self.declare_single(word, symbol),
        };
        let mut symbol = symbol;
        symbol.id.declaration = index;
        self.declared.push(Declared { symbol, earlier });
    }

    fn reach_label(&mut self, word: &'a [u8]) -> (Index, Option<Symbol<'a>>) {
        let depth = self.depth();
        let scoped = &mut self.words.entry(word).or_default().scoped;
        let local = scoped.local.map(|index| &self.bindings[index as usize]);
        let earlier = local.filter(|local| local.depth == depth).map(|local| local.symbol);
        if earlier.is_none() {
            // Announcing the label has logged how to undo this too.
            scoped.local = scoped.label;
        }
        (scoped.label.unwrap_or_default(), earlier)
    }

    /// Declares a name at the top level, which is where a prototype in a body goes too.
    fn declare_global(
        &mut self,
        word: &'a [u8],
        symbol: Symbol<'a>,
    ) -> (Index, Option<Symbol<'a>>) {
        let meanings = self.meanings(word);
        let in_body = self.in_this_scope(meanings.scoped.local);
        if let Some(index) = meanings.global {
            return (index, self.redeclare(index, symbol));
        }
        let index = self.bind(symbol, 0);
        self.words.entry(word).or_default().global = Some(index);
        self.note_number(word);
        let special = || Symbol::special(symbol.declared_name());
        (index, in_body.or_else(special))
    }

    /// Returns the symbol at `index`, and replaces it if it only announced `symbol`.
    fn redeclare(&mut self, index: Index, mut symbol: Symbol<'a>) -> Option<Symbol<'a>> {
        let binding = self.bindings.get_mut(index as usize)?;
        let earlier = binding.symbol;
        if let Declaration::Variable(variable, _) = earlier.declaration()
            && variable.linkage == Some(Linkage::Extern)
            && symbol.kind() == SymbolKind::Variable
        {
            symbol.id = earlier.id;
            binding.symbol = symbol;
        }
        Some(earlier)
    }

    fn declare_single(
        &mut self,
        word: &'a [u8],
        symbol: Symbol<'a>,
    ) -> (Index, Option<Symbol<'a>>) {
        let (index, earlier) = if self.depth() == 0 {
            self.declare_global(word, symbol)
        } else {
            let earlier = self.in_this_scope(self.meanings(word).scoped.local);
            let index = self.bind(symbol, self.depth());
            self.change(word).local = Some(index);
            self.note_number(word);
            (index, earlier)
        };
        let Some((prefix, number)) = split_number(word) else {
            return (index, earlier);
        };
        let Scoped { range, lowest, .. } = self.meanings(prefix).scoped;
        // A later range does not clash with `r0` or `r05` in ptxas: it hides them.
        let can_clash = symbol.space().is_some() && word.get(prefix.len()) != Some(&b'0');
        let is_lowest = lowest.is_none_or(|(lowest, holder)| {
            number < lowest || self.in_this_scope(Some(holder)).is_none()
        });
        if can_clash && is_lowest {
            self.change(prefix).lowest = Some((number, index));
        }
        let range = self.in_this_scope(range);
        let range = range.filter(|range| range.count().is_some_and(|count| number < count));
        (index, earlier.or(range))
    }

    fn declare_range(
        &mut self,
        prefix: &'a [u8],
        symbol: Symbol<'a>,
        count: u32,
    ) -> (Index, Option<Symbol<'a>>) {
        let Scoped { range, lowest, .. } = self.meanings(prefix).scoped;
        if let Some(index) = range
            && self.in_this_scope(range).is_some()
        {
            // Keeping both usable spares an error at every use of the larger.
            let Binding { count: earlier, outer, .. } = self.bindings[index as usize];
            self.set_count(index, count.max(earlier), outer);
            self.renumber(prefix);
            return (index, self.redeclare(index, symbol));
        }
        let index = self.bind(symbol, self.depth());
        self.set_count(index, count, range);
        self.change(prefix).range = Some(index);
        self.renumber(prefix);
        let covered = lowest.filter(|&(number, _)| number < count);
        (index, self.in_this_scope(covered.map(|(_, holder)| holder)))
    }

    /// Gives a range its count, and links it to those from `hidden` outwards that have more names.
    fn set_count(&mut self, index: Index, count: u32, hidden: Option<Index>) {
        let outer = self.in_range(hidden, count).map(|outer| outer.symbol.id.declaration);
        let first = self.binding(outer).and_then(|outer| outer.jump);
        let second = first.and_then(|(landing, _)| self.bindings[landing as usize].jump);
        let jump = match first.zip(second) {
            Some(((_, near), (landing, far))) if near == far => Some((landing, 1 + near + far)),
            _ => outer.map(|outer| (outer, 1)),
        };
        let binding = &mut self.bindings[index as usize];
        (binding.count, binding.outer, binding.jump) = (count, outer, jump);
    }

    fn bind(&mut self, mut symbol: Symbol<'a>, depth: usize) -> Index {
        let index = Index::try_from(self.bindings.len()).unwrap_or(Index::MAX);
        symbol.id.declaration = index;
        self.bindings.push(Binding { symbol, depth, count: 0, outer: None, jump: None });
        index
    }

    /// The meanings of `word`, for a change that lasts to the end of the scope.
    fn change(&mut self, word: &'a [u8]) -> &mut Scoped {
        let scoped = &mut self.words.entry(word).or_default().scoped;
        if !self.scopes.is_empty() {
            self.undo.push((word, *scoped));
        }
        scoped
    }

    fn note_number(&mut self, word: &'a [u8]) {
        if let Some((prefix, _)) = split_number(word)
            && std::mem::replace(&mut self.last_numbered, prefix) != prefix
            && !std::mem::replace(&mut self.words.entry(prefix).or_default().has_numbered, true)
        {
            self.renumber(prefix);
        }
    }
}

impl<'a> Binding<'a> {
    #[inline]
    fn numbered(&self, number: u32) -> Symbol<'a> {
        let mut symbol = self.symbol;
        symbol.id.number = number;
        symbol
    }
}

/// Splits off all final digits, if there are any. As in ptxas, `%r03` is `%r3`, and numbers wrap.
#[inline]
fn split_number(name: &[u8]) -> Option<(&[u8], u32)> {
    let (mut prefix, mut number, mut weight) = (name, 0u32, 1u32);
    while let [rest @ .., digit @ b'0'..=b'9'] = prefix {
        number = number.wrapping_add(weight.wrapping_mul(u32::from(digit - b'0')));
        weight = weight.wrapping_mul(10);
        prefix = rest;
    }
    (prefix.len() < name.len()).then_some((prefix, number))
}
