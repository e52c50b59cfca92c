//! The trait that every form, family and set implements.

use std::any::{Any, TypeId};
use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::matcher::parse::InstructionReader;
use super::matcher::slots::Slots;
use super::node::{DynInstruction, DynInstructionMut};
use super::page::Pages;
use super::scope::Scope;
use super::table::SetTable;
use super::untyped::UntypedInstruction;
use super::view::operand_ref::OperandMut;
use super::view::parts::{self, InstructionView};
use crate::base::diagnostic::Code;
use crate::base::error::{Parsed, PtxParseError};
use crate::base::span::Span;
use crate::lex::name::Modifier;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::{Print, PtxParser};

/// serde's `Serialize` and `Deserialize`, if the feature `json` is on.
#[cfg(feature = "json")]
pub trait Storable: serde::Serialize + serde::de::DeserializeOwned {}
#[cfg(feature = "json")]
impl<T: serde::Serialize + serde::de::DeserializeOwned> Storable for T {}

#[cfg(not(feature = "json"))]
pub use std::any::Any as Storable;

/// A type whose values are instructions: a form, a family, or a set of families.
///
/// `ptx_instruction!` implements this for each form and for their family, and
/// `ptx_instruction_set!` for a set. It cannot be implemented by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an instruction family or set",
    note = "a set joins the enums that `ptx_instruction!` and `ptx_instruction_set!` declare"
)]
pub trait InstructionSet:
    Clone + Debug + Display + Eq + Hash + Send + Sync + Storable + 'static
{
    #[doc(hidden)]
    const TABLE: SetTable;
    #[doc(hidden)]
    const PAGES: Pages = Pages::Set(&[]);
    /// Returns what the thread's current `Isa` adds to the tables of this set.
    #[doc(hidden)]
    #[inline]
    fn scope() -> Scope {
        Scope::NONE
    }
    #[doc(hidden)]
    fn build(path: &[u16], slots: &mut Slots<'_>) -> Self;
    #[doc(hidden)]
    fn node(&self) -> &dyn DynInstruction;
    #[doc(hidden)]
    fn node_mut(&mut self) -> &mut dyn DynInstructionMut;

    /// Returns a view of the opcode, modifiers, operands and effects, which is alike for all forms.
    #[inline]
    fn view(&self) -> InstructionView<'_> {
        InstructionView::new(self.node())
    }

    /// Returns the struct of the form `F`, if this is that form.
    fn as_form<F: InstructionSet>(&self) -> Option<&F> {
        (self.node() as &dyn Any).downcast_ref()
    }

    /// Returns the struct of the form `F` mutably, if this is that form.
    fn as_form_mut<F: InstructionSet>(&mut self) -> Option<&mut F> {
        (self.node_mut() as &mut dyn Any).downcast_mut()
    }

    /// Returns the operand that the manual calls `name` mutably, if it is present and not fixed by the form.
    fn operand_mut(&mut self, name: &str) -> Option<OperandMut<'_>> {
        parts::operand_mut(self.node_mut(), name)
    }

    /// Calls `visit` with each operand that can be changed, in the order written.
    fn for_each_operand_mut(&mut self, mut visit: impl FnMut(OperandMut<'_>)) {
        parts::for_each_operand_mut(self.node_mut(), &mut visit);
    }

    /// Returns the mnemonic, modifiers and operands as plain data.
    ///
    /// They can be changed freely, and turned back with [`from_untyped`](Self::from_untyped).
    fn to_untyped(&self) -> UntypedInstruction {
        UntypedInstruction::from_node(self.node())
    }

    /// Returns the instruction that these parts spell. An error's position is in their printed text.
    fn from_untyped(parts: &UntypedInstruction) -> Result<Self, PtxParseError> {
        with_span(&parts.printed(), parts.span)
    }

    /// Converts the instruction to the form that the parser would choose for its text.
    ///
    /// Forms overlap, so a value built by hand may print as text that an earlier form takes: an
    /// `LdEvict` with no eviction priority reads back as an `Ld`, and compares unequal to it.
    /// Call this on the family or the set before comparing or hashing such values. It fails, and
    /// changes nothing, if no form takes the text.
    fn canonicalize(&mut self) -> Result<(), PtxParseError> {
        *self = Self::from_untyped(&self.to_untyped())?;
        Ok(())
    }

    /// Adds a modifier, moving to another form if need be. On an error nothing changes.
    fn add_modifier(&mut self, modifier: &str) -> Result<(), PtxParseError> {
        *self = Self::from_untyped(&with_modifier(self.node(), None, Some(modifier))?)?;
        Ok(())
    }

    /// Removes a modifier, moving to another form if need be. On an error nothing changes.
    fn remove_modifier(&mut self, modifier: &str) -> Result<(), PtxParseError> {
        *self = Self::from_untyped(&with_modifier(self.node(), Some(modifier), None)?)?;
        Ok(())
    }

    /// Replaces the first `old` modifier, moving to another form if need be. On an error nothing changes.
    fn replace_modifier(&mut self, old: &str, new: &str) -> Result<(), PtxParseError> {
        *self = Self::from_untyped(&with_modifier(self.node(), Some(old), Some(new))?)?;
        Ok(())
    }
}

/// Returns the table of the set `I`, with what the thread's current `Isa` adds.
pub(crate) fn table_of<I: InstructionSet>() -> SetTable {
    I::scope().table().unwrap_or(I::TABLE)
}

/// Takes the reader for the set `I` out of `stream`, or makes one.
#[inline]
pub(crate) fn reader_for<I: InstructionSet>(
    stream: &mut PtxTokenStream<'_>,
) -> Box<InstructionReader> {
    InstructionReader::take_from(stream, TypeId::of::<I>(), || (table_of::<I>(), I::scope()))
}

fn with_modifier(
    node: &dyn DynInstruction,
    old: Option<&str>,
    new: Option<&str>,
) -> Result<UntypedInstruction, PtxParseError> {
    let mut parts = UntypedInstruction::from_node(node);
    let place = match old {
        Some(old) => {
            let index = parts.modifiers.iter().position(|modifier| modifier == old);
            let index = index.ok_or_else(|| {
                PtxParseError::invalid_text(
                    Code::UnknownModifier,
                    old,
                    "a modifier of this instruction",
                )
            })?;
            parts.modifiers.remove(index);
            index
        }
        None => parts.modifiers.len(),
    };
    if let Some(new) = new {
        parts.modifiers.insert(place, Modifier::new(new)?);
    }
    Ok(parts)
}

#[diagnostic::do_not_recommend]
impl<I: InstructionSet> PtxParser for I {
    /// Reads from the opcode through the semicolon.
    #[inline]
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        with_matched::<I, I>(stream, I::build)
    }
}

/// Reads an instruction, and hands what [`InstructionSet::build`] takes to `work`.
#[inline(always)]
fn with_matched<I: InstructionSet, T>(
    stream: &mut PtxTokenStream<'_>,
    work: impl FnOnce(&[u16], &mut Slots<'_>) -> T,
) -> Parsed<T> {
    let (mut reader, start) = (reader_for::<I>(stream), stream.position());
    let outcome = reader.read(stream).map(|recipe| {
        let (path, mut slots) = reader.parts(recipe, stream.span_from(start));
        work(path, &mut slots)
    });
    reader.return_to(stream);
    outcome
}

/// Parses the text of one instruction, and gives it `span`.
pub(crate) fn with_span<I: InstructionSet>(text: &str, span: Span) -> Parsed<I> {
    let mut stream = PtxTokenStream::new(text);
    InstructionReader::lend_spare(&mut stream, I::scope());
    let instruction = with_matched::<I, I>(&mut stream, |path, slots| {
        slots.span = span;
        I::build(path, slots)
    });
    InstructionReader::keep_spare(&mut stream);
    instruction.and_then(|instruction| stream.expect_end().map(|()| instruction))
}
