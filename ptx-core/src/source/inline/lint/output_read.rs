//! An `=` output that is read before it is written. The compiler passes no value in.

use super::listing::{Kind, Step};
use super::subject::Subject;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::quoted;
use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::kinds::Kinds;
use crate::instruction::view::control::Flow;
use crate::instruction::view::formula::Primitive;
use crate::instruction::view::parts::InstructionView;
use crate::source::inline::assembly::Mode;
use crate::vocabulary::types::TypeKind;

pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (listing, mut warnings) = (&subject.listing, Vec::new());
    // Unknown text may write anything.
    if subject.assembly.gap.is_some() {
        return warnings;
    }
    let is_requested = subject.options.asks_for(Code::OutputRead);
    let mut is_open =
        Vec::from_iter(listing.registers.iter().map(|it| it.kind == Kind::Operand(Mode::Output)));
    for step in &listing.steps {
        let undefined = Vec::from_iter(step.reads().filter(|&it| std::mem::take(&mut is_open[it])));
        if let Some(&register) = undefined.first()
            && (is_requested || !may_ignore(step, register))
        {
            let name = quoted(listing.registers[register].name);
            let message = format!("{name} is only an output, but is read before it is written");
            let warning =
                Diagnostic::warning(Code::OutputRead, subject.read_of(step, register), message);
            warnings.push(warning.with_help(subject.how_to_pass_in()));
        }
        step.writes().for_each(|register| is_open[register] = false);
        // After a branch, the order of the text says nothing.
        if step.view.flow() == Flow::Branch {
            break;
        }
    }
    warnings
}

/// Whether the instruction's result may be the same whatever `register` holds.
fn may_ignore(step: &Step<'_>, register: usize) -> bool {
    let mut reads = step.uses.iter().filter(|(each, used)| *each == register && used.is_read());
    let Some((_, first)) = reads.next() else { return false };
    // A `wgmma` can be told to start from zero, and `x ^ x` or `x - x` cancels.
    let is_accumulator = first.held_until.is_some() && first.is_written();
    is_accumulator || reads.next().is_some() || picks_among_sources(step.view)
}

/// Whether an operand or a selector says which bits of the sources count, as for `prmt` or `vadd4`.
fn picks_among_sources(view: InstructionView<'_>) -> bool {
    if let Some(formula) = view.formula() {
        return formula.primitive == Primitive::Select;
    }
    let takes_selectors = view.with_facts(|facts| {
        let expected = |slot| Expected::new(&facts, slot, &mut |it| facts.holds(it) == Some(true));
        (0..facts.form.operands.len()).any(|slot| expected(slot).kinds.has(Kinds::LANES))
    });
    let is_bitwise = view.data_type().is_some_and(|type_| type_.kind() == TypeKind::Bits);
    takes_selectors == Some(true)
        || (is_bitwise && view.is_removable() && view.values().count() > 3)
}
