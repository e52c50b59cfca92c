//! Where each name is written and what it means, and whether an edit keeps those meanings.

use std::ops::Range;

use foldhash::HashMap;
use ptx_grammar::collect::CollectVec;

use super::error::{EditError, Refusal};
use super::naming::{covered_special_register, stem};
use super::splice::{Change, Kind, old_offset};
use crate::base::span::{Span, Spanned};
use crate::base::suggest::quoted;
use crate::instruction::set::InstructionSet;
use crate::lex::stream::PtxTokenStream;
use crate::symbols::mentions::{Mention, Mentions, Usage};
use crate::symbols::symbol::{Declaration, SymbolId};
use crate::symbols::table::SymbolTable;
use crate::symbols::walk::Node;
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;

/// A name in the text.
#[derive(Clone, Copy)]
pub(super) struct WrittenName {
    /// The name, or for a name in a range the whole of `case<3>`.
    pub span: Span,
    pub symbol: Option<SymbolId>,
    pub usage: NameUse,
    /// The innermost function or block around it, or else the whole text.
    scope: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NameUse {
    Declaration,
    /// A declaration such as `%r<8>`.
    Range,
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
        matches!(self.usage, NameUse::Declaration | NameUse::Range | NameUse::Reserved)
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

/// Returns the names of a module in the order written. `observe` sees each of them on the way.
pub(super) fn collect<'a, I: InstructionSet>(
    source: &[u8],
    module: &'a Module<I>,
    observe: &mut dyn FnMut(&Mention<'_, 'a>, &SymbolTable<'a>),
) -> Result<Vec<WrittenName>, EditError> {
    let (mut mentions, mut names) = (Mentions::new(module), Vec::<WrittenName>::new());
    let mut scopes = vec![Span::new(0, source.len())];
    module.walk_with_symbols(|node, symbols| {
        let opened = match node {
            Node::Item(item @ Item::Function(_)) => Some(item.span()),
            Node::Statement(Statement::Block(block)) => Some(block.span),
            _ => None,
        };
        scopes.truncate(symbols.depth() + usize::from(opened.is_none()));
        scopes.extend(opened);
        mentions.for_each(&node, symbols, &mut |mention| {
            let span = mention.locate(source, names.last().map_or(Span::default(), |it| it.span));
            debug_assert!(span.is_some(), "the tree was parsed from this text");
            let declaration = mention.symbol.map(|symbol| symbol.declaration());
            let is_function = matches!(declaration, Some(Declaration::Function(_)));
            names.push(WrittenName {
                span: span.unwrap_or(mention.within),
                symbol: mention.symbol.map(|symbol| symbol.id()),
                usage: usage_of(&mention),
                scope: scopes[if is_function { 0 } else { symbols.depth() }],
            });
            observe(&mention, symbols);
        });
    });
    mentions.finish()?;
    Ok(names)
}

fn usage_of(mention: &Mention<'_, '_>) -> NameUse {
    match (mention.usage, mention.symbol) {
        (Usage::Declaration, Some(symbol)) => match symbol.count() {
            count if covered_special_register(mention.name, count).is_some() => NameUse::Reserved,
            Some(_) => NameUse::Range,
            None => NameUse::Declaration,
        },
        (Usage::InRange(_, number), _) => NameUse::InRange(number),
        (Usage::Debug, _) => NameUse::Debug,
        (_, Some(symbol)) if symbol.special_register().is_some() => NameUse::Special,
        (_, Some(symbol)) if symbol.number().is_some() => NameUse::Member,
        _ => NameUse::Use,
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

/// Refuses an edit that changes what a name outside it refers to, or whose own names are hidden.
pub(super) fn compare(
    (old_source, old): (&[u8], &[WrittenName]),
    (new_source, new): (&[u8], &[WrittenName]),
    changes: &[Change],
) -> Result<(), EditError> {
    let refuse = |name: &WrittenName, fault: &str| {
        let message = format!("{} {fault}", quoted(&name.name(new_source)));
        let offset = old_offset(changes, name.span.start());
        Err(EditError::at(old_source, offset, Refusal::Binding, &message))
    };
    let kept = |(binding, is_changed): (_, bool)| (!is_changed).then_some(binding);
    let new_marked = || marked(new, changes, |change| &change.new);
    let pairs = || {
        let old = marked(old, changes, |change| &change.old).filter_map(kept);
        old.zip(new_marked().filter_map(kept))
    };
    let added = new_marked().filter_map(|(new, is_added)| is_added.then_some(new)).collect_vec();
    // This is told last, since a captured use of the special register says more.
    let mut reserved = added.iter().copied().find(|new| new.usage == NameUse::Reserved);

    // What each declaration that stays has become, and the reverse.
    let (mut successors, mut origins) = (HashMap::default(), HashMap::default());
    for (old, new) in pairs().filter(|(old, _)| old.declares()) {
        if [old.usage, new.usage].contains(&NameUse::Reserved)
            && old.name(old_source) != new.name(new_source)
        {
            reserved.get_or_insert(new);
        }
        successors.insert(old.symbol, new.symbol);
        if origins.entry(new.symbol).or_insert((old.symbol, new)).0 != old.symbol {
            return refuse(new, "would be declared twice");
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
            return refuse(new, "is used here, and would not be declared");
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
            return refuse(new, "would no longer refer to the same declaration");
        }
    }

    let declared = NewDeclarations::new(&added, new_source);
    for used in added.iter().filter(|name| !name.declares()) {
        if let Some(&(_, old)) = origins.get(&group(used))
            && declared.is_hidden(&used.name(new_source), old.scope)
        {
            return refuse(
                old,
                "is declared here, which hides the new declaration of that name from the new code; choose another name",
            );
        }
    }
    let fault = "would cover or uncover a special register, which ptxas reads whatever is declared";
    reserved.map_or(Ok(()), |name| refuse(name, fault))
}

/// The outermost scopes in which new code declares each name or range, in order.
struct NewDeclarations(Vec<((String, bool), usize, usize)>);

impl NewDeclarations {
    fn new(added: &[&WrittenName], source: &[u8]) -> Self {
        let mut all = added
            .iter()
            .filter(|name| name.declares())
            .map(|it| {
                ((it.name(source), it.usage == NameUse::Range), it.scope.start(), it.scope.end())
            })
            .collect_vec();
        all.sort();
        all.dedup_by(|(key, start, _), (outer_key, _, end)| key == outer_key && start < end);
        Self(all)
    }

    /// Whether a declaration of `name` in the scope `inner` hides one of these.
    fn is_hidden(&self, name: &str, inner: Span) -> bool {
        let range = Some((stem(name), true)).filter(|(prefix, _)| *prefix != name);
        [(name, false)].into_iter().chain(range).any(|key| {
            let is_before = |((name, is_range), start, _): &((String, _), _, _)| {
                ((name.as_str(), *is_range), *start) < (key, inner.start())
            };
            let nearest = self.0[..self.0.partition_point(is_before)].last();
            nearest.is_some_and(|((name, is_range), _, end)| {
                (name.as_str(), *is_range) == key && inner.end() <= *end
            })
        })
    }
}
