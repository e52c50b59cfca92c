//! How many copies of a statement inlining and unrolling may put in one PTX function.
//!
//! Functions are known by their names alone. So two calls prove nothing if the name is overloaded,
//! or if an earlier declaration forbids inlining.

use foldhash::{HashMap, HashSet};

use super::subject::File;
use crate::base::span::Span;
use crate::source::inline::outline::{Outline, Site};
use crate::source::inline::token::{Kind, Token};

/// The longest chain of single calls that is followed.
const MOST_CALLERS: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Copies {
    One,
    /// One function has two calls that lead to it, and this is the second.
    Two(Span),
    Unknown,
}

/// What the calls in a file say of each function that they name.
pub(super) struct Calls<'a> {
    tokens: &'a [Token<'a>],
    callers: HashMap<&'a [u8], Callers>,
}

#[derive(Clone, Copy)]
enum Callers {
    /// It has one call, in this place.
    Single(Site),
    Several(Copies),
}

impl<'a> Calls<'a> {
    pub fn new(file: File<'a>) -> Self {
        let File { source, written, tokens, options } = file;
        let in_macros = words_in_directives(written);
        let outline = Outline::new(source, tokens, options, true);
        let mut calls = HashMap::<&[u8], Vec<Site>>::default();
        for call in outline.calls {
            calls.entry(tokens[call.keyword].text).or_default().push(call);
        }
        let mut definitions = HashMap::<&[u8], usize>::default();
        for name in outline.function_names {
            *definitions.entry(tokens[name].text).or_default() += 1;
        }
        let judge = |(name, sites): (&'a [u8], Vec<Site>)| {
            let is_overloaded = definitions.get(name).is_some_and(|&count| count > 1);
            let are_together = |pair: &&[Site]| pair[0].function == pair[1].function;
            let are_both_compiled = |pair: &&[Site]| {
                pair[0].arm == pair[1].arm && pair.iter().all(|it| !it.is_conditional)
            };
            let mut pairs = sites.windows(2).filter(are_together);
            let is_apart = pairs.clone().next().is_none()
                && sites.iter().all(|site| !site.is_inlinable && !site.may_repeat);
            let callers = match (&sites[..], pairs.find(are_both_compiled)) {
                (_, Some(pair)) if !is_overloaded => {
                    Callers::Several(Copies::Two(tokens[pair[1].keyword].span))
                }
                // A macro that holds no `asm` is not expanded, so its calls are not seen.
                _ if in_macros.contains(name) => Callers::Several(Copies::Unknown),
                _ if is_apart => Callers::Several(Copies::One),
                (&[only], _) => Callers::Single(only),
                _ => Callers::Several(Copies::Unknown),
            };
            (name, callers)
        };
        Self { tokens, callers: calls.into_iter().map(judge).collect() }
    }

    pub fn copies_of(&self, statement: &Site) -> Copies {
        let (mut site, mut is_sure, mut may_repeat) = (*statement, true, false);
        for _ in 0..MOST_CALLERS {
            (is_sure, may_repeat) =
                (is_sure && !site.is_conditional, may_repeat || site.may_repeat);
            let callers = match site.is_inlinable {
                true => {
                    site.name.and_then(|name| self.callers.get(self.tokens[name].text).copied())
                }
                false => Some(Callers::Several(Copies::One)),
            };
            match callers {
                Some(Callers::Single(call)) => site = call,
                Some(Callers::Several(Copies::One)) if !may_repeat => return Copies::One,
                Some(Callers::Several(two @ Copies::Two(_))) if is_sure => return two,
                _ => break,
            }
        }
        Copies::Unknown
    }
}

fn words_in_directives<'a>(tokens: &[Token<'a>]) -> HashSet<&'a [u8]> {
    let (mut words, mut is_inside) = (HashSet::default(), false);
    for token in tokens {
        match token.kind {
            Kind::Directive | Kind::DirectiveEnd => is_inside = token.kind == Kind::Directive,
            Kind::Word if is_inside => _ = words.insert(token.text),
            _ => {}
        }
    }
    words
}
