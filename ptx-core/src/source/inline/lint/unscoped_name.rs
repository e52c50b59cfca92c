//! A label or a variable outside braces, which two copies of the statement both declare.

use foldhash::HashMap;

use super::copies::{Calls, Copies};
use super::subject::{File, Finding, Subject};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::lex::name::Name;
use crate::source::inline::outline::Site;

#[derive(Default)]
pub(super) struct UnscopedNames {
    /// The statements that declare a name outside braces, each with its first such name.
    statements: Vec<(Site, Name, Finding)>,
    /// Whether some statement leaves a block open, which may enclose a call.
    has_open_block: bool,
}

impl UnscopedNames {
    pub fn add(&mut self, subject: &Subject<'_>) {
        let assembly = subject.assembly;
        self.has_open_block |= subject.opens_block;
        if !subject.is_at_function_scope || assembly.has_unknown_text() {
            return;
        }
        // With `%=` or an operand in it, a name differs from copy to copy.
        let mut names = subject.listing.unscoped.iter().filter(|(_, place)| {
            let written = &assembly.template.as_bytes()[assembly.ptx.origin(*place).range()];
            let name =
                written.strip_prefix(b"%%").or(written.strip_prefix(b"%")).unwrap_or(written);
            !name.iter().any(|byte| b"%{".contains(byte))
        });
        let Some(&(name, place)) = names.next() else { return };
        let message = format!(
            "{} is outside braces, so a second copy of this statement declares it again",
            quoted(name.as_str())
        );
        let help = match assembly.is_rust {
            false => "put the text in `{` and `}`, which give each copy a scope of its own",
            true => "put the text in `{{` and `}}`, which give each copy a scope of its own",
        };
        let warning = Diagnostic::warning(Code::UnscopedName, place, message).with_help(help);
        self.statements.push((assembly.site, name.clone(), subject.place(warning)));
    }

    /// Reports the statements that surely have two copies and, on request, those that may have.
    pub fn finish(self, file: File<'_>) -> Vec<Finding> {
        if self.statements.is_empty() {
            return Vec::new();
        }
        let calls = Calls::new(file);
        // Two statements with one name clash too, unless each is in a function that is never inlined.
        let rivals = |site: &Site, name: &Name| {
            (name.clone(), site.function.filter(|_| !site.is_inlinable).map(|it| (it, site.arm)))
        };
        let mut counts = HashMap::<_, usize>::default();
        for (site, name, _) in self.statements.iter().filter(|(.., it)| it.definition.is_none()) {
            *counts.entry(rivals(site, name)).or_default() += 1;
        }
        let mut found = Vec::new();
        for (site, name, mut finding) in self.statements {
            let has_rival = counts.get(&rivals(&site, &name)).is_some_and(|&count| count > 1);
            match calls.copies_of(&site) {
                Copies::Two(second_call)
                    if finding.definition.is_none() && !self.has_open_block =>
                {
                    finding.warning =
                        finding.warning.with_note(second_call, "this call makes a second copy");
                }
                Copies::One if !has_rival => continue,
                _ if !file.options.asks_for(Code::UnscopedName) => continue,
                _ => {}
            }
            found.push(finding);
        }
        found
    }
}
