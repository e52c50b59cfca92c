//! Changing the directives of a kernel or a function, such as `.maxnreg`.

use super::editor::Editor;
use super::error::EditError;
use super::layout::{Layout, Style, indentation};
use super::snippet::Snippet;
use super::splice::Kind;
use crate::instruction::set::InstructionSet;
use crate::tree::function::{Function, FunctionDirective, FunctionDirectiveKind, Signature};

impl<I: InstructionSet> Editor<'_, I> {
    /// Gives `function` a directive, in place of any that it has with the same keyword.
    ///
    /// Its prototypes follow if the directive concerns callers, as `.noreturn` does.
    pub fn set_directive(
        &mut self,
        function: &Function<I>,
        directive: FunctionDirectiveKind,
    ) -> Result<(), EditError> {
        self.change_directive(function, directive.keyword(), Some(directive.into()))
    }

    /// Removes any directive with `keyword`, such as `.maxntid`, from `function` and its prototypes.
    pub fn remove_directive(
        &mut self,
        function: &Function<I>,
        keyword: &str,
    ) -> Result<(), EditError> {
        let Some(keyword) = FunctionDirectiveKind::KEYWORDS.iter().find(|known| **known == keyword)
        else {
            let reason =
                "no directive of a function has this keyword; write one such as `.maxnreg`";
            return Err(self.unsuitable(function.signature.name_span, reason));
        };
        self.change_directive(function, keyword, None)
    }

    fn change_directive(
        &mut self,
        function: &Function<I>,
        keyword: &'static str,
        directive: Option<FunctionDirective>,
    ) -> Result<(), EditError> {
        let name = self.function(function)?.name();
        let changes = &mut self.signatures.entry(name).or_default().directives;
        changes.retain(|(earlier, _)| *earlier != keyword);
        changes.push((keyword, directive));
        Ok(())
    }
}

pub(super) fn apply(
    layout: &mut Layout<'_>,
    signature: &Signature,
    changes: &[(&str, Option<FunctionDirective>)],
    has_body: bool,
    line_end: &'static str,
) {
    for (keyword, new) in changes {
        let mut new = new.as_ref().filter(|new| has_body || new.is_calling_convention());
        for old in signature.directives.iter().filter(|old| old.kind.keyword() == *keyword) {
            let code = Snippet::trusted(new.take().map(ToString::to_string).unwrap_or_default());
            layout.replace(old.span, Kind::Replacement, Style { indent: "", line_end }, &code);
        }
        let Some(new) = new else { continue };
        let Some(last) = signature.directives.last().map(|last| last.span) else {
            // This follows any parameter list that another edit adds.
            let end = signature.parameters_span.end();
            layout.splices.insert(end, Kind::Before, format!(" {new}"));
            continue;
        };
        match indentation(layout.source, last.start()) {
            Some(indent) => {
                let code = Snippet::trusted(new.to_string());
                layout.insert_before(last.start(), Kind::Before, Style { indent, line_end }, &code);
            }
            None => layout.splices.insert(last.end(), Kind::After, format!(" {new}")),
        }
    }
}
