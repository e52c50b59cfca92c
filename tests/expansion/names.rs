//! The Rust names of the built-in set, which are public API.

use std::fmt::Write;

use quote::ToTokens;

use crate::{builtin_blocks, code, read_block};

/// The name of each type of a family, with its fields or variants.
fn declared_names(family: &str, block: &str) -> Vec<(String, Vec<String>)> {
    let file: syn::File =
        syn::parse_file(&code::family(&read_block(family, block).unwrap())).unwrap();
    let names = |item: &syn::Item| match item {
        syn::Item::Struct(item) => {
            let field = |field: &syn::Field| {
                format!("{}: {}", field.ident.to_token_stream(), short_type(&field.ty))
            };
            Some((
                item.ident.to_string(),
                item.fields.iter().map(field).filter(|field| field != "span: Span").collect(),
            ))
        }
        syn::Item::Enum(item) => Some((
            item.ident.to_string(),
            item.variants.iter().map(|variant| variant.ident.to_string()).collect(),
        )),
        _ => None,
    };
    file.items.iter().filter_map(names).collect()
}

fn short_type(type_: &syn::Type) -> String {
    let text = type_.to_token_stream().to_string().replace(' ', "");
    text.split('<')
        .filter_map(|path| path.rsplit("::").next())
        .collect::<Vec<_>>()
        .join("<")
        .replace("Operand", "")
}

#[test]
fn names_are_short_and_end_in_no_tie_breaking_number() {
    for (family, block) in builtin_blocks() {
        for (type_, members) in declared_names(&family, &block) {
            for name in
                members.iter().filter_map(|member| member.split(':').next()).chain([type_.as_str()])
            {
                assert!(name.len() <= 40, "{family}: {name}");
                // A name may end in a number only if a word of the manual does.
                let digits = name.bytes().rev().take_while(u8::is_ascii_digit).count();
                let ending = name[name.len().saturating_sub(digits + 1)..]
                    .trim_start_matches('_')
                    .to_lowercase();
                let words = block.to_lowercase().replace([' ', '\n', ':', '_', '.', '['], "");
                assert!(digits == 0 || words.contains(&ending), "{family}: {name}");
            }
        }
    }
}

#[test]
fn no_name_has_changed() {
    let mut listing = String::new();
    for (family, block) in builtin_blocks() {
        for (type_, members) in declared_names(&family, &block) {
            writeln!(listing, "{family}::{type_} {{ {} }}", members.join(", ")).unwrap();
        }
    }
    insta::assert_snapshot!(listing);
}
