//! Renaming symbols wherever they are written, and nowhere else.

use foldhash::{HashMap, HashSet};
use ptx_grammar::collect::CollectVec;

use super::bindings::{self, NameUse, WrittenName};
use super::document::Document;
use super::error::{EditError, Refusal};
use super::splice::{Kind, Splices};
use crate::base::suggest::{nearest, quoted};
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::mentions::{Mention, Usage};
use crate::symbols::symbol::{Declaration, Symbol, SymbolId, SymbolKind};
use crate::symbols::table::SymbolTable;
use crate::tree::header::TargetOption;

/// A name that [`Document::rename`] offers to change.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OldName<'a> {
    /// The name. For a group it is the prefix: `%r` of `%r<100>`.
    pub name: &'a str,
    /// Whether it stands for all names of a declaration such as `%r<100>`.
    pub is_group: bool,
    /// What it refers to.
    pub symbol: Symbol<'a>,
    /// The kernel or function that it is local to, if any.
    pub function: Option<&'a str>,
}

impl<I: InstructionSet> Document<I> {
    /// Renames each symbol for which `new_name` gives a name, all at once.
    ///
    /// `new_name` is asked once about each register, variable, parameter, label and function that
    /// the module declares. It is asked about `%r<100>` as a group, and if it declines, about each
    /// member that is used: one that it renames gets a declaration of its own.
    ///
    /// Every use follows, also in initialisers, lists of targets, `.loc` and debug sections.
    /// Comments and strings stay as they are.
    ///
    /// # Errors
    ///
    /// A new name must not clash with another, hide one that is in use, or be hidden itself, and
    /// must not be that of a special register. With `debug` in the target, no register can be renamed.
    ///
    /// ```
    /// use ptx_core::{Document, Name, UntypedInstruction};
    ///
    /// let text = ".version 8.0 .target sm_80 .entry k { L: bra L; /* L */ }";
    /// let document = Document::<UntypedInstruction>::parse(text)?;
    /// let spin = Name::new("spin")?;
    /// let renamed = document.rename(|old| (old.name == "L").then(|| spin.clone()))?;
    /// assert!(renamed.as_bytes().ends_with(b"{ spin: bra spin; /* L */ }"));
    /// # Ok::<(), ptx_core::EditError>(())
    /// ```
    pub fn rename(
        &self,
        mut new_name: impl FnMut(&OldName<'_>) -> Option<Name>,
    ) -> Result<Self, EditError> {
        let mut renamer = Renamer {
            new_name: &mut new_name,
            answers: HashMap::default(),
            member_answers: HashMap::default(),
            splices: Splices::default(),
            first_register: None,
        };
        let mut bindings =
            bindings::collect(&self.source, &self.module, &mut |mention, symbols| {
                renamer.ask(mention, symbols)
            })?;
        if self.module.header.has_option(TargetOption::Debug)
            && let Some(name) = renamer.first_register
        {
            let message = format!(
                "cannot rename the register {}: the target has `debug`, so the DWARF data spells the names of registers as bytes, and ptxas reads them",
                quoted(&name)
            );
            let offset = self.module.header.span.start();
            return Err(EditError::at(&self.source, offset, Refusal::Unsuitable, &message));
        }
        self.spliced(renamer.respell(&self.source, &mut bindings), Some(bindings))
    }

    /// Renames each symbol that has the first name of a pair to the second, all at once.
    ///
    /// # Errors
    ///
    /// Those of [`rename`](Self::rename), and a first name that it would not ask about.
    pub fn rename_all(&self, pairs: &[(&str, Name)]) -> Result<Self, EditError> {
        let (new_names, mut offered) =
            (HashMap::from_iter(pairs.iter().cloned()), HashSet::default());
        let renamed = self.rename(|old| {
            offered.insert(old.name.to_owned());
            new_names.get(old.name).cloned()
        })?;
        let Some(&(name, _)) = pairs.iter().find(|(old, _)| !offered.contains(*old)) else {
            return Ok(renamed);
        };
        let mut offered = offered.iter().map(String::as_str).collect_vec();
        offered.sort_unstable();
        let hint = nearest(name, offered).map(|it| format!("; did you mean {}?", quoted(it)));
        let message = format!("there is no {} to rename{}", quoted(name), hint.unwrap_or_default());
        Err(EditError::NoSuchName { message })
    }
}

struct Renamer<'r, 'a> {
    new_name: &'r mut dyn FnMut(&OldName<'_>) -> Option<Name>,
    /// For each declaration its new name, and the function that it is local to.
    answers: HashMap<SymbolId, (Option<Name>, Option<&'a str>)>,
    member_answers: HashMap<SymbolId, Option<Name>>,
    splices: Splices,
    first_register: Option<String>,
}

impl<'a> Renamer<'_, 'a> {
    fn ask(&mut self, mention: &Mention<'_, 'a>, symbols: &SymbolTable<'a>) {
        let Some(symbol) = mention.symbol else { return };
        let (id, is_numbered) = (symbol.id(), symbol.number().is_some());
        let old = |is_group, function| OldName { name: mention.name, is_group, symbol, function };
        match (mention.usage, self.answers.get(&id.group())) {
            (Usage::Declaration, None) => {
                let is_local = !matches!(symbol.kind(), SymbolKind::Kernel | SymbolKind::Function);
                let function = symbols.function().filter(|_| is_local);
                let function = function.map(|function| function.declared_name());
                let answer = self.answer(old(is_numbered, function));
                self.answers.insert(id, (answer, function));
            }
            (Usage::Declaration, Some(_)) => {}
            (_, Some(&(None, function)))
                if is_numbered && !self.member_answers.contains_key(&id) =>
            {
                let answer = self.answer(old(false, function));
                if let (Some(name), Declaration::Variable(_, group)) =
                    (&answer, symbol.declaration())
                {
                    self.splices.insert(group.span.end(), Kind::After, format!(", {name}"));
                }
                self.member_answers.insert(id, answer);
            }
            _ => {}
        }
    }

    fn answer(&mut self, old: OldName<'_>) -> Option<Name> {
        let name = (self.new_name)(&old).filter(|name| name != old.name)?;
        if old.symbol.is_register() {
            self.first_register.get_or_insert_with(|| old.name.to_owned());
        }
        Some(name)
    }

    fn respell(mut self, source: &[u8], bindings: &mut [WrittenName]) -> Splices {
        // The names of a range such as `case<3>` share its text, and are written out if one changes.
        for written in bindings.chunk_by_mut(|one, next| one.span.start() == next.span.start()) {
            let names = written.iter_mut().map(|it| self.new_spelling(it, source)).collect_vec();
            if names.iter().any(Option::is_some) {
                let names = names.into_iter().zip(&*written);
                let names =
                    names.map(|(new, old)| new.unwrap_or_else(|| old.name(source))).collect_vec();
                self.splices.replace(written[0].span.range(), Kind::Respelling, names.join(", "));
            }
        }
        self.splices
    }

    fn new_spelling(&self, binding: &mut WrittenName, source: &[u8]) -> Option<String> {
        let id = binding.symbol?;
        let answer = self.answers.get(&id.group())?.0.as_ref();
        if binding.usage != NameUse::Member {
            return answer.map(|name| name.as_str().to_owned());
        }
        if let Some(prefix) = answer {
            let old = binding.name(source);
            let digits = old.bytes().rev().take_while(u8::is_ascii_digit).count();
            return Some(format!("{prefix}{}", &old[old.len() - digits..]));
        }
        let name = self.member_answers.get(&id)?.as_ref()?;
        binding.usage = NameUse::Detached;
        Some(name.as_str().to_owned())
    }
}
