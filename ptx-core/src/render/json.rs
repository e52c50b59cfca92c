//! The format for programs: one JSON object for each diagnostic.

use std::fmt::{self, Display, Write};

use ptx_grammar::collect::CollectVec;

use super::{File, is_unsafe};
use crate::base::diagnostic::Diagnostic;
use crate::base::source_line::SourceLine;
use crate::base::span::Span;

pub(super) fn render(file: &File<'_>, diagnostic: &Diagnostic) -> String {
    let Diagnostic { severity, code, message, span, notes, help, fixes, source } = diagnostic;
    let placed = |key: &str, text: &str, span: Span| {
        let [start, end] = [span.start(), span.end()];
        let [first, last] = [start, end].map(|offset| file.position(offset));
        format!(
            r#""{key}":{},"line":{},"column":{},"end_line":{},"end_column":{},"start":{start},"end":{end}"#,
            string(text),
            first.line,
            first.column,
            last.line,
            last.column
        )
    };
    let notes = objects(notes, |note| placed("message", &note.message, note.span));
    let fixes = objects(fixes, |fix| {
        let replacements = objects(&fix.replacements, |each| placed("text", &each.text, each.span));
        let applicability = fix.applicability.as_str();
        format!(r#""applicability":"{applicability}","replacements":{replacements}"#)
    });
    let lines = objects(source, |SourceLine { file, line, column, function }| {
        let (file, function) = (string(file), string_or_null(function.as_deref()));
        format!(r#""file":{file},"line":{line},"column":{column},"function":{function}"#)
    });
    let source = if source.is_empty() { String::new() } else { format!(r#","source":{lines}"#) };
    let (name, main) = (string(file.name), placed("message", message, *span));
    let help = string_or_null(help.as_deref());
    format!(
        r#"{{"file":{name},"severity":"{severity}","code":"{code}",{main},"notes":{notes},"help":{help},"fixes":{fixes}{source}}}"#
    )
}

/// An array with an object for each item, whose keys and values `members` writes.
fn objects<T>(items: &[T], members: impl Fn(&T) -> String) -> String {
    let objects = items.iter().map(|item| format!("{{{}}}", members(item))).collect_vec();
    format!("[{}]", objects.join(","))
}

fn string_or_null(text: Option<&str>) -> String {
    text.map_or("null".to_owned(), |text| string(text).to_string())
}

/// A JSON string. It escapes all that a terminal obeys, which is more than JSON demands.
fn string(text: &str) -> impl Display {
    fmt::from_fn(move |out| {
        out.write_char('"')?;
        for character in text.chars() {
            match character {
                '"' | '\\' | '\n' | '\t' => write!(out, "{}", character.escape_default())?,
                _ if is_unsafe(character) => {
                    for unit in character.encode_utf16(&mut [0; 2]) {
                        write!(out, "\\u{unit:04x}")?;
                    }
                }
                _ => out.write_char(character)?,
            }
        }
        out.write_char('"')
    })
}
