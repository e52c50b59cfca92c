//! The code that the macro writes. A macro crate exports nothing else, so its source is included.

#[allow(dead_code)]
#[path = "../../ptx-macros/src/compile/mod.rs"]
mod compile;
mod laws;
mod mutations;
mod names;
mod pins;
mod warnings;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;

/// The input of each built-in family's invocation, by the family's name.
fn builtin_blocks() -> BTreeMap<String, TokenStream> {
    let isa = Path::new(env!("CARGO_MANIFEST_DIR")).join("ptx-instructions/src/isa");
    let chapters =
        fs::read_dir(isa).unwrap().filter_map(|chapter| fs::read_dir(chapter.unwrap().path()).ok());
    let invocation = |path: PathBuf| {
        let items = syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap().items;
        items.into_iter().find_map(|item| match item {
            syn::Item::Macro(item) => {
                Some((path.file_stem()?.to_str()?.to_owned(), item.mac.tokens))
            }
            _ => None,
        })
    };
    let blocks: BTreeMap<_, _> =
        chapters.flatten().map(|file| file.unwrap().path()).filter_map(invocation).collect();
    assert!(blocks.len() >= 219);
    blocks
}
