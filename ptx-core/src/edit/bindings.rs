//! Where each name is written and what it means, and whether an edit keeps those meanings.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::document::Document;
use super::error::{EditError, line_at};
use super::splice::Change;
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
pub(super) struct Binding {
    /// The name, or for a name in a range the whole of `case<3>`.
    pub span: Span,
    pub symbol: Option<SymbolId>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Declaration,
    /// A declaration that clashes with an earlier one.
    Duplicate,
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

impl Binding {
    fn declares(&self) -> bool {
        matches!(self.role, Role::Declaration | Role::Duplicate)
    }

    /// The name, given the text that the binding is in.
    pub fn name(&self, source: &[u8]) -> String {
        let word = PtxTokenStream::starting_at(source, self.span.start()).peek_word();
        match self.role {
            Role::InRange(number) => format!("{word}{number}"),
            _ => word.to_owned(),
        }
    }
}

/// The names of a document in the order written. `observe` sees each of them on the way.
pub(super) fn collect<'a, I: InstructionSet>(
    document: &'a Document<I>,
    observe: &mut dyn FnMut(&Mention<'_, 'a>, &SymbolTable<'a>),
) -> Result<Vec<Binding>, EditError> {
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
    bindings: Vec<Binding>,
    /// The functions whose bodies have been passed.
    defined: HashSet<SymbolId>,
}

impl Collector<'_> {
    fn add(&mut self, mention: &Mention<'_, '_>, has_body: bool) {
        let role = match (mention.usage, mention.symbol) {
            (Usage::Declaration { earlier }, Some(symbol)) => {
                let is_function = matches!(symbol.declaration(), Declaration::Function(_));
                let is_redefined = has_body && is_function && !self.defined.insert(symbol.id());
                match is_redefined || earlier.is_some_and(|earlier| clashes(earlier, symbol)) {
                    true => Role::Duplicate,
                    false => Role::Declaration,
                }
            }
            (Usage::InRange(_, number), _) => Role::InRange(number),
            (Usage::Debug, _) => Role::Debug,
            (_, Some(symbol)) if symbol.special_register().is_some() => Role::Special,
            (_, Some(symbol)) if symbol.number().is_some() => Role::Member,
            _ => Role::Use,
        };
        let previous = self.bindings.last().map_or(Span::default(), |binding| binding.span);
        let span = mention.locate(self.source, previous);
        debug_assert!(span.is_some(), "the tree was parsed from this text");
        let (span, symbol) =
            (span.unwrap_or(mention.within), mention.symbol.map(|symbol| symbol.id()));
        self.bindings.push(Binding { span, symbol, role });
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
    bindings: &'a [Binding],
    changes: &'a [Change],
    side: fn(&Change) -> &Range<usize>,
) -> impl Iterator<Item = (&'a Binding, bool)> {
    let mut ranges = changes.iter().filter(|change| !change.keeps_names).map(side).peekable();
    bindings.iter().map(move |binding| {
        let offset = binding.span.start();
        while ranges.next_if(|range| range.end <= offset).is_some() {}
        (binding, ranges.peek().is_some_and(|range| range.contains(&offset)))
    })
}

/// Refuses an edit that declares a name twice, or changes what a name outside it refers to.
pub(super) fn compare(
    (old_source, old): (&[u8], &[Binding]),
    (new_source, new): (&[u8], &[Binding]),
    changes: &[Change],
) -> Result<(), EditError> {
    let line = |old: &Binding| line_at(old_source, old.span.start());
    let kept = |(binding, is_changed): (_, bool)| (!is_changed).then_some(binding);
    let new_marked = || marked(new, changes, |change| &change.new);
    let pairs = || {
        let old = marked(old, changes, |change| &change.old).filter_map(kept);
        old.zip(new_marked().filter_map(kept))
    };

    if let Some((added, _)) =
        new_marked().find(|&(new, is_added)| is_added && new.role == Role::Duplicate)
    {
        let change = changes.iter().find(|change| change.new.contains(&added.span.start()));
        let line = line_at(old_source, change.map_or(0, |change| change.old.start));
        return Err(EditError::Clash { name: added.name(new_source), line });
    }

    // What each declaration that stays has become, and the reverse.
    let (mut successors, mut origins) = (HashMap::default(), HashMap::default());
    for (old, new) in pairs().filter(|(old, _)| old.declares()) {
        successors.insert(old.symbol, new.symbol);
        let is_merged = *origins.entry(new.symbol).or_insert(old.symbol) != old.symbol;
        if is_merged || (new.role == Role::Duplicate && old.role != Role::Duplicate) {
            return Err(EditError::Clash { name: new.name(new_source), line: line(old) });
        }
    }

    // What each new declaration stands in for.
    let mut adopted = HashMap::default();
    let group = |binding: &Binding| binding.symbol.map(SymbolId::group);
    for (old, new) in pairs().filter(|(old, _)| !old.declares()) {
        if new.symbol.is_none() && old.symbol.is_some() && old.role != Role::Debug {
            return Err(EditError::StillUsed { name: new.name(new_source), line: line(old) });
        }
        let is_same = match successors.get(&group(old)).filter(|_| old.role != Role::Detached) {
            Some(&successor) => successor == group(new),
            None if old.role == Role::Special || new.role == Role::Special => {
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
    Ok(())
}
