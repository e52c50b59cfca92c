//! What a lint looks at, and what it gives back.

use std::cell::OnceCell;

use super::listing::{Listing, Step};
use super::trials::{self, Leak};
use crate::base::diagnostic::Diagnostic;
use crate::base::span::{Span, Spanned};
use crate::check::fragment::Fragment;
use crate::instruction::locate::PartSpans;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::memory::MemoryAccess;
use crate::instruction::view::summary::RegisterUse;
use crate::source::inline::assembly::Assembly;
use crate::source::inline::options::SourceOptions;
use crate::source::inline::scopes::Scopes;
use crate::source::inline::token::Token;
use crate::vocabulary::memory::MemorySpace;

/// One reading of a statement that has no error.
pub(in crate::source::inline) struct Subject<'a> {
    pub(super) assembly: &'a Assembly<'a>,
    pub(super) listing: Listing<'a>,
    pub(super) options: SourceOptions,
    /// Whether no brace of an earlier statement can enclose what this one declares.
    pub(super) is_at_function_scope: bool,
    /// Whether it leaves a block open for later statements.
    pub(super) opens_block: bool,
    leaks: OnceCell<Vec<Leak>>,
}

/// The whole file, for the lints that look beyond one statement.
#[derive(Clone, Copy)]
pub(in crate::source::inline) struct File<'a> {
    pub source: &'a [u8],
    /// The tokens before preprocessing.
    pub written: &'a [Token<'a>],
    pub tokens: &'a [Token<'a>],
    pub options: SourceOptions,
}

/// A warning with its spans in the file.
pub(in crate::source::inline) struct Finding {
    pub warning: Diagnostic,
    /// The use of the macro that holds the statement, where a comment may allow it too.
    pub macro_use: Option<Span>,
    /// The offset of the statement, if it stands in the definition of a macro.
    pub definition: Option<usize>,
}

impl<'a> Subject<'a> {
    /// Takes a statement before `scopes` has seen it.
    pub fn new<I: InstructionSet>(
        assembly: &'a Assembly<'a>,
        fragment: &'a Fragment<I>,
        scopes: &Scopes,
        options: SourceOptions,
    ) -> Self {
        Self {
            assembly,
            listing: Listing::new(fragment.statements(), &assembly.operands),
            options,
            is_at_function_scope: scopes.are_closed_by(fragment.unmatched_closing_braces().len()),
            opens_block: !fragment.unmatched_opening_braces().is_empty(),
            leaks: OnceCell::new(),
        }
    }

    /// Moves a warning from the PTX to the file.
    pub(super) fn place(&self, mut warning: Diagnostic) -> Finding {
        let Assembly { expansion, tokens, .. } = self.assembly;
        self.assembly.move_to_file(&mut warning);
        Finding {
            warning: self.assembly.at_use(warning),
            macro_use: expansion.macro_use,
            definition: expansion.is_in_definition.then(|| tokens[0].span.start()),
        }
    }

    fn parts(&self, span: Span) -> PartSpans<'a> {
        PartSpans::new(Some(self.assembly.ptx.as_bytes()), span)
    }

    /// Returns the place of an instruction's opcode and modifiers.
    pub(super) fn head(&self, step: &Step<'_>) -> Span {
        self.parts(step.view.span()).head()
    }

    /// Returns the place of a name in an instruction's operands.
    pub(super) fn mention(&self, step: &Step<'_>, used: &RegisterUse<'_>) -> Span {
        let (view, parts) = (step.view, self.parts(step.view.span()));
        let form = view.node.identify().form;
        let slot = form.and_then(|it| Some(parts.slot(view, it, it.operand_index(used.operand)?)));
        parts.token(slot.unwrap_or(view.span()), used.name.as_str())
    }

    /// Returns the place where an instruction or its guard reads `register`.
    pub(super) fn read_of(&self, step: &Step<'_>, register: usize) -> Span {
        let guard = Span::new(step.start, step.view.span().start());
        match step.uses.iter().find(|(each, used)| *each == register && used.is_read()) {
            Some((_, used)) => self.mention(step, used),
            None => self.parts(guard).token(guard, self.listing.registers[register].name),
        }
    }

    /// Returns the place where an instruction writes `register`.
    pub(super) fn write_of(&self, step: &Step<'_>, register: usize) -> Span {
        let written = step.uses.iter().find(|(each, used)| *each == register && used.is_written());
        written.map_or(step.view.span(), |(_, used)| self.mention(step, used))
    }

    /// Says how an output also becomes an input.
    pub(super) fn how_to_pass_in(&self) -> &'static str {
        match self.assembly.is_rust {
            false => "write `+` in place of `=`, so that its value is passed in",
            true => "make it `inout`, so that its value is passed in",
        }
    }

    /// Returns the registers whose undefined value was seen to matter.
    pub(super) fn leaks(&self) -> &[Leak] {
        self.leaks.get_or_init(|| match self.assembly.has_unknown_text() {
            true => Vec::new(),
            false => trials::leaks(&self.listing, self.assembly),
        })
    }

    /// Returns the first instruction with an access that is `wanted`, to memory that can change
    /// outside the statement.
    pub(super) fn first_access(&self, wanted: fn(&MemoryAccess<'_>) -> bool) -> Option<&Step<'a>> {
        let is_outside = |access: &MemoryAccess<'_>| {
            let mut has_operand = false;
            access.address.for_each_name(&mut |name| {
                has_operand |= Assembly::index_of(name.as_bytes()).is_some();
            });
            use MemorySpace::{Const, Param, Texture, Unknown};
            !matches!(access.space, Const | Param | Texture | Unknown)
                && (has_operand || !self.listing.declares_memory)
        };
        // `.nc` promises that nothing writes the memory while the kernel runs.
        self.listing.steps.iter().filter(|step| !step.view.has_modifier(".nc")).find(|step| {
            step.view.memory_accesses().iter().any(|access| wanted(access) && is_outside(access))
        })
    }
}

/// Whether a pointer in C++ or Rust can lead to the memory.
pub(super) fn is_addressable(access: &MemoryAccess<'_>) -> bool {
    !matches!(access.space, MemorySpace::Tensor | MemorySpace::Surface)
}
