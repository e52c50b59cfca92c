//! Warnings, which a macro cannot issue directly on stable Rust.
//!
//! Each is the use of a deprecated field. The compiler marks `field: value` from end to end, so
//! these two tokens take the spans of the first and the last token at fault.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::ident;
use crate::compile::lint::Warning;

pub(in crate::compile) fn warnings(warnings: &[Warning]) -> TokenStream {
    warnings.iter().map(warning).collect()
}

fn warning(warning: &Warning) -> TokenStream {
    let (name, at) = (warning.lint.name(), &warning.at);
    let note = at.with_quote(format_args!(
        "{}\nhelp: {}\nnote: `where {{ allow {name}; }}` turns this warning off",
        warning.message, warning.hint
    ));
    let (declared, used) = (ident(name), Ident::new(name, at.first));
    let mut value = Literal::u8_unsuffixed(0);
    value.set_span(at.last);
    quote! {
        #[allow(dead_code, non_camel_case_types)]
        const _: () = {
            struct ptx_warning { #[deprecated(note = #note)] #declared: ::core::primitive::u8 }
            let _ = ptx_warning { #used: #value };
        };
    }
}
