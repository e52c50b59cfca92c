//! Turns the syntax lines of the NVIDIA PTX manual into typed instructions.
//!
//! Most crates use these macros through `ptx-instructions`, whose documentation describes the
//! notation. With this crate and `ptx-core` alone, they define a private set of instructions
//! without compiling the built-in ones.

mod code;
mod extension;
mod family;
mod set;
mod source;
mod tokens;

use proc_macro::{Delimiter, TokenStream, TokenTree};

/// Declares a struct for each form of a Syntax block, an enum for each of its sets, and an enum
/// of all the forms.
#[proc_macro]
pub fn ptx_instruction(input: TokenStream) -> TokenStream {
    let (library, input) = split_library_path(input);
    family::expand(input, library)
}

/// Declares an enum whose variants hold instruction families or other sets, and makes it a set.
#[proc_macro]
pub fn ptx_instruction_set(input: TokenStream) -> TokenStream {
    let (library, input) = split_library_path(input);
    set::expand(input, tokens::support(library)).unwrap_or_else(|errors| errors)
}

/// `ptx-instructions` starts the input with `#($crate)`, so that its users need no `ptx-core`.
fn split_library_path(input: TokenStream) -> (Option<TokenStream>, TokenStream) {
    let mut rest = input.clone().into_iter();
    match (rest.next(), rest.next()) {
        (Some(TokenTree::Punct(hash)), Some(TokenTree::Group(path)))
            if hash == '#' && path.delimiter() == Delimiter::Parenthesis =>
        {
            (Some(path.stream()), rest.collect())
        }
        _ => (None, input),
    }
}
