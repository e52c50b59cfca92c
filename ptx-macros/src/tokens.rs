//! Making tokens of generated text.

use proc_macro::{Group, Span, TokenStream, TokenTree};

pub(crate) fn parse(code: &str) -> TokenStream {
    code.parse()
        .unwrap_or_else(|_| parse("::core::compile_error!{\"the generated code is malformed\"}"))
}

/// Parses `code`, and places each token outside its groups at `span`.
pub(crate) fn at(span: Span, code: &str) -> TokenStream {
    let place = |mut token: TokenTree| {
        token.set_span(span);
        token
    };
    parse(code).into_iter().map(place).collect()
}

/// Parses `code`, with the tokens of `holes` in place of the words `__0`, `__1` and so on.
pub(crate) fn fill(code: &str, holes: &[TokenStream]) -> TokenStream {
    fn replace(code: TokenStream, holes: &[TokenStream]) -> TokenStream {
        let hole = |word: String| holes.get(word.strip_prefix("__")?.parse::<usize>().ok()?);
        let replace = |token| match &token {
            TokenTree::Ident(word) if let Some(tokens) = hole(word.to_string()) => tokens.clone(),
            TokenTree::Group(group) => {
                TokenTree::from(Group::new(group.delimiter(), replace(group.stream(), holes)))
                    .into()
            }
            _ => token.into(),
        };
        code.into_iter().map(replace).collect()
    }
    replace(parse(code), holes)
}

/// Returns the path of what generated code uses: in `library`, or else in `ptx-core`.
pub(crate) fn support(library: Option<TokenStream>) -> TokenStream {
    fill("__0::macro_support", &[library.unwrap_or_else(|| parse("::ptx_core"))])
}

/// Returns a `compile_error!` that underlines the text from `first` to `last`.
pub(crate) fn error((first, last): (Span, Span), message: &str) -> TokenStream {
    TokenStream::from_iter([
        at(first, "::core::compile_error!"),
        at(last, &format!("{{ {message:?} }}")),
    ])
}
