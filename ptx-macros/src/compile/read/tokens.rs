//! The notation's own tokens, made from Rust tokens or from a string literal.

use std::rc::Rc;

use proc_macro2::{Delimiter, Literal, TokenStream, TokenTree};

use crate::compile::error::{Errors, Place};

const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) at: Place,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    /// Letters, digits and underscores. `1d` and `128B` are words too.
    Word(String),
    Punct(char),
    /// With its opening character.
    Group(char, Vec<Token>),
    /// A string inside a group.
    Text(String),
    /// Anything that the notation has no use for.
    Stray(String),
}

impl Token {
    pub(super) fn text(&self) -> String {
        match &self.kind {
            Kind::Word(text) | Kind::Stray(text) => text.clone(),
            Kind::Punct(character) => character.to_string(),
            Kind::Text(text) => format!("{text:?}"),
            Kind::Group(open, tokens) => format!("{open}{}{}", spell(tokens), closer(*open)),
        }
    }
}

/// Tokens as the manual would print them.
pub(super) fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if text.ends_with(',') {
            text.push(' ');
        }
        text += &token.text();
    }
    text
}

fn closer(open: char) -> char {
    match open {
        '{' => '}',
        '[' => ']',
        _ => ')',
    }
}

pub(super) fn tokens(input: TokenStream, errors: &mut Errors) -> Vec<Token> {
    let mut tokens = Vec::new();
    convert(input, 0, &mut tokens, errors);
    tokens
}

fn convert(input: TokenStream, depth: usize, tokens: &mut Vec<Token>, errors: &mut Errors) {
    for tree in input {
        let at = Place::new(tree.span());
        let kind = match tree {
            TokenTree::Ident(ident) => word(ident.to_string().trim_start_matches("r#")),
            TokenTree::Punct(punct) => Kind::Punct(punct.as_char()),
            TokenTree::Literal(literal) => {
                convert_literal(literal, depth, tokens, errors);
                continue;
            }
            TokenTree::Group(_) if depth == MAX_DEPTH => {
                Kind::Stray("groups nested too deeply".to_owned())
            }
            TokenTree::Group(group) => {
                let open = match group.delimiter() {
                    Delimiter::Brace => '{',
                    Delimiter::Bracket => '[',
                    Delimiter::Parenthesis => '(',
                    // A fragment that `macro_rules!` passed on.
                    Delimiter::None => {
                        convert(group.stream(), depth, tokens, errors);
                        continue;
                    }
                };
                // A comment that starts with `///` arrives as an attribute.
                if open == '['
                    && matches!(tokens.last(), Some(Token { kind: Kind::Punct('#'), .. }))
                    && group.stream().to_string().starts_with("doc")
                {
                    tokens.pop();
                    continue;
                }
                let mut inner = Vec::new();
                convert(group.stream(), depth + 1, &mut inner, errors);
                Kind::Group(open, inner)
            }
        };
        tokens.push(Token { kind, at });
    }
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn word(text: &str) -> Kind {
    if text.chars().all(is_word_character) {
        Kind::Word(text.to_owned())
    } else {
        Kind::Stray(text.to_owned())
    }
}

fn convert_literal(literal: Literal, depth: usize, tokens: &mut Vec<Token>, errors: &mut Errors) {
    let (text, at) = (literal.to_string(), Place::new(literal.span()));
    // Rust reads `1.2d` as one number; here it is two words.
    if text.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        return lex(&text, &at, false, tokens, errors);
    }
    match syn::Lit::new(literal) {
        syn::Lit::Str(string) if depth > 0 => {
            tokens.push(Token { kind: Kind::Text(string.value()), at })
        }
        syn::Lit::Str(string) if string.value().contains([';', '=', '.']) => {
            lex(&string.value(), &at, true, tokens, errors)
        }
        _ => tokens.push(Token { kind: Kind::Stray(text), at }),
    }
}

/// Lexes text that Rust could not, or that it took for one literal.
fn lex(
    text: &str,
    literal: &Place,
    quotes_lines: bool,
    tokens: &mut Vec<Token>,
    errors: &mut Errors,
) {
    let mut current = Vec::new();
    let mut open_groups: Vec<(char, Place, Vec<Token>)> = Vec::new();
    for line in text.trim_start_matches('\u{feff}').lines() {
        let at = Place { line: quotes_lines.then(|| Rc::from(line.trim())), ..literal.clone() };
        let mut rest = line.split("//").next().unwrap_or_default().trim_start();
        while let Some(first) = rest.chars().next() {
            let length = if is_word_character(first) {
                rest.find(|next| !is_word_character(next)).unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
            let (found, after) = rest.split_at(length);
            rest = after.trim_start();
            if matches!(first, '{' | '[' | '(') && open_groups.len() < MAX_DEPTH {
                open_groups.push((first, at.clone(), std::mem::take(&mut current)));
            } else if let Some((open, at, outer)) =
                open_groups.pop_if(|(open, ..)| closer(*open) == first)
            {
                let inner = std::mem::replace(&mut current, outer);
                current.push(Token { kind: Kind::Group(open, inner), at });
            } else {
                let kind = if first.is_ascii_punctuation() && first != '_' {
                    Kind::Punct(first)
                } else {
                    word(found)
                };
                current.push(Token { kind, at: at.clone() });
            }
        }
    }
    match open_groups.pop() {
        Some((open, at, _)) => {
            errors.push(at.error(format!("`{open}` is never closed by `{}`", closer(open))))
        }
        None => tokens.append(&mut current),
    }
}
