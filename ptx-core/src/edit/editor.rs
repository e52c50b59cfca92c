//! The edits that can be made to a document.

use std::fmt::{self, Display};

use foldhash::HashMap;

use super::document::Document;
use super::error::{EditError, line_at};
use super::layout::{Layout, Style};
use super::naming::unused_tags;
use super::places::{Anchor, Opening, Place, Places};
use super::snippet::Snippet;
use super::splice::{Kind, Splices};
use super::{bindings, parameters};
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::tree::function::{Function, Parameter};
use crate::tree::module::Item;
use crate::tree::statement::{Guard, InstructionStatement, Statement};
use crate::vocabulary::types::{ScalarType, StateSpace};

/// Gathers edits to a [`Document`], while you walk its unchanged tree.
///
/// New code is anything that displays as PTX: text, or a typed instruction, statement, block or
/// item. It is parsed first, and must be whole statements in a body, or whole items outside one.
/// Its comments stay, and its lines take the indentation and line ends of their surroundings.
/// Several insertions at one place keep their order. A call that fails changes nothing.
///
/// Names that new code declares are in scope for the rest of the block, and
/// [`finish`](Self::finish) refuses one that clashes with or hides a name in use. Put the code in
/// braces to keep its names to itself, or use [`fresh_register`](Self::fresh_register).
///
/// ```
/// use ptx_core::{Document, ScalarType, UntypedInstruction};
///
/// let text = ".version 8.0\n.target sm_80\n.entry k\n{\ndone:\n  exit; // the end\n}";
/// let document = Document::<UntypedInstruction>::parse(text)?;
/// let mut editor = document.edit();
/// for instruction in document.module().instructions() {
///     let time = editor.fresh_register(instruction, ScalarType::U32)?;
///     editor.insert_before(instruction, format!("mov.u32 {time}, %clock;"))?;
/// }
/// let edited = editor.finish()?;
/// assert!(edited.as_bytes().ends_with(b"done:\n  mov.u32 %fresh0_0, %clock;\n  exit; // the end\n}"));
/// # Ok::<(), ptx_core::EditError>(())
/// ```
#[must_use = "edits take effect only in the document that `finish` returns"]
pub struct Editor<'a, I> {
    document: &'a Document<I>,
    edits: Edits<'a>,
}

/// The part of an editor that is the same for every instruction set.
struct Edits<'a> {
    places: Places<'a>,
    layout: Layout<'a>,
    /// What fresh names start with after their sigil, and how many there are.
    fresh_stem: String,
    fresh_count: usize,
    /// The declarations to put at the start of each body, by its offset.
    fresh_registers: HashMap<usize, (Style<'a>, String)>,
    added_parameters: HashMap<&'a Name, Vec<Parameter>>,
}

impl<'a, I: InstructionSet> Editor<'a, I> {
    pub(super) fn new(document: &'a Document<I>) -> Self {
        let source = document.source.as_slice();
        let edits = Edits {
            places: Places::new(source, &document.module),
            layout: Layout { source, splices: Splices::default() },
            fresh_stem: unused_tags("fresh", [source]).next().unwrap_or_default(),
            fresh_count: 0,
            fresh_registers: HashMap::default(),
            added_parameters: HashMap::default(),
        };
        Self { document, edits }
    }

    /// Inserts `code` directly before `anchor`.
    ///
    /// Before an instruction, that is after its labels: the code runs on every path to the
    /// instruction, and whether or not its guard holds. Before a label, the code runs only when
    /// control falls through to the label.
    pub fn insert_before(
        &mut self,
        anchor: &impl Anchor,
        code: impl Display,
    ) -> Result<(), EditError> {
        let place = self.edits.places.find(anchor)?;
        let code = Snippet::parse::<I>(&code, place.is_statement)?;
        self.edits.layout.insert_before(place.span.start(), place.style, &code);
        Ok(())
    }

    /// Inserts `code` directly before `instruction`, to run only where the instruction's guard holds.
    ///
    /// One unguarded instruction is given the guard, and other code is branched around.
    pub fn insert_guarded_before(
        &mut self,
        instruction: &InstructionStatement<I>,
        code: impl Display,
    ) -> Result<(), EditError> {
        let place = self.edits.places.find(instruction)?;
        let code = self.guarded(&place, &code)?;
        self.edits.layout.insert_before(place.span.start(), place.style, &code);
        Ok(())
    }

    /// Inserts `code` directly after `anchor`, and before any label that follows it.
    ///
    /// The code runs whenever control passes on from the anchor, whether or not its guard held.
    pub fn insert_after(
        &mut self,
        anchor: &impl Anchor,
        code: impl Display,
    ) -> Result<(), EditError> {
        let place = self.edits.places.find(anchor)?;
        let code = Snippet::parse::<I>(&code, place.is_statement)?;
        self.edits.layout.insert_after(place.span.end(), Kind::After, place.style, &code);
        Ok(())
    }

    /// Inserts `code` at the start of the body of `function`, where it runs once for each call.
    ///
    /// What it declares is in scope in the whole body.
    pub fn insert_at_start(
        &mut self,
        function: &Function<I>,
        code: impl Display,
    ) -> Result<(), EditError> {
        let Opening { offset, style } = self.edits.opening(self.edits.places.find(function)?)?;
        let code = Snippet::parse::<I>(&code, true)?;
        self.edits.layout.insert_after(offset, Kind::After, style, &code);
        Ok(())
    }

    /// Adds variables, prototypes or functions after the header, where all else can use them.
    pub fn add_declaration(&mut self, code: impl Display) -> Result<(), EditError> {
        let code = Snippet::parse::<I>(&code, false)?;
        let (offset, style) =
            (self.document.module.header.span.end(), self.edits.places.header_style);
        self.edits.layout.insert_after(offset, Kind::After, style, &code);
        Ok(())
    }

    /// Puts `code` in place of `anchor`. The labels before it and the comments after it stay.
    ///
    /// The guard of an instruction keeps its meaning, as in
    /// [`insert_guarded_before`](Self::insert_guarded_before). To be rid of a guard, insert the
    /// new code and [`remove`](Self::remove) the instruction.
    pub fn replace(&mut self, anchor: &impl Anchor, code: impl Display) -> Result<(), EditError> {
        let place = self.edits.places.find(anchor)?;
        let code = self.guarded(&place, &code)?;
        self.edits.layout.replace(place.span, place.style, &code);
        Ok(())
    }

    /// Removes `anchor`, and its line if that leaves it blank. Labels before it then mark what follows.
    ///
    /// Here as in all edits, a `used_bytes_mask` pragma counts as part of the load after it.
    pub fn remove(&mut self, anchor: &impl Anchor) -> Result<(), EditError> {
        let place = self.edits.places.find(anchor)?;
        self.edits.layout.replace(place.span, place.style, &Snippet::trusted(String::new()));
        Ok(())
    }

    /// Declares a register for the whole function that `anchor` is in, under a name that the
    /// document has nowhere.
    pub fn fresh_register(
        &mut self,
        anchor: &impl Anchor,
        type_: ScalarType,
    ) -> Result<Name, EditError> {
        let opening = self.edits.opening(self.edits.places.find(anchor)?)?;
        let name = self.edits.fresh_name('%');
        let declarations = self.edits.fresh_registers.entry(opening.offset);
        let (_, text) = declarations.or_insert((opening.style, String::new()));
        text.extend([".reg ", type_.as_str(), " ", name.as_str(), ";\n"]);
        Ok(name)
    }

    /// A name that the document has nowhere, for a label that new code then declares.
    pub fn fresh_label(&mut self) -> Name {
        self.edits.fresh_name('$')
    }

    /// Adds a last parameter to `kernel` and to its prototypes. The others keep their order.
    pub fn add_parameter(
        &mut self,
        kernel: &'a Function<I>,
        parameter: Parameter,
    ) -> Result<(), EditError> {
        let place = self.edits.places.find(kernel)?;
        if !kernel.is_kernel() {
            let reason = "only a kernel can be given a parameter, since calls would not pass it";
            return Err(self.edits.unsuitable(&place, reason));
        }
        if parameter.space != StateSpace::Param || parameter.name.is_none() {
            let reason = "a kernel's parameter is in `.param`, and has a name";
            return Err(self.edits.unsuitable(&place, reason));
        }
        if self.document.module.header.has_parameter_lists() {
            parameter.to_string().parse::<Parameter>()?;
            self.edits.added_parameters.entry(kernel.name()).or_default().push(parameter);
            return Ok(());
        }
        let declaration = format_args!("{parameter};");
        let is_parameter = |statement: &&Statement<I>| matches!(statement, Statement::Variable(variable) if variable.space == StateSpace::Param);
        match kernel.body.statements.iter().rfind(is_parameter) {
            Some(last) => self.insert_after(last, declaration),
            None => self.insert_at_start(kernel, declaration),
        }
    }

    /// Makes the edited document.
    ///
    /// # Errors
    ///
    /// Edits must not overlap, declare a name twice, or change what a name in the old code refers
    /// to. Whether the new code is valid beyond that is for [`check`](crate::Module::check) to say.
    pub fn finish(mut self) -> Result<Document<I>, EditError> {
        for item in &self.document.module.items {
            let signature = match item {
                Item::Function(function) => &function.signature,
                Item::Prototype(prototype) => &prototype.signature,
                _ => continue,
            };
            if let Some(added) = self.edits.added_parameters.get(&signature.name) {
                let line_end = self.edits.places.find(item)?.style.line_end;
                parameters::append(&mut self.edits.layout, signature, added, line_end);
            }
        }
        for (offset, (style, text)) in self.edits.fresh_registers {
            let declarations = Snippet::trusted(text);
            self.edits.layout.insert_after(offset, Kind::Declarations, style, &declarations);
        }
        drop(self.edits.places);
        let before = bindings::collect(self.document, &mut |_, _| {})?;
        self.document.spliced(self.edits.layout.splices, &before)
    }

    /// Parses `code`, and makes it run only where the guard at `place` holds, if there is one.
    fn guarded(&mut self, place: &Place<'_>, code: &dyn Display) -> Result<Snippet, EditError> {
        let mut code = Snippet::parse::<I>(code, place.is_statement)?;
        let Some(guard) = place.guard else {
            return Ok(code);
        };
        match &code.only_instruction {
            Some((None, span)) => code.add_guard(guard, span.start()),
            Some((Some(own), _)) if own == guard => {}
            _ if code.is_blank() => {}
            _ => {
                let opposite = Guard { negated: !guard.negated, ..guard.clone() };
                let (skip, lines) = (self.fresh_label(), Vec::from_iter(code.lines()).join("\n"));
                // The set may lack `bra`, so this too is parsed.
                let text = format_args!("\n{opposite} bra {skip};\n{lines}\n{skip}:");
                return Ok(Snippet::parse::<I>(&text, true)?);
            }
        }
        Ok(code)
    }
}

impl<'a> Edits<'a> {
    fn opening(&self, place: Place<'_>) -> Result<Opening<'a>, EditError> {
        let opening = place.body.and_then(|body| self.places.bodies.get(body).copied());
        opening.ok_or_else(|| self.unsuitable(&place, "a register needs a function to be in"))
    }

    fn unsuitable(&self, place: &Place<'_>, reason: &'static str) -> EditError {
        EditError::Unsuitable { reason, line: line_at(self.layout.source, place.span.start()) }
    }

    fn fresh_name(&mut self, sigil: char) -> Name {
        let name = format!("{sigil}{}{}", self.fresh_stem, self.fresh_count);
        self.fresh_count += 1;
        Name::from_lexed(name.as_bytes())
    }
}

impl<I> fmt::Debug for Editor<'_, I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Editor").finish_non_exhaustive()
    }
}
