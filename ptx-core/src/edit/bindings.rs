//! Where each name is written and what it means, and whether an edit keeps those meanings.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::document::Document;
use super::error::{EditError, line_at};
use super::naming::covered_special_register;
use super::splice::{Change, Kind};
use crate::base::span::Span;
use crate::instruction::set::InstructionSet;
use crate::lex::stream::PtxTokenStream;
use crate::symbols::mentions::{Mention, Mentions, Usage};
use crate::symbols::symbol::{Declaration, Symbol, SymbolId};
use crate::symbols::table::SymbolTable;
use crate::symbols::walk::Node;
use crate::tree::module::Item;
use crate::tree::variable::Linkage;

/// A name in the text.
#[derive(Clone, Copy)]
pub(super) struct WrittenName {
    /// The name, or for a name in a range the whole of `case<3>`.
    pub span: Span,
    pub symbol: Option<SymbolId>,
    pub usage: NameUse,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NameUse {
    Declaration,
    /// A declaration that clashes with an earlier one.
    Duplicate,
    /// A declaration that covers the name of a special register, which `ptxas` reads instead.
    Reserved,
    Use,
    /// A use of `%r5`, where `%r<8>` declares it.
    Member,
    /// A use of a member that is given a declaration of its own.
    Detached,
    /// A use as the name with this number of a range such as `case<3>`.
    InRange(u32),
    Special,
    Debug,
}

impl WrittenName {
    fn declares(&self) -> bool {
        matches!(self.usage, NameUse::Declaration | NameUse::Duplicate | NameUse::Reserved)
    }

    /// The name, given the text that the binding is in.
    pub fn name(&self, source: &[u8]) -> String {
        let word = PtxTokenStream::starting_at(source, self.span.start()).peek_word();
        match self.usage {
            NameUse::InRange(number) => format!("{word}{number}"),
            _ => word.to_owned(),
        }
    }
}

/// The names of a document in the order written. `observe` sees each of them on the way.
pub(super) fn collect<'a, I: InstructionSet>(
    document: &'a Document<I>,
    observe: &mut dyn FnMut(&Mention<'_, 'a>, &SymbolTable<'a>),
) -> Result<Vec<WrittenName>, EditError> {
    let mut mentions = Mentions::new(&document.module);
    let mut collector =
        Collector { source: &document.source, bindings: Vec::new(), defined: HashSet::default() };
    document.module.walk_with_symbols(|node, symbols| {
        let has_body = matches!(node, Node::Item(Item::Function(_)));
        mentions.for_each(&node, symbols, &mut |mention| {
            collector.add(&mention, has_body);
            observe(&mention, symbols);
        });
    });
    mentions.finish().map_err(|_| EditError::TooManyTargets)?;
    Ok(collector.bindings)
}

struct Collector<'a> {
    source: &'a [u8],
    bindings: Vec<WrittenName>,
    /// The functions whose bodies have been passed.
    defined: HashSet<SymbolId>,
}

impl Collector<'_> {
    fn add(&mut self, mention: &Mention<'_, '_>, has_body: bool) {
        let usage = match (mention.usage, mention.symbol) {
            (Usage::Declaration { earlier }, Some(symbol)) => {
                let is_function = matches!(symbol.declaration(), Declaration::Function(_));
                let is_redefined = has_body && is_function && !self.defined.insert(symbol.id());
                if is_redefined || earlier.is_some_and(|earlier| clashes(earlier, symbol)) {
                    NameUse::Duplicate
                } else if covered_special_register(mention.name, symbol.count()).is_some() {
                    NameUse::Reserved
                } else {
                    NameUse::Declaration
                }
            }
            (Usage::InRange(_, number), _) => NameUse::InRange(number),
            (Usage::Debug, _) => NameUse::Debug,
            (_, Some(symbol)) if symbol.special_register().is_some() => NameUse::Special,
            (_, Some(symbol)) if symbol.number().is_some() => NameUse::Member,
            _ => NameUse::Use,
        };
        let previous = self.bindings.last().map_or(Span::default(), |binding| binding.span);
        let span = mention.locate(self.source, previous);
        debug_assert!(span.is_some(), "the tree was parsed from this text");
        let (span, symbol) =
            (span.unwrap_or(mention.within), mention.symbol.map(|symbol| symbol.id()));
        self.bindings.push(WrittenName { span, symbol, usage });
    }
}

/// Whether two declarations of one name in one scope are at odds. Prototypes and `.extern` are not.
fn clashes(earlier: Symbol<'_>, later: Symbol<'_>) -> bool {
    match (earlier.declaration(), later.declaration()) {
        (Declaration::Function(_), Declaration::Function(_)) => false,
        (Declaration::Variable(first, _), Declaration::Variable(second, _)) => {
            ![first.linkage, second.linkage].contains(&Some(Linkage::Extern))
        }
        _ => true,
    }
}

/// Each binding, and whether it is in text that the changes remove or add.
fn marked<'a>(
    bindings: &'a [WrittenName],
    changes: &'a [Change],
    side: fn(&Change) -> &Range<usize>,
) -> impl Iterator<Item = (&'a WrittenName, bool)> {
    let mut ranges =
        changes.iter().filter(|change| change.kind != Kind::Respelling).map(side).peekable();
    bindings.iter().map(move |binding| {
        let offset = binding.span.start();
        while ranges.next_if(|range| range.end <= offset).is_some() {}
        (binding, ranges.peek().is_some_and(|range| range.contains(&offset)))
    })
}

/// The names that are written in `range`.
fn within<'a>(names: &'a [WrittenName], range: &Range<usize>) -> &'a [WrittenName] {
    let before = |offset| names.partition_point(|name| name.span.start() < offset);
    &names[before(range.start)..before(range.end)]
}

/// Refuses an edit that declares a name twice, or changes what a name outside it refers to.
pub(super) fn compare(
    (old_source, old): (&[u8], &[WrittenName]),
    (new_source, new): (&[u8], &[WrittenName]),
    changes: &[Change],
) -> Result<(), EditError> {
    let line = |old: &WrittenName| line_at(old_source, old.span.start());
    let kept = |(binding, is_changed): (_, bool)| (!is_changed).then_some(binding);
    let new_marked = || marked(new, changes, |change| &change.new);
    let pairs = || {
        let old = marked(old, changes, |change| &change.old).filter_map(kept);
        old.zip(new_marked().filter_map(kept))
    };

    let added = |usage| {
        let (added, _) = new_marked().find(|&(new, is_added)| is_added && new.usage == usage)?;
        let change = changes.iter().find(|change| change.new.contains(&added.span.start()));
        let line = line_at(old_source, change.map_or(0, |change| change.old.start));
        Some((added.name(new_source), line))
    };
    if let Some((name, line)) = added(NameUse::Duplicate) {
        return Err(EditError::Clash { name, line });
    }
    // This is told last, since a captured use of the special register says more.
    let mut reserved = added(NameUse::Reserved);

    // What each declaration that stays has become, and the reverse.
    let (mut successors, mut origins) = (HashMap::default(), HashMap::default());
    for (old, new) in pairs().filter(|(old, _)| old.declares()) {
        if reserved.is_none() && [old.usage, new.usage].contains(&NameUse::Reserved) {
            let (before, after) = (old.name(old_source), new.name(new_source));
            if before != after {
                let name = if new.usage == NameUse::Reserved { after } else { before };
                reserved = Some((name, line(old)));
            }
        }
        successors.insert(old.symbol, new.symbol);
        let is_merged = *origins.entry(new.symbol).or_insert(old.symbol) != old.symbol;
        if is_merged || (new.usage == NameUse::Duplicate && old.usage != NameUse::Duplicate) {
            return Err(EditError::Clash { name: new.name(new_source), line: line(old) });
        }
    }

    // What each new declaration stands in for.
    let mut adopted = HashMap::default();
    let group = |binding: &WrittenName| binding.symbol.map(SymbolId::group);
    let guards =
        changes.iter().filter(|change| change.kind == Kind::Guarded).filter_map(|change| {
            let guard = within(old, &change.old).first()?;
            let name = guard.name(old_source);
            Some((
                guard,
                within(new, &change.new).iter().find(|copy| copy.name(new_source) == name)?,
            ))
        });
    for (old, new) in pairs().filter(|(old, _)| !old.declares()).chain(guards) {
        if new.symbol.is_none() && old.symbol.is_some() && old.usage != NameUse::Debug {
            return Err(EditError::StillUsed { name: new.name(new_source), line: line(old) });
        }
        let is_same = match successors.get(&group(old)).filter(|_| old.usage != NameUse::Detached) {
            Some(&successor) => successor == group(new),
            None if old.usage == NameUse::Special || new.usage == NameUse::Special => {
                old.symbol == new.symbol
            }
            // The name was not declared, or its declaration is gone: only a new one may take it.
            None => {
                new.symbol.is_none()
                    || (!origins.contains_key(&group(new))
                        && *adopted.entry(new.symbol).or_insert(old.symbol) == old.symbol)
            }
        };
        if !is_same {
            return Err(EditError::Capture { name: new.name(new_source), line: line(old) });
        }
    }
    reserved.map_or(Ok(()), |(name, line)| Err(EditError::Reserved { name, line }))
}
