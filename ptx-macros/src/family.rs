//! `ptx_instruction!`.

use proc_macro::{Delimiter, Group, TokenStream, TokenTree};
use ptx_grammar::block::problem::Problem;
use ptx_grammar::block::read_among;

use crate::code::{self, support_alias};
use crate::extension;
use crate::source::Source;
use crate::tokens::{at, error, fill, parse, support};

pub(crate) fn expand(input: TokenStream, library: Option<TokenStream>) -> TokenStream {
    let (named, block) = extension::split_named(input.clone());
    let builtin_module = extension::builtin_module(&block);
    let source = Source::new(block);
    if let Some(library) = &library
        && let Some((name, span)) = extension::missing(&source, &named)
    {
        return fill(
            "__0::isa::__1::__extend! { __2 }",
            &[library.clone(), at(span, &name), input],
        );
    }
    let families = Vec::from_iter(named.iter().map(|named| &named.page));
    let outcome = read_among(&source.text, builtin_module.as_deref().unwrap_or(""), &families);
    let reading = match outcome {
        Ok(reading) => reading,
        Err(errors) => return errors.iter().map(|each| refusal(each, &source)).collect(),
    };
    let alias = support_alias(&reading.family);
    let import = fill(&format!("use __0 as {alias};"), &[support(library)]);
    let mut items = vec![import.clone()];
    // Only an extension has no text. Its first functions belong to the family that it extends.
    let base = named.first().filter(|_| reading.family.text.is_empty());
    for (index, (function, place)) in reading.family.functions.iter().enumerate() {
        items.push(match base.and_then(|base| base.functions.get(index)) {
            Some(path) => fill(
                &format!("#[allow(unused_imports)] use __0 as {alias}_{index};"),
                std::slice::from_ref(path),
            ),
            None => {
                let item =
                    format!("{alias}::prelude::__wrap!({} {alias}_{index} __0);", function.wrapper);
                fill(&item, &[at(source.spans(*place).0, &function.path)])
            }
        });
    }
    items.extend(reading.warnings.iter().filter_map(|each| warning(each, &source)));
    if let Some(module) = builtin_module {
        items.push(parse(&(code::family(&reading) + &extension::offer(&reading.family, &module))));
    } else {
        let [head, types, rest] = code::enclosed_family(&reading).map(|code| parse(&code));
        let body = Group::new(Delimiter::Brace, TokenStream::from_iter([import, types]));
        items.extend([head, TokenTree::from(body).into(), rest]);
    }
    items.into_iter().collect()
}

fn refusal(problem: &Problem, source: &Source) -> TokenStream {
    let note = problem
        .lint
        .map(|lint| format!("\nnote: `allow {};` in the `where` block accepts this", lint.name()));
    let message = format!("{problem}{}", note.unwrap_or_default());
    error(source.spans(problem.at), &source.with_quote(message, problem.at))
}

/// A macro cannot warn on stable Rust, so each warning is the use of a deprecated field.
///
/// The compiler underlines all of `field: value`, so those two get the spans of the first and the last token at fault.
fn warning(problem: &Problem, source: &Source) -> Option<TokenStream> {
    let (name, (first, last)) = (problem.lint?.name(), source.spans(problem.at));
    let note = format!("{problem}\nnote: `where {{ allow {name}; }}` turns this warning off");
    let note = source.with_quote(note, problem.at);
    let item = format!(
        "#[allow(dead_code, non_camel_case_types)]
        const _: () = {{
            struct ptx_warning {{ #[deprecated(note = {note:?})] {name}: ::core::primitive::u8 }}
            let _ = ptx_warning {{ __0: __1 }};
        }};"
    );
    Some(fill(&item, &[at(first, name), at(last, "0")]))
}
