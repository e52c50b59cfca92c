//! Placing and wording what is wrong with an instruction.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::{Span, Spanned};
use crate::base::suggest::{listed, quoted};
use crate::check::context::Context;
use crate::check::float_advice;
use crate::instruction::explain::rules::{Breach, Focus};
use crate::instruction::locate::PartSpans;
use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::kinds::Kinds;
use crate::instruction::table::Form;
use crate::instruction::view::InstructionView;
use crate::lex::name::Name;
use crate::symbols::symbol::Symbol;
use crate::vocabulary::types::{ScalarType, TypeKind};

/// The instruction being checked.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) view: InstructionView<'a>,
    pub(super) form: &'static Form,
}

/// What is wrong with one operand.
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

pub(super) type Checked<'a> = Result<(), Box<Fault<'a>>>;

#[cold]
pub(super) fn fault<'a>(code: Code, complaint: String) -> Box<Fault<'a>> {
    Box::new(Fault { code, complaint, culprit: None, advice: None })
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
        let options = [
            (
                has(Kinds::REGISTER) && !types.is_empty(),
                format!(
                    "a {}{} register",
                    listed(&types, "or"),
                    if has(Kinds::WIDER) { " or wider" } else { "" }
                ),
            ),
            (!opaque.is_empty(), format!("a {}", listed(&opaque, "or"))),
            (
                has(Kinds::ANY)
                    || (self.types.is_empty() && !has(Kinds::LABEL | Kinds::BRANCH_TARGETS)),
                "a register".to_owned(),
            ),
            (is_source && has(Kinds::INTEGER), "an integer".to_owned()),
            (
                is_source && has(Kinds::SINGLE | Kinds::DOUBLE) && !has(Kinds::INTEGER),
                "a floating-point constant".to_owned(),
            ),
            (is_source && has(Kinds::VARIABLE), "a variable".to_owned()),
            (has(Kinds::LABEL), "a label".to_owned()),
            (has(Kinds::BRANCH_TARGETS), "the label of a `.branchtargets` list".to_owned()),
        ];
        let options = options.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text);
        let mut options: Vec<_> = options.collect();
        let last = options.pop().unwrap_or_default();
        if options.is_empty() { last } else { format!("{} or {last}", options.join(", ")) }
    }
}

impl Site<'_> {
    fn places<'s>(self, context: &Context<'s>) -> PartSpans<'s> {
        let span = self.view.span();
        PartSpans::new(context.source, if span.is_empty() { context.statement } else { span })
    }

    #[cold]
    pub(super) fn locate(self, context: &Context<'_>, focus: &Focus) -> Span {
        let places = self.places(context);
        match focus {
            Focus::Head => places.head(),
            Focus::Modifier(word) => places.modifier(word),
            Focus::Operand(index) => places.slot(self.view, self.form, *index),
        }
    }

    #[cold]
    pub(super) fn report_breach(self, context: &mut Context<'_>, breach: &Breach) {
        if context.ignores_errors() {
            return;
        }
        let span = self.locate(context, &breach.focus);
        let error = Diagnostic::error(breach.code, span, breach.message.clone());
        let start = self.view.span().start();
        let error = match context
            .source
            .filter(|_| !self.view.span().is_empty() && !context.has_reported(&error))
        {
            Some(source) => super::with_facts(context, self, true, |facts| {
                breach.advise(error, source, start, facts)
            }),
            None => error,
        };
        context.report(error);
    }

    #[cold]
    pub(super) fn report_fault(self, context: &mut Context<'_>, index: usize, fault: &Fault<'_>) {
        let is_unknown = context.unknown_operands() >> index & 1 == 1;
        if context.ignores_errors() || (is_unknown && fault.code == Code::OperandRange) {
            return;
        }
        let head: String = self.form.words(self.view.node.codes()).collect();
        let message = format!(
            "operand `{}` of {} {}",
            self.form.operands[index].word,
            quoted(&head),
            fault.complaint
        );
        let span = self.locate(context, &Focus::Operand(index));
        let error = match fault.culprit {
            Some((name, declaration)) => {
                Diagnostic::error(fault.code, context.find_in(span, name.as_str()), message)
                    .with_note(declaration, "declared here")
            }
            None => Diagnostic::error(fault.code, span, message),
        };
        context.report(match fault.advice {
            Some(Advice::Text(help)) => error.with_help(help),
            Some(Advice::Float { integer, bits }) => {
                float_advice::advise(context, error, integer, bits)
            }
            None => error,
        });
    }
}
