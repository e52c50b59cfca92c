//! Gathering the mistakes of one invocation.

extern crate proc_macro;

use std::fmt::Display;
use std::rc::Rc;

use proc_macro2::{Ident, Span};
use quote::quote;

pub(super) type Result<T> = syn::Result<T>;

/// Where some tokens stand.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) first: Span,
    pub(super) last: Span,
    /// Set if the tokens are inside a string literal, where no caret can point.
    pub(super) quoted: Option<Quoted>,
}

/// Where some tokens stand inside a string literal.
#[derive(Clone, Debug)]
pub(super) struct Quoted {
    pub(super) line: Rc<str>,
    pub(super) start: Position,
    pub(super) end: Position,
}

/// A line and a column.
pub(super) type Position = (usize, usize);

impl Place {
    pub(super) fn new(span: Span) -> Self {
        Self { first: span, last: span, quoted: None }
    }

    pub(super) fn through(&self, end: &Self) -> Self {
        let mut place = Self { last: end.last, ..self.clone() };
        if let (Some(quoted), Some(last)) = (&mut place.quoted, &end.quoted) {
            quoted.end = last.end;
        }
        place
    }

    /// Returns where the tokens start and end. Outside a string, only the compiler knows.
    pub(super) fn extent(&self) -> Option<(Position, Position)> {
        if let Some(quoted) = &self.quoted {
            return Some((quoted.start, quoted.end));
        }
        let position = |span: proc_macro::Span| (span.line(), span.column());
        proc_macro::is_available()
            .then(|| (position(self.first.unwrap().start()), position(self.last.unwrap().end())))
    }

    /// Returns `message`, followed by the line if the tokens are inside a string.
    pub(super) fn with_quote(&self, message: impl Display) -> String {
        match &self.quoted {
            Some(quoted) => format!("{message}\nin the line `{}`", quoted.line),
            None => message.to_string(),
        }
    }

    pub(super) fn error(&self, message: impl Display) -> syn::Error {
        // Two tokens give the error a range, which stable Rust cannot make by joining spans.
        let (first, last) = (Ident::new("first", self.first), Ident::new("last", self.last));
        syn::Error::new_spanned(quote!(#first #last), self.with_quote(message))
    }

    pub(super) fn hinted(&self, message: impl Display, hint: impl Display) -> syn::Error {
        self.error(format!("{message}\nhelp: {hint}"))
    }
}

#[derive(Default)]
pub(super) struct Errors(Vec<syn::Error>);

impl Errors {
    pub(super) fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    pub(super) fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn finish(self) -> Result<()> {
        let combined = self.0.into_iter().reduce(|mut all, error| {
            all.combine(error);
            all
        });
        combined.map_or(Ok(()), Err)
    }
}

/// Suggests the nearest of `known`, or else lists them.
pub(super) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST_LIST: usize = 30;
    let mut known: Vec<&str> = known.into_iter().collect();
    known.sort_unstable();
    known.dedup();
    let distance = |other: &str| strsim::osa_distance(&word.to_lowercase(), &other.to_lowercase());
    match known.iter().min_by_key(|other| distance(other)) {
        None => "there is none to choose from".to_owned(),
        Some(near)
            if word.len() > 2 && distance(near) <= (word.len() / 3).max(1)
                || known.len() > LONGEST_LIST =>
        {
            format!("did you mean `{near}`?")
        }
        Some(_) => format!("choose from `{}`", known.join("`, `")),
    }
}
