//! The instruction being checked: its facts, and the places and words for what is wrong with it.

use ptx_grammar::collect::CollectVec;

use super::fault::{Advice, Fault};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::{Span, Spanned};
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::check::rules::float_advice;
use crate::instruction::explain::rules::{Breach, Focus};
use crate::instruction::locate::PartSpans;
use crate::instruction::rules::facts::Facts;
use crate::instruction::table::Form;
use crate::instruction::view::parts::InstructionView;
use crate::tree::header::TargetOption;
use crate::vocabulary::target::Gate;

#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) view: InstructionView<'a>,
    pub(super) form: &'static Form,
}

impl Site<'_> {
    /// Runs `work` on the facts of the instruction in its module, with or without its operands' details.
    pub(super) fn with_facts<T>(
        self,
        context: &Context<'_>,
        knows_operands: bool,
        work: impl FnOnce(&Facts<'_, '_>) -> T,
    ) -> T {
        let operand = |index| self.view.slot_value(self.form, index);
        let mut facts = Facts::new(self.form, self.view.node.codes(), &operand);
        let is_in_module = !context.source.is_fragment;
        facts.knows_operands = knows_operands;
        facts.declarations = Some(&context.symbols);
        facts.is_guarded = knows_operands.then_some(context.instruction.is_guarded);
        facts.is_in_kernel = (knows_operands && is_in_module).then_some(context.is_in_kernel());
        (facts.version, facts.target) =
            (Some(context.dialect.version), Some(context.dialect.target));
        facts.has_independent_samplers =
            is_in_module.then_some(context.has_option(TargetOption::TexmodeIndependent));
        facts.unknown_operands = context.instruction.unknown_operands;
        work(&facts)
    }

    /// As in "operand `a` of `add.u32`".
    pub(super) fn name_of_operand(self, index: usize) -> String {
        let head: String = self.form.words(self.view.node.codes()).collect();
        format!("operand `{}` of {}", self.form.operands[index].word, quoted(&head))
    }

    pub(super) fn enforce_gates<'g>(
        self,
        context: &Context<'_>,
        gates: impl Iterator<Item = &'g (Gate, Breach)> + Clone,
    ) {
        let describe =
            |feature: &Breach| (self.locate(context, &feature.focus), feature.message.clone());
        if context.findings.requirements.is_some() {
            return gates.for_each(|(gate, feature)| context.require(*gate, || describe(feature)));
        }
        // One error names the feature that asks the most.
        let strictest = gates.clone().max_by_key(|(gate, _)| {
            (!gate.admits(context.dialect.target), gate.version, gate.targets.first())
        });
        if let Some((gate, feature)) = strictest.filter(|_| !context.ignores_errors()) {
            let (span, feature) = describe(feature);
            context.meet_gate(*gate, &gates.map(|&(gate, _)| gate).collect_vec(), span, feature);
        }
    }

    #[cold]
    pub(super) fn locate(self, context: &Context<'_>, focus: &Focus) -> Span {
        let span = if self.view.span().is_empty() { context.statement } else { self.view.span() };
        let places = PartSpans::new(context.source.text, span);
        match focus {
            Focus::Head => places.head(),
            Focus::Modifier(word) => places.modifier(word),
            Focus::Operand(index) => places.slot(self.view, self.form, *index),
        }
    }

    #[cold]
    pub(super) fn report_breach(self, context: &Context<'_>, breach: &Breach) {
        if context.ignores_errors() {
            return;
        }
        let span = self.locate(context, &breach.focus);
        let error = Diagnostic::error(breach.code, span, breach.message.clone());
        let start = self.view.span().start();
        let has_advice =
            !self.view.span().is_empty() && context.findings.cause_of(&error).is_none();
        context.report(match context.source.text.filter(|_| has_advice) {
            Some(text) => self.with_facts(context, true, |facts| {
                breach.advise(error, text, start, facts, context.source.table)
            }),
            None => error,
        });
    }

    #[cold]
    pub(super) fn report_fault(self, context: &Context<'_>, index: usize, fault: &Fault<'_>) {
        let is_unknown = context.instruction.unknown_operands >> index & 1 == 1;
        if context.ignores_errors() || (is_unknown && fault.code == Code::OperandRange) {
            return;
        }
        let message = format!("{} {}", self.name_of_operand(index), fault.complaint);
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
