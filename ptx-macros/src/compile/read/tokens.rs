//! The notation's own tokens, made from Rust tokens or from a string literal.

use std::rc::Rc;

use proc_macro2::{Delimiter, Literal, TokenStream, TokenTree};

use crate::compile::error::{Errors, Place, Quoted};

const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) at: Place,
    /// The `///` comments before the token, and those after it if it is the last of its group.
    pub(super) docs: String,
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
    /// A line of a `///` comment, until it is attached to a token.
    Doc(String),
}

impl Token {
    fn new(kind: Kind, at: Place) -> Self {
        Self { kind, at, docs: String::new() }
    }

    pub(super) fn text(&self) -> String {
        match &self.kind {
            Kind::Word(text) | Kind::Stray(text) | Kind::Doc(text) => text.clone(),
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

/// Returns the doc comments of `tokens`, without those inside their groups.
pub(super) fn docs(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.docs.as_str()).collect()
}

/// Moves each line of a comment into the token after it, or else into the last token.
fn attach_docs(tokens: Vec<Token>) -> Vec<Token> {
    let (mut kept, mut docs) = (Vec::with_capacity(tokens.len()), String::new());
    for mut token in tokens {
        if let Kind::Doc(line) = &token.kind {
            docs += line.strip_prefix(' ').unwrap_or(line);
            docs.push('\n');
        } else {
            token.docs = std::mem::take(&mut docs);
            kept.push(token);
        }
    }
    if let Some(last) = kept.last_mut() {
        last.docs += &docs;
    }
    kept
}

/// Returns the text of `doc = "text"`.
fn doc_text(attribute: TokenStream) -> Option<String> {
    match attribute.into_iter().nth(2)? {
        TokenTree::Literal(literal) => match syn::Lit::new(literal) {
            syn::Lit::Str(text) => Some(text.value()),
            _ => None,
        },
        _ => None,
    }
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
    attach_docs(tokens)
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
                    let text = doc_text(group.stream());
                    tokens.extend(text.map(|text| Token::new(Kind::Doc(text), at)));
                    continue;
                }
                let mut inner = Vec::new();
                convert(group.stream(), depth + 1, &mut inner, errors);
                Kind::Group(open, attach_docs(inner))
            }
        };
        tokens.push(Token::new(kind, at));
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
            tokens.push(Token::new(Kind::Text(string.value()), at))
        }
        syn::Lit::Str(string) if string.value().contains([';', '=', '.']) => {
            lex(&string.value(), &at, true, tokens, errors)
        }
        _ => tokens.push(Token::new(Kind::Stray(text), at)),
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
    for (number, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
        let shown: Rc<str> = Rc::from(line.trim());
        let (code, comment) = line.split_once("//").unwrap_or((line, ""));
        let mut rest = code.trim_start();
        while let Some(first) = rest.chars().next() {
            let length = if is_word_character(first) {
                rest.find(|next| !is_word_character(next)).unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
            let (found, after) = rest.split_at(length);
            let (start, end) = (code.len() - rest.len(), code.len() - after.len());
            let quoted = quotes_lines.then(|| Quoted {
                line: Rc::clone(&shown),
                start: (number, start),
                end: (number, end),
            });
            let at = Place { quoted, ..literal.clone() };
            rest = after.trim_start();
            if matches!(first, '{' | '[' | '(') && open_groups.len() < MAX_DEPTH {
                open_groups.push((first, at, std::mem::take(&mut current)));
            } else if let Some((open, at, outer)) =
                open_groups.pop_if(|(open, ..)| closer(*open) == first)
            {
                let inner = std::mem::replace(&mut current, outer);
                current.push(Token::new(Kind::Group(open, attach_docs(inner)), at));
            } else {
                let kind = if first.is_ascii_punctuation() && first != '_' {
                    Kind::Punct(first)
                } else {
                    word(found)
                };
                current.push(Token::new(kind, at));
            }
        }
        if let Some(text) = comment.strip_prefix('/').filter(|text| !text.starts_with('/')) {
            current.push(Token::new(Kind::Doc(text.to_owned()), literal.clone()));
        }
    }
    match open_groups.pop() {
        Some((open, at, _)) => {
            errors.push(at.error(format!("`{open}` is never closed by `{}`", closer(open))))
        }
        None => tokens.append(&mut current),
    }
}
