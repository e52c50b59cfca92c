//! Keeping the functions that parse, of a module that has syntax errors.

use ptx_grammar::collect::CollectVec;

use super::reader::parse_recovering;
use crate::base::diagnostic::Diagnostic;
use crate::base::encoding::decode;
use crate::base::span::Span;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::lex::stream::PtxTokenStream;
use crate::tree::function::Prototype;
use crate::tree::module::{Item, Module};

/// What parses of a text that may have syntax errors.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PartialModule<I> {
    /// The items that parsed whole, or `None` if the header did not.
    ///
    /// A function with an error in its body is here as a prototype, so that calls of it still resolve.
    pub module: Option<Module<I>>,
    /// The functions that have become prototypes.
    pub broken_functions: Vec<Name>,
    /// The syntax errors, in the order of the text.
    pub errors: Vec<Diagnostic>,
    /// Whether the parser gave up before the end of the text, so that later items are missing too.
    pub is_cut_short: bool,
}

impl<I: InstructionSet> Module<I> {
    /// Parses a file, and keeps the functions and other items that have no syntax error.
    ///
    /// No body in the result lacks a statement, so each can be analysed as usual.
    ///
    /// ```
    /// use ptx_core::{Module, UntypedInstruction};
    ///
    /// let text = ".version 8.0 .target sm_80 .func bad { mov a,, b; } .entry good { ret; }";
    /// let partial = Module::<UntypedInstruction>::parse_partial(text);
    /// assert_eq!(partial.broken_functions, ["bad"]);
    /// assert!(partial.module.unwrap().functions().map(|kept| kept.name()).eq(["good"]));
    /// ```
    pub fn parse_partial(text: impl AsRef<[u8]>) -> PartialModule<I> {
        let source = &*decode(text.as_ref());
        let recovered = parse_recovering::<I>(source, 0);
        let errors = recovered.errors.into_iter().map(Diagnostic::from).collect_vec();
        let (mut module, mut broken_functions) = (recovered.module, Vec::new());
        for item in module.iter_mut().flat_map(|module| &mut module.items) {
            if let Item::Function(function) = item
                && is_broken(function.span, source, &errors)
            {
                broken_functions.push(function.name().clone());
                let signature = function.signature.clone();
                *item = Item::Prototype(Prototype { span: signature.span, signature });
            }
        }
        PartialModule { module, broken_functions, errors, is_cut_short: recovered.is_cut_short }
    }
}

/// Returns whether an error lies in a function, or shows that its braces do not match.
fn is_broken(function: Span, source: &[u8], errors: &[Diagnostic]) -> bool {
    let next = PtxTokenStream::starting_at(source, function.end());
    // After a `}` too many, the rest of the body stands where an item should.
    let body_goes_on = !matches!(next.peek(), b'.' | b';') || next.peek_word() == ".loc";
    let is_inside = |span: Span| function.start() < span.start() && span.start() < function.end();
    errors.iter().any(|error| {
        is_inside(error.span)
            // The error for a missing `}` is at the next item, with a note at the `{`.
            || error.notes.iter().any(|note| is_inside(note.span))
            || (body_goes_on && error.span.start() == next.position())
    })
}
