//! Changing the directives of the header.

use ptx_grammar::collect::CollectVec;

use super::editor::Editor;
use super::error::EditError;
use super::layout::{Layout, Style};
use super::obstacles::{MODES, changes_of_meaning, depends_on};
use super::snippet::Snippet;
use super::splice::Kind;
use crate::instruction::set::InstructionSet;
use crate::lex::token::tokens_in;
use crate::tree::header::{Header, Target};
use crate::tree::module::Module;

impl<I: InstructionSet> Editor<'_, I> {
    /// Changes the version, the targets and the address size to those of `header`.
    ///
    /// A header under which the old code would compute something else is refused, and so, by
    /// [`finish`](Self::finish), is one under which it is invalid. A `.target` in a body stays. To
    /// change nothing but the header, [`retarget`](crate::Document::retarget) tells more.
    pub fn set_header(&mut self, header: Header) -> Result<(), EditError> {
        Module::<I>::new(header.clone()).to_string().parse::<Module<I>>()?;
        let module = &self.document.module;
        if let Some(first) =
            changes_of_meaning(module, header.version, header.architecture()).first()
        {
            return Err(
                self.unsuitable(first.span, &format!("with the new header, {}", first.message))
            );
        }
        let changes = |&mode: &_| header.has_option(mode) != module.header.has_option(mode);
        if let Some(mode) = MODES.into_iter().filter(changes).find(|&it| depends_on(module, it)) {
            let reason = format!("what the code computes depends on `{mode}`, which would change");
            return Err(self.unsuitable(module.header.span, &reason));
        }
        self.header = Some(header);
        Ok(())
    }
}

/// Rewrites the directives in which `new` differs from `old`.
pub(super) fn rewrite(layout: &mut Layout<'_>, old: &Header, new: &Header, style: Style<'_>) {
    if new.version != old.version
        && let Some((_, number)) = tokens_in(layout.source, old.version_span).nth(1)
    {
        let number = number.start()..old.version_span.end();
        layout.splices.replace(number, Kind::Respelling, new.version.to_string());
    }
    if new.targets != old.targets {
        let mut text = new.targets.iter().map(Target::to_string).collect_vec().join("\n");
        for target in &old.targets {
            let code = Snippet::trusted(std::mem::take(&mut text));
            layout.replace(target.span, Kind::Respelling, style, &code);
        }
    }
    if new.address_size != old.address_size {
        let text = new.address_size.map(|size| format!(".address_size {}", size.bits()));
        let code = Snippet::trusted(text.unwrap_or_default());
        match old.address_size {
            Some(_) => layout.replace(old.address_size_span, Kind::Respelling, style, &code),
            None => layout.insert_after(old.span.end(), Kind::Declarations, style, &code),
        }
    }
}
