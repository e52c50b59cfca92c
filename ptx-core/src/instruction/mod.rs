//! Instructions of any set.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::syntax::{Print, print_list};
use crate::*;

pub(crate) struct ParseState<'a>(&'a [u8]);

/// A set of instructions.
pub trait InstructionSet:
    Clone + Debug + Display + Eq + Hash + Send + Sync + Serialize + DeserializeOwned + 'static
{
    #[doc(hidden)]
    fn from_unknown(unknown: UnknownInstruction) -> Self;
    #[doc(hidden)]
    fn unknown(&self) -> &UnknownInstruction;
}

/// An instruction that no family knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct UnknownInstruction {
    /// The first word.
    pub mnemonic: Name,
    /// The words after it.
    pub modifiers: Vec<Modifier>,
    /// The operands.
    pub operands: Vec<Operand>,
    /// Where it was parsed from.
    #[serde(skip)]
    pub span: Span,
}

impl InstructionSet for UnknownInstruction {
    fn from_unknown(unknown: UnknownInstruction) -> Self {
        unknown
    }
    fn unknown(&self) -> &UnknownInstruction {
        self
    }
}

impl Display for UnknownInstruction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        crate::syntax::display(self, f)
    }
}

/// Reads from the opcode through the semicolon.
impl<I: InstructionSet> PtxParser for I {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        let start = stream.position();
        let mnemonic = Name::parse(stream)?;
        let (mut modifiers, mut operands) = (Vec::new(), Vec::new());
        while stream.peek() == b'.' {
            modifiers.push(Modifier::parse(stream)?);
        }
        while stream.peek() != b';' && (operands.is_empty() || stream.eat(b',')) {
            operands.push(Operand::parse(stream)?);
        }
        stream.expect(b';')?;
        Ok(I::from_unknown(UnknownInstruction {
            mnemonic,
            modifiers,
            operands,
            span: stream.span_from(start),
        }))
    }
}

/// Prints from the opcode through the semicolon.
impl<I: InstructionSet> Print for I {
    fn print(&self, out: &mut String) {
        let unknown = self.unknown();
        unknown.mnemonic.print(out);
        unknown
            .modifiers
            .iter()
            .for_each(|modifier| modifier.print(out));
        if !unknown.operands.is_empty() {
            out.push(' ');
        }
        print_list(&unknown.operands, out);
        out.push(';');
    }
}

impl<I: InstructionSet> Spanned for I {
    fn span(&self) -> Span {
        self.unknown().span
    }
}
