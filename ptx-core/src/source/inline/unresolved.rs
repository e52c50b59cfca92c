//! Reports undeclared names and unmatched braces, once the whole file has been read.
//!
//! Functions are inlined into one another, so another function or a header may supply the missing
//! declaration or brace. It is an error only if nothing can.

use foldhash::{HashMap, HashSet};

use super::scopes::{Outcome, without_number};
use super::token::{Kind, Token, text_at};
use crate::base::diagnostic::{Code, Diagnostic, Severity};

/// The use of a name that is not in scope.
pub(super) struct Undeclared {
    pub(super) name: Vec<u8>,
    /// The index of its function.
    pub(super) function: usize,
    pub(super) is_in_definition: bool,
    /// Whether the checker pointed at a declaration whose block has ended.
    pub(super) was_declared: bool,
    pub(super) error: Diagnostic,
}

#[derive(Default)]
pub(super) struct Unresolved {
    pub(super) functions: Vec<Outcome>,
    pub(super) names: Vec<Undeclared>,
    /// The words of statements that were not parsed, any of which may be a declaration.
    pub(super) unparsed_words: HashSet<Vec<u8>>,
    /// Whether PTX may come from text that is not in the file: a header's, or a macro's.
    pub(super) has_unseen_text: bool,
}

impl Unresolved {
    pub(super) fn judge(mut self, tokens: &[Token<'_>]) -> Vec<Diagnostic> {
        let mut diagnostics = self.judge_names(tokens);
        diagnostics.extend(self.judge_braces());
        for function in self.functions.iter_mut().filter(|function| function.is_certain) {
            diagnostics.append(&mut function.duplicates);
        }
        diagnostics
    }

    fn judge_names(&mut self, tokens: &[Token<'_>]) -> Vec<Diagnostic> {
        if self.names.is_empty() {
            return Vec::new();
        }
        let symbols = symbols(tokens);
        // For each name, the function that declares it. `None` means that any function may see it.
        let mut homes = HashMap::<&[u8], Option<usize>>::default();
        for (index, function) in self.functions.iter().enumerate() {
            let home =
                Some(index).filter(|_| function.is_certain && function.duplicates.is_empty());
            for name in &function.variables {
                let known = homes.entry(name.as_bytes()).or_insert(home);
                *known = known.filter(|_| *known == home);
            }
            homes.extend(function.labels.iter().map(|label| (label.as_bytes(), None)));
        }
        let judge = |Undeclared { name, function, is_in_definition, was_declared, mut error }| {
            let is_declared = [&name[..], without_number(&name)].into_iter().any(|name| {
                self.unparsed_words.contains(name)
                    || homes.get(name).is_some_and(|&home| home != Some(function))
            });
            if is_declared || symbols.contains(&name[..]) || is_supplied_by_toolchain(&name) {
                return None;
            }
            // If a similar name is in scope, or this one's block has ended, a typo is likelier than a header.
            let has_near_name =
                error.help.as_ref().is_some_and(|it| it.starts_with("did you mean"));
            let is_slip = has_near_name || was_declared;
            if homes.contains_key(&name[..]) {
                let help = "another statement declares it, but later or in a block that has ended";
                error = error.with_help(help);
            } else if is_compilers_register(&name) {
                let help = "the compiler may have such a register, but holds what it likes in it";
                error = Diagnostic { severity: Severity::Warning, ..error.with_help(help) };
            } else if (self.has_unseen_text || is_in_definition) && !is_slip {
                error.severity = Severity::Warning;
                error.message += " in this file";
            }
            Some(error)
        };
        std::mem::take(&mut self.names).into_iter().filter_map(judge).collect()
    }

    /// Reports the braces with no partner in their function, unless another function may have it.
    fn judge_braces(&self) -> Vec<Diagnostic> {
        let has_unclosed = self.functions.iter().any(|function| !function.unclosed.is_empty());
        let has_unopened = self.functions.iter().any(|function| !function.unopened.is_empty());
        let message = match (has_unclosed, has_unopened) {
            (true, false) => "no statement of this file closes this `{`",
            (false, true) => "no statement of this file opens a block for this `}`",
            _ => return Vec::new(),
        };
        let report = if self.has_unseen_text { Diagnostic::warning } else { Diagnostic::error };
        let certain = self.functions.iter().filter(|function| function.is_certain);
        let braces = certain.filter_map(|each| each.unclosed.first().or(each.unopened.first()));
        braces.map(|&brace| report(Code::Syntax, brace, message)).collect()
    }
}

/// The words in the file's declarations of things that have a symbol in the PTX.
fn symbols<'a>(tokens: &[Token<'a>]) -> HashSet<&'a [u8]> {
    let (mut symbols, mut is_in_declaration) = (HashSet::default(), false);
    for (index, token) in tokens.iter().enumerate() {
        match (token.kind, token.text) {
            (
                Kind::Word,
                b"__shared__" | b"__device__" | b"__constant__" | b"__global__" | b"__managed__"
                | b"extern" | b"static" | b"fn",
            ) => is_in_declaration = true,
            (Kind::Word, word) if is_in_declaration => _ = symbols.insert(word),
            (_, b";" | b"{" | b"=") => is_in_declaration = false,
            // A parameter has no symbol, but the name may follow an attribute's parentheses.
            (_, b"(") => {
                is_in_declaration &= text_at(tokens, index.wrapping_sub(1)).starts_with(b"__")
            }
            _ => {}
        }
    }
    symbols
}

/// Whether `name` is mangled, reserved, a call into OptiX, or a function's parameter or result.
fn is_supplied_by_toolchain(name: &[u8]) -> bool {
    let stem = without_number(name);
    name.starts_with(b"_Z")
        || name.starts_with(b"__")
        || name.starts_with(b"_optix_")
        || stem.ends_with(b"_param_")
        || stem == b"func_retval"
}

fn is_compilers_register(name: &[u8]) -> bool {
    let is_numbered =
        matches!(without_number(name), b"%p" | b"%rs" | b"%r" | b"%rd" | b"%f" | b"%fd");
    (is_numbered && without_number(name) != name) || matches!(name, b"%SP" | b"%SPL")
}
