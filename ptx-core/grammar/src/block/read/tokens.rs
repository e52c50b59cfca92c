//! The notation's tokens. Comments and strings are written as in Rust.

use crate::block::problem::{Place, Problems};

const MAX_DEPTH: usize = 32;

#[derive(Debug)]
pub(in crate::block) struct Token {
    pub kind: Kind,
    pub at: Place,
    /// Whether a line end stands before the token.
    pub starts_line: bool,
    /// The `///` comments before the token, and those after it if it is the last of its group.
    pub docs: String,
}

#[derive(Debug)]
pub(in crate::block) enum Kind {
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
    pub fn text(&self) -> String {
        match &self.kind {
            Kind::Word(text) | Kind::Stray(text) | Kind::Doc(text) => text.clone(),
            Kind::Punct(character) => character.to_string(),
            Kind::Text(text) => format!("{text:?}"),
            Kind::Group(open, tokens) => format!("{open}{}{}", spell(tokens), closer(*open)),
        }
    }
}

/// Tokens as the manual would print them.
pub(in crate::block) fn spell(tokens: &[Token]) -> String {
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
pub(in crate::block) fn docs(tokens: &[Token]) -> String {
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

fn closer(open: char) -> char {
    match open {
        '{' => '}',
        '[' => ']',
        _ => ')',
    }
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\0')
}

pub(in crate::block) fn tokens(text: &str, problems: &mut Problems) -> Vec<Token> {
    attach_docs(lex(text, 0, problems))
}

/// Lexes the block if `offset` is 0, and else the contents of a string literal at that offset.
fn lex(text: &str, offset: usize, problems: &mut Problems) -> Vec<Token> {
    let (mut current, mut position) = (Vec::new(), 0);
    let mut open_groups: Vec<(char, Place, Vec<Token>)> = Vec::new();
    loop {
        let rest = text[position..].trim_start_matches(is_blank);
        let start = text.len() - rest.len();
        let starts_line = text.as_bytes()[position..start].contains(&b'\n');
        let Some(first) = rest.chars().next() else { break };
        let place = |length| Place { start: offset + start, end: offset + start + length };
        let (mut at, mut length) = (None, first.len_utf8());
        let kind = match first {
            '/' if rest.starts_with("//") => {
                length = rest.find(['\n', '\r']).unwrap_or(rest.len());
                let doc = rest[..length].strip_prefix("///").filter(|doc| !doc.starts_with('/'));
                doc.map(|doc| Kind::Doc(doc.to_owned()))
            }
            '/' if rest.starts_with("/*") => {
                let end =
                    rest[2..].find("*/").ok_or_else(|| place(2).error("this comment never ends"));
                length = problems.keep(end).map_or(rest.len(), |end| end + 4);
                None
            }
            '"' | 'r' if let Some(string) = Quoted::at_start_of(rest) => {
                length = string.length;
                if !open_groups.is_empty() {
                    Some(Kind::Text(string.value(false)))
                } else if offset == 0 && string.inside.contains([';', '=', '.']) {
                    current.extend(lex(&string.value(true), start + string.opener, problems));
                    None
                } else {
                    Some(Kind::Stray(rest[..length].to_owned()))
                }
            }
            '{' | '[' | '(' if open_groups.len() < MAX_DEPTH => {
                open_groups.push((first, place(1), std::mem::take(&mut current)));
                None
            }
            _ if let Some((open, opener, outer)) =
                open_groups.pop_if(|group| closer(group.0) == first) =>
            {
                let inner = std::mem::replace(&mut current, outer);
                at = Some(opener.through(place(1)));
                Some(group(open, inner, &mut current))
            }
            _ if is_word_character(first) => {
                let word = rest.strip_prefix("r#").unwrap_or(rest);
                let end = word.find(|next| !is_word_character(next)).unwrap_or(word.len());
                length = rest.len() - word.len() + end;
                let is_plain = end > 0 && word[..end].is_ascii();
                Some(if is_plain { Kind::Word } else { Kind::Stray }(word[..end].to_owned()))
            }
            _ if first.is_ascii_punctuation() => Some(Kind::Punct(first)),
            _ => Some(Kind::Stray(first.escape_debug().to_string())),
        };
        if let Some(kind) = kind {
            let at = at.unwrap_or(place(length));
            current.push(Token { kind, at, starts_line, docs: String::new() });
        }
        position = start + length;
    }
    if let Some((open, at, _)) = open_groups.pop() {
        problems.errors.push(at.error(format!("`{open}` is never closed by `{}`", closer(open))));
        current.clear();
    }
    current
}

/// Makes a group. Rust hands a macro its `///` comments as `#[doc = "…"]`, which become comments again.
fn group(open: char, inner: Vec<Token>, before: &mut Vec<Token>) -> Kind {
    if let [name, _, Token { kind: Kind::Text(text), .. }] = &inner[..]
        && name.text() == "doc"
        && before.pop_if(|last| matches!(last.kind, Kind::Punct('#'))).is_some()
    {
        return Kind::Doc(text.clone());
    }
    Kind::Group(open, attach_docs(inner))
}

/// A string literal.
struct Quoted<'a> {
    inside: &'a str,
    /// The length of the `"`, or of the `r#"` of a raw string.
    opener: usize,
    length: usize,
}

impl<'a> Quoted<'a> {
    fn at_start_of(text: &'a str) -> Option<Self> {
        let quoted = text.strip_prefix('r').map_or(text, |raw| raw.trim_start_matches('#'));
        let rest = quoted.strip_prefix('"')?;
        let opener = text.len() - rest.len();
        let closer = format!("\"{}", "#".repeat(opener.saturating_sub(2)));
        let mut is_escaped = false;
        let closes = |byte: u8| {
            let was_escaped = is_escaped;
            is_escaped = !was_escaped && byte == b'\\';
            !was_escaped && byte == b'"'
        };
        let end = if opener == 1 { rest.bytes().position(closes) } else { rest.find(&closer) }?;
        Some(Self { inside: &rest[..end], opener, length: opener + end + closer.len() })
    }

    /// Returns the text without escapes. With `keeps_offsets`, spaces make up for their length.
    fn value(&self, keeps_offsets: bool) -> String {
        let (mut value, mut rest) = (String::new(), self.inside);
        while let Some((plain, escape)) = rest.split_once('\\').filter(|_| self.opener == 1) {
            let code = |digits| u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
            let mut characters = escape.chars();
            let (first, after) = (characters.next(), characters.as_str());
            let (meant, after) = match first {
                Some('n') => (Some('\n'), after),
                Some('r') => (Some('\r'), after),
                Some('t') => (Some('\t'), after),
                Some('0') => (Some('\0'), after),
                Some('\n' | '\r') => (None, after.trim_start()),
                Some('x') if let Some((digits, after)) = after.split_at_checked(2) => {
                    (code(digits), after)
                }
                Some('u') if let Some((digits, after)) = after.split_once('}') => {
                    (code(digits.trim_start_matches('{')), after)
                }
                Some('"' | '\'' | '\\') => (first, after),
                _ => (Some('\\'), escape),
            };
            value += plain;
            value.extend(meant);
            rest = after;
            while keeps_offsets && value.len() + rest.len() < self.inside.len() {
                value.push(' ');
            }
        }
        value + rest
    }
}
