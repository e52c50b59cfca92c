//! Telling from the declarations alone that an edit leaves the meaning of every old name as it was.
//!
//! Comparing each name before and after costs more than all the rest of an edit. Most edits remove
//! no declaration, and declare only names that the old text has nowhere.

use std::ops::Range;

use foldhash::HashSet;

use super::naming::{covered_special_register, stem};
use super::splice::Change;
use crate::base::span::Spanned;
use crate::lex::bytes::is_word_byte;
use crate::symbols::symbol::Declaration;
use crate::symbols::walk::Node;
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;

/// Each new name costs a search of the text. Past this many, the full comparison is quicker.
const MOST_SEARCHES: usize = 64;

/// Returns false if the `changes` that made `new` cannot have changed what a name refers to.
pub(super) fn may_rebind<I>(
    (old_source, old): (&[u8], &Module<I>),
    new: &Module<I>,
    changes: &[Change],
) -> bool {
    let mut is_suspect = false;
    if changes.iter().any(|change| !change.old.is_empty()) {
        old.walk_with_symbols(|_, symbols| {
            let is_removed = |offset| is_inside(changes, |it| &it.old, offset);
            is_suspect |= symbols.declared().any(|symbol| is_removed(symbol.span().start()));
        });
    }

    let is_new = |offset| is_inside(changes, |it| &it.new, offset);
    // The end of the latest new block or function, whose names no old code can see.
    let (mut private_end, mut stems) = (0, HashSet::default());
    new.walk_with_symbols(|node, symbols| {
        let opened = match node {
            Node::Item(Item::Function(function)) => Some(function.span()),
            Node::Statement(Statement::Block(block)) => Some(block.span()),
            _ => None,
        };
        if let Some(span) = opened.filter(|span| is_new(span.start())) {
            private_end = span.end().max(private_end);
        }
        for symbol in symbols.declared().filter(|symbol| is_new(symbol.span().start())) {
            let name = symbol.declared_name();
            let is_function = matches!(symbol.declaration(), Declaration::Function(_));
            is_suspect |= covered_special_register(name, symbol.count()).is_some();
            if is_function || symbol.span().start() >= private_end {
                stems.insert(stem(name));
            }
        }
    });
    is_suspect || stems.len() > MOST_SEARCHES || stems.iter().any(|it| has_word(old_source, it))
}

/// Whether `offset` is in the old or the new text of a change, as `side` chooses.
fn is_inside(changes: &[Change], side: fn(&Change) -> &Range<usize>, offset: usize) -> bool {
    let passed = changes.partition_point(|change| side(change).end <= offset);
    changes.get(passed).is_some_and(|change| side(change).contains(&offset))
}

/// Whether `text` has a word that ends in `stem`, or in `stem` and a number, and may be just that.
fn has_word(text: &[u8], stem: &str) -> bool {
    memchr::memmem::find_iter(text, stem).any(|start| {
        let follows_letter = text[..start].last().is_some_and(u8::is_ascii_alphabetic);
        let mut rest = text[start + stem.len()..].iter().skip_while(|it| it.is_ascii_digit());
        // A `%` starts a name wherever it stands, as in `bra%next`.
        (!follows_letter || stem.starts_with('%'))
            && !rest.next().is_some_and(|&it| is_word_byte(it))
    })
}
