//! Turns the syntax lines of the NVIDIA PTX manual into typed instructions.
//!
//! Most crates use these macros through `ptx-instructions`, whose documentation describes the
//! notation. With this crate and `ptx-core` alone, they define a private set of instructions
//! without compiling the built-in ones.

mod compile;

use proc_macro::TokenStream;

/// Declares a struct for each form of a Syntax block, an enum for each of its sets, and an enum
/// of all the forms.
#[proc_macro]
pub fn ptx_instruction(input: TokenStream) -> TokenStream {
    compile::family(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Declares an enum whose variants hold instruction families or other sets, and makes it a set.
#[proc_macro]
pub fn ptx_instruction_set(input: TokenStream) -> TokenStream {
    compile::set(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}
