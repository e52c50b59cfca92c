//! What is wrong with one operand, in words.

use ptx_grammar::collect::CollectVec;

use crate::base::diagnostic::Code;
use crate::base::span::Span;
use crate::base::suggest::{listed, quoted};
use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::kinds::Kinds;
use crate::lex::name::Name;
use crate::symbols::symbol::Symbol;
use crate::vocabulary::types::{ScalarType, TypeKind};

pub(super) struct Fault<'a> {
    pub(super) code: Code,
    /// What follows "operand `a` of `add.u32`".
    pub(super) complaint: String,
    /// The name at fault, and its declaration.
    pub(super) culprit: Option<(&'a Name, Span)>,
    pub(super) advice: Option<Advice>,
}

/// What to do about a fault.
pub(super) enum Advice {
    Text(&'static str),
    /// Write this integer as a float of so many bits.
    Float {
        integer: i64,
        bits: u32,
    },
}

pub(super) type Checked<'a, T = ()> = Result<T, Box<Fault<'a>>>;

#[cold]
pub(super) fn fault<'a>(code: Code, complaint: impl Into<String>) -> Box<Fault<'a>> {
    Box::new(Fault { code, complaint: complaint.into(), culprit: None, advice: None })
}

/// The fault of a name that is `symbol`, and not `wanted`.
#[cold]
pub(super) fn wrong_name<'a>(
    code: Code,
    wanted: &str,
    name: &'a Name,
    symbol: &Symbol<'_>,
) -> Box<Fault<'a>> {
    let complaint =
        format!("must be {wanted}, but {} is {}", quoted(name.as_str()), symbol.description());
    Box::new(Fault { code, complaint, culprit: Some((name, symbol.span())), advice: None })
}

impl Expected {
    /// What one element must be, as in "a `.u32` register or an integer".
    pub(super) fn description(&self) -> String {
        let has = |kinds| self.kinds.has(kinds);
        let is_opaque = |word: &&str| {
            ScalarType::from_spelling(word).is_some_and(|type_| type_.kind() == TypeKind::Opaque)
        };
        let (opaque, types): (Vec<&str>, Vec<&str>) =
            self.types.iter().partition(|word| is_opaque(word));
        let is_source = !self.is_result;
        let wider = if has(Kinds::WIDER) { " or wider" } else { "" };
        let is_untyped = self.types.is_empty() && !has(Kinds::LABEL | Kinds::BRANCH_TARGETS);
        let takes_float = has(Kinds::SINGLE | Kinds::DOUBLE) && !has(Kinds::INTEGER);
        let register = format!("a {}{wider} register", listed(&types, "or"));
        let reference = format!("a {}", listed(&opaque, "or"));
        let options = [
            (has(Kinds::REGISTER) && !types.is_empty(), register.as_str()),
            (!opaque.is_empty(), &reference),
            (has(Kinds::ANY) || is_untyped, "a register"),
            (is_source && has(Kinds::INTEGER), "an integer"),
            (is_source && takes_float, "a floating-point constant"),
            (is_source && has(Kinds::VARIABLE), "a variable"),
            (has(Kinds::LABEL), "a label"),
            (has(Kinds::BRANCH_TARGETS), "the label of a `.branchtargets` list"),
        ];
        let options = options.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text);
        let mut options = options.collect_vec();
        let last = options.pop().unwrap_or_default();
        if options.is_empty() { last.into() } else { format!("{} or {last}", options.join(", ")) }
    }
}
