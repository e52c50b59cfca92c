//! Diagnostics as one SARIF 2.1.0 document, which code scanning reads.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{self, Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use crate::diagnostics::{Fix, LineIndex, SourceLine};
use crate::source::binary::demangle;
use crate::{Code, Diagnostic, Span};

use crate::cli::input::Input;
use crate::cli::output::{Failure, TOOL, write_result};

/// The bytes that are escaped in a segment of a URI's path.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The results so far, by the name of their input, so that their order does not depend on threads.
#[derive(Default)]
pub struct Log(Mutex<BTreeMap<String, Vec<(Code, Value)>>>);

impl Log {
    /// Adds the diagnostics of `input`, which is the file `path` or one of its modules.
    pub fn add(&self, path: &str, input: &Input, diagnostics: &[Diagnostic]) {
        if diagnostics.is_empty() {
            return;
        }
        let file = File {
            input,
            artifact: artifact(Path::new(path)),
            lines: LineIndex::new(&input.bytes),
        };
        let results = diagnostics.iter().map(|each| (each.code, file.result(each))).collect();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(input.name.clone(), results);
    }

    /// Writes the document to standard output. `failure` is how the command ends.
    pub fn write(self, failure: Option<Failure>) -> Result<(), Failure> {
        let (mut codes, mut results) = (Vec::new(), Vec::new());
        let by_input = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        for (code, mut result) in by_input.into_values().flatten() {
            if !codes.contains(&code) {
                codes.push(code);
            }
            result["ruleIndex"] = json!(codes.iter().position(|&each| each == code));
            results.push(result);
        }
        // A failure that no result explains is a file that could not be read.
        let is_successful = match failure {
            None => true,
            Some(Failure::InvalidInput) => results.iter().any(|result| result["level"] == "error"),
            Some(Failure::UsageOrIo) => false,
        };
        let rules = Vec::from_iter(codes.into_iter().map(rule));
        let document = json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": { "driver": { "name": TOOL, "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
                "invocations": [{ "executionSuccessful": is_successful }],
                "columnKind": "unicodeCodePoints",
                "results": results,
            }],
        });
        write_result(|out| writeln!(out, "{document:#}"))
    }
}

fn rule(code: Code) -> Value {
    let summary = message(code.summary());
    json!({
        "id": code.as_str(),
        "shortDescription": summary,
        "fullDescription": summary,
        "help": summary,
        "defaultConfiguration": { "level": if code.is_lint() { "warning" } else { "error" } },
    })
}

/// SARIF takes a single brace for the start of a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

/// Returns `path` relative to the current folder, if it lies inside.
fn inside_current_folder(path: &Path) -> Option<PathBuf> {
    let (folder, absolute) = (std::env::current_dir().ok()?, without_dots(path));
    Some(absolute.strip_prefix(folder).ok()?.to_owned())
}

/// Returns the absolute form of `path`, without `.` and `..`.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

/// Returns the place of a file: relative if it is inside the current folder, and else a `file:` URI.
fn artifact(path: &Path) -> Value {
    let uri = |path: &Path| {
        let segments = path.components().filter_map(|part| match part {
            Component::Normal(name) => {
                Some(percent_encode(name.as_encoded_bytes(), RESERVED).to_string())
            }
            Component::Prefix(drive) => {
                Some(drive.as_os_str().to_string_lossy().replace('\\', "/"))
            }
            _ => None,
        });
        Vec::from_iter(segments).join("/")
    };
    match inside_current_folder(path) {
        Some(relative) => json!({ "uri": uri(&relative), "uriBaseId": "%SRCROOT%" }),
        None => json!({ "uri": format!("file:///{}", uri(&without_dots(path))) }),
    }
}

fn source_location(source: &SourceLine<'_>, verb: &str) -> Value {
    let mut region = json!({ "startLine": source.line });
    if source.column > 0 {
        region["startColumn"] = json!(source.column);
    }
    let function = source.function.as_deref().map(|name| format!(", in `{}`", demangle(name)));
    json!({
        "physicalLocation": { "artifactLocation": artifact(Path::new(&*source.file)), "region": region },
        "message": message(&format!("{verb} here{}", function.unwrap_or_default())),
    })
}

struct File<'a> {
    input: &'a Input,
    artifact: Value,
    lines: LineIndex<'a>,
}

impl File<'_> {
    fn result(&self, diagnostic: &Diagnostic) -> Value {
        let mut locations = vec![self.location(diagnostic.span, None)];
        let verbs = ["compiled from"].into_iter().chain(std::iter::repeat("inlined"));
        locations.extend(
            diagnostic.source.iter().zip(verbs).map(|(it, verb)| source_location(it, verb)),
        );
        // PTX is mostly the output of a build, and code scanning shows only files of the repository.
        let is_here = |source: &SourceLine<'_>| {
            inside_current_folder(Path::new(&*source.file)).is_some_and(|path| path.is_file())
        };
        let primary = diagnostic.source.iter().position(is_here).map_or(0, |index| index + 1);
        if primary > 0 {
            locations[0] = self.location(diagnostic.span, Some("the PTX"));
        }
        let primary = locations.remove(primary);
        locations
            .extend(diagnostic.notes.iter().map(|it| self.location(it.span, Some(&it.message))));
        for (id, related) in locations.iter_mut().enumerate() {
            related["id"] = json!(id);
        }
        let help = diagnostic.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        let module =
            self.input.entry.as_ref().map(|it| format!("in {}: ", it.label())).unwrap_or_default();
        let fixes = diagnostic.fixes.iter().filter(|_| self.input.entry.is_none());
        json!({
            "ruleId": diagnostic.code.as_str(),
            "level": diagnostic.severity.to_string(),
            "message": message(&format!("{module}{}{help}", diagnostic.message)),
            "locations": [primary],
            "relatedLocations": locations,
            "fixes": Vec::from_iter(fixes.map(|fix| self.fix(fix))),
        })
    }

    fn location(&self, span: Span, text: Option<&str>) -> Value {
        let mut location = json!({ "physicalLocation": { "artifactLocation": self.artifact } });
        match self.input.entry {
            None => location["physicalLocation"]["region"] = self.region(span),
            // A module's lines are not those of its library, but code scanning demands a line.
            Some(_) => {
                location["physicalLocation"]["region"] = json!({ "startLine": 1 });
                let (line, column) = self.lines.line_and_column(span.start());
                let name = format!("{}:{line}:{column}", self.input.name);
                location["logicalLocations"] = json!([{ "name": name, "kind": "module" }]);
            }
        }
        if let Some(text) = text {
            location["message"] = message(text);
        }
        location
    }

    fn region(&self, span: Span) -> Value {
        let [start, end] =
            [span.start(), span.end()].map(|offset| self.lines.line_and_column(offset));
        json!({ "startLine": start.0, "startColumn": start.1, "endLine": end.0, "endColumn": end.1 })
    }

    fn fix(&self, fix: &Fix) -> Value {
        let replacements = Vec::from_iter(fix.replacements.iter().map(|each| {
            json!({ "deletedRegion": self.region(each.span), "insertedContent": { "text": each.text } })
        }));
        json!({ "artifactChanges": [{ "artifactLocation": self.artifact, "replacements": replacements }] })
    }
}
