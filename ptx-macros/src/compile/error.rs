//! Gathering the mistakes of one invocation.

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
    /// The line, if the tokens are inside a string literal, where no caret can point.
    pub(super) line: Option<Rc<str>>,
}

impl Place {
    pub(super) fn new(span: Span) -> Self {
        Self { first: span, last: span, line: None }
    }

    pub(super) fn through(&self, end: &Self) -> Self {
        Self { last: end.last, ..self.clone() }
    }

    pub(super) fn error(&self, message: impl Display) -> syn::Error {
        // Two tokens give the error a range, which stable Rust cannot make by joining spans.
        let (first, last) = (Ident::new("first", self.first), Ident::new("last", self.last));
        let quote =
            self.line.as_ref().map(|line| format!("\nin the line `{line}`")).unwrap_or_default();
        syn::Error::new_spanned(quote!(#first #last), format!("{message}{quote}"))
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
