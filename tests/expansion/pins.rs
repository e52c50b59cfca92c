//! The names of the built-in forms stay where they are when a newer manual adds a form.

use std::collections::BTreeMap;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use crate::{builtin_blocks, compile};

/// Returns each form's name with its lines, from the tables in the generated code.
fn lines_by_name(block: TokenStream) -> BTreeMap<String, String> {
    fn gather(code: TokenStream, found: &mut BTreeMap<String, String>) {
        let tokens = Vec::from_iter(code);
        let field = |name: &str| {
            let is_key = |pair: &[TokenTree]| {
                matches!(&pair[0], TokenTree::Ident(key) if key == name) && is_mark(&pair[1], ':')
            };
            tokens.windows(2).position(is_key).map(|key| &tokens[key + 2..])
        };
        if let (Some([name, ..]), Some([_, lines, ..])) = (field("name"), field("syntax")) {
            found.insert(name.to_string(), lines.to_string());
        }
        for token in tokens {
            if let TokenTree::Group(group) = token {
                gather(group.stream(), found);
            }
        }
    }
    let mut found = BTreeMap::new();
    gather(compile::family(block).unwrap(), &mut found);
    found
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// Returns the positions among `tokens` at which a form starts, and that after the last one.
fn form_boundaries(tokens: &[TokenTree]) -> Vec<usize> {
    let end = tokens.iter().position(|token| token.to_string() == "where").unwrap();
    let starts_statement = |at: usize| {
        at == 0
            || is_mark(&tokens[at - 1], ';')
            // A definition may lack its semicolon.
            || (at >= 2 && is_mark(&tokens[at - 2], '=') && matches!(tokens[at - 1], TokenTree::Group(_)))
    };
    let is_form = |at: usize| {
        let mut statement = tokens[at..end].iter().take_while(|token| !is_mark(token, ';'));
        (matches!(tokens[at], TokenTree::Ident(_)) || is_mark(&tokens[at], '@'))
            && !statement.any(|token| is_mark(token, '='))
    };
    // The manual writes a branch twice, with a guard and without, and the two lines are one form.
    let is_twin = |at: usize| at > 0 && is_mark(&tokens[0], '@');
    let mut places =
        Vec::from_iter((0..end).filter(|&at| starts_statement(at) && is_form(at) && !is_twin(at)));
    places.extend(Some(end).filter(|&end| is_mark(&tokens[end - 1], ';')));
    places
}

#[test]
fn inserting_a_form_anywhere_moves_no_name() {
    let mut insertions = 0;
    for (family, block) in builtin_blocks() {
        let mut tokens = Vec::from_iter(block);
        // Only the pins matter here: a rule for all forms need not suit the new one.
        let Some(TokenTree::Group(entries)) = tokens.pop() else { panic!("{family}") };
        let entries = Vec::from_iter(entries.stream());
        let entries = entries.split_inclusive(|token| is_mark(token, ';'));
        let is_pin = |entry: &&[TokenTree]| entry[0].to_string() == "name";
        let pins = TokenStream::from_iter(entries.filter(is_pin).flatten().cloned());
        let names = |forms: &[TokenTree]| lines_by_name(quote!(#(#forms)* { #pins }));

        let pinned = Vec::from_iter(pins.clone().into_iter().map(|token| format!("\"{token}\"")));
        let mut before = names(&tokens);
        before.retain(|name, _| pinned.contains(name));
        assert!(!before.is_empty(), "{family}");
        let is_word =
            |pair: &&[TokenTree]| !is_mark(&pair[0], '@') && matches!(pair[1], TokenTree::Ident(_));
        let after_guard = tokens.windows(2).find(is_word).filter(|_| is_mark(&tokens[0], '@'));
        let mnemonic = after_guard.map_or(&tokens[0], |pair| &pair[1]);
        for place in form_boundaries(&tokens) {
            let mut longer = tokens.clone();
            longer.splice(place..place, quote!(#mnemonic.newer.b32 d, a;));
            let after = names(&longer);
            assert!(after.values().any(|lines| lines.contains(".newer")), "{family} at {place}");
            for (name, lines) in &before {
                assert_eq!(after.get(name), Some(lines), "{family} at {place}");
            }
            insertions += 1;
        }
    }
    assert!(insertions > 800, "{insertions}");
}

#[test]
fn a_pin_by_position_keeps_its_meaning() {
    let names = lines_by_name(quote!(a.newer; a.b32; where { name First; }));
    assert!(names["\"First\""].contains("a.newer"));
}
