//! The macros' work, on `proc_macro2` alone so that tests and fuzzers can run it.
//!
//! A block goes through four stages: `read` turns tokens into the model in `notation`, `validate`
//! resolves that into the one in `family`, `name` fills in Rust names, and `expand` emits code.

mod entry;
mod error;
mod expand;
mod family;
mod name;
mod notation;
mod read;
mod validate;
mod vocabulary;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

use error::Errors;

pub(crate) fn family(input: TokenStream) -> syn::Result<TokenStream> {
    let (support, input) = split_support_path(input);
    let mut errors = Errors::default();
    let block = read::block(input, &mut errors);
    let mut family = validate::family(block, &mut errors);
    errors.finish()?;
    name::assign(&mut family);
    Ok(expand::family(&family, &support))
}

pub(crate) fn set(input: TokenStream) -> syn::Result<TokenStream> {
    let (support, input) = split_support_path(input);
    expand::set(&syn::parse2(input)?, &support)
}

/// `ptx-instructions` starts the input with `#(path)`, so that its users need no `ptx-core`.
fn split_support_path(input: TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens = input.clone().into_iter();
    match (tokens.next(), tokens.next()) {
        (Some(TokenTree::Punct(hash)), Some(TokenTree::Group(path)))
            if hash.as_char() == '#' && path.delimiter() == Delimiter::Parenthesis =>
        {
            (path.stream(), tokens.collect())
        }
        _ => (quote!(::ptx_core::macro_support), input),
    }
}
