//! Why operands fit no form of their head.

use ptx_grammar::collect::CollectVec;

use super::rules::{Breach, Focus};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::error::PtxParseError;
use crate::base::fix::Fix;
use crate::base::span::Span;
use crate::base::suggest::{listed, quoted};
use crate::instruction::locate::PartSpans;
use crate::instruction::matcher::arrange::{Arranger, Failure, Misfit, Part, Plan, planned_part};
use crate::instruction::matcher::head::Candidate;
use crate::instruction::print::outline;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::rule::Rule;
use crate::instruction::table::{Form, Lead, MAX_SLOTS, OperandKind, OperandSlot};
use crate::lex::stream::PtxTokenStream;
use crate::operand::types::{GeneralOperand, Operand};

/// The error for what follows an operand, when it is neither `,` nor `;`.
#[cold]
pub(crate) fn separator_error(stream: &PtxTokenStream<'_>) -> PtxParseError {
    let end = stream.span_from(0).end();
    let gap = stream.source().get(end..stream.position()).unwrap_or_default();
    if stream.rest().starts_with(b"/*") {
        return stream.unexpected("`,` or `;`");
    }
    if gap.contains(&b'\n') || matches!(stream.peek(), b'}' | b'@') || stream.is_at_end() {
        let error =
            stream.error(Code::Syntax, Span::new(end, end), "this instruction lacks its `;`");
        return error
            .with_expected("`;`")
            .with_help("end it with `;`, or add a `,` if more operands follow")
            .with_fixes([Fix::guess(Span::new(end, end), ";")]);
    }
    let help = match stream.peek() {
        b'-' | b'*' | b'/' | b'+' => "only a constant can be added to a name, as in `%r1+-4`",
        _ => "operands are separated by `,`, and `;` ends the instruction",
    };
    stream.unexpected("`,` or `;`").with_help(help)
}

#[cold]
pub(crate) fn operands_error(
    source: &[u8],
    span: Span,
    candidates: &[Candidate],
    operands: &[Operand],
) -> PtxParseError {
    let mut arranger = Arranger::new(operands);
    arranger.arrange(candidates);
    let places = PartSpans::new(Some(source), span);
    if let Some(error) = dotted_name(source, &places, candidates, &arranger.parts) {
        return error;
    }
    let count = places.operand_count();
    let surplus_or_lack = |candidate: usize| {
        let counts = listed_counts(operand_counts(candidates[candidate].form));
        counts.iter().fold(usize::MAX, |least, taken| least.min(taken.abs_diff(count)))
    };
    let nearest = (0..candidates.len()).min_by_key(|&candidate| surplus_or_lack(candidate));
    let (diagnostic, candidate) = match arranger.failure {
        Some(Failure::Rule { plan, rule }) => (
            broken_rule(&places, candidates[plan.candidate].form, &plan, rule, &arranger.parts),
            plan.candidate,
        ),
        Some(Failure::Part { candidate, slot, part, misfit })
            if surplus_or_lack(candidate) == 0 =>
        {
            let form = candidates[candidate].form;
            (
                misfitting(&places, form, &form.operands[slot], arranger.parts[part], misfit),
                candidate,
            )
        }
        _ => (miscounted(&places, candidates), nearest.unwrap_or(0)),
    };
    let form = candidates
        .get(candidate)
        .map(|candidate| outline(candidate.form, &candidate.codes))
        .unwrap_or_default();
    PtxParseError::new(source, diagnostic.with_help(format!("the nearest form is `{form}`")))
        .with_expected(form)
}

/// The error for a name such as `util.step`, whose second half is no selector.
fn dotted_name(
    source: &[u8],
    places: &PartSpans<'_>,
    candidates: &[Candidate],
    parts: &[Part<'_>],
) -> Option<PtxParseError> {
    let has_selectors =
        |candidate: &Candidate| candidate.form.modifiers.len() > candidate.form.head().len();
    let (part, selector) = parts.iter().find_map(|part| match part.value.as_general()? {
        GeneralOperand::Selected(selected)
            if !selected.name.as_str().starts_with('%')
                && selected.component().is_none()
                && selected.lanes().is_none() =>
        {
            Some((part.source, part.selector?))
        }
        _ => None,
    })?;
    let dot = places.token(places.part(part.operand.into(), part.part.into()), selector);
    let stream = PtxTokenStream::starting_at(source, dot.start());
    (stream.peek() == b'.' && !candidates.iter().any(has_selectors)).then(|| stream.dotted_name())
}

/// Returns a bit for each number of comma-separated operands that a form takes.
fn operand_counts(form: &Form) -> u64 {
    let (mut counts, mut previous_bracket) = (1, 0);
    for group in form.operands.chunk_by(|left, right| left.group == right.group) {
        let without_group = if group[0].group == 0 { 0 } else { counts };
        for slot in group {
            if !slot.follows_pipe && (slot.bracket == 0 || slot.bracket != previous_bracket) {
                counts <<= 1;
            }
            previous_bracket = slot.bracket;
        }
        counts |= without_group;
    }
    counts
}

fn listed_counts(counts: u64) -> Vec<usize> {
    (0..MAX_SLOTS + 1).filter(|count| counts >> count & 1 == 1).collect_vec()
}

fn miscounted(places: &PartSpans<'_>, candidates: &[Candidate]) -> Diagnostic {
    let found = places.operand_count();
    let counts = listed_counts(candidates.iter().fold(0, |all, it| all | operand_counts(it.form)));
    let head = quoted(&places.head_text());
    let all = if found == 0 {
        places.head()
    } else {
        Span::new(places.operand(0).start(), places.operand(found - 1).end())
    };
    if counts.contains(&found) {
        return Diagnostic::error(
            Code::OperandKind,
            all,
            format!("the parts in brackets, or joined by `|`, do not fit {head}"),
        );
    }
    let most = counts.last().copied().unwrap_or_default();
    let span = if found > most { Span::new(places.operand(most).start(), all.end()) } else { all };
    let numbers: Vec<String> = counts.iter().map(usize::to_string).collect_vec();
    let plural = if counts == [1] { "" } else { "s" };
    let message = format!(
        "{head} takes {} operand{plural}, but has {found}",
        listed(&numbers, "or").replace('`', "")
    );
    Diagnostic::error(Code::OperandCount, span, message)
}

fn misfitting(
    places: &PartSpans<'_>,
    form: &Form,
    slot: &OperandSlot,
    part: Part<'_>,
    misfit: Misfit,
) -> Diagnostic {
    let (operand, word) = (usize::from(part.source.operand), slot.word);
    let span = places.part(operand, part.source.part.into());
    let values = slot
        .modifier
        .and_then(|index| form.modifiers.get(usize::from(index)))
        .map(|slot| listed(&slot.values(), "or"));
    let (span, message) = match (misfit, part.selector, values) {
        (Misfit::Selector, Some(found), Some(values)) => {
            (places.token(span, found), format!("`{word}` takes {values}, not {}", quoted(found)))
        }
        (Misfit::Selector, None, Some(values)) => {
            (span, format!("`{word}` needs one of the selectors {values}"))
        }
        (Misfit::Selector, Some(found), None) => {
            (places.token(span, found), format!("`{word}` cannot be followed by {}", quoted(found)))
        }
        (Misfit::Selector, None, None) => (
            span,
            format!("the elements of `{word}` take no selector but `.x`, `.y`, `.z` and `.w`"),
        ),
        (Misfit::Kind, ..) if part.lead == Lead::Pipe && !slot.follows_pipe => {
            (span, format!("{} has no second result after `|` here", quoted(&places.head_text())))
        }
        (Misfit::Kind, _, values) => {
            let expected = match slot.kind {
                _ if slot.follows_pipe => "a second result, joined to the first by `|`".to_owned(),
                _ if slot.bracket > 0 => "part of a list in brackets".to_owned(),
                OperandKind::Address => "an address in brackets, such as `[%rd1]`".to_owned(),
                OperandKind::List => "a list in parentheses".to_owned(),
                OperandKind::Vector(_) => "a vector in braces".to_owned(),
                OperandKind::Sum => "a name plus a constant".to_owned(),
                OperandKind::Sink => "the sink `_`".to_owned(),
                OperandKind::Number => values.unwrap_or_default(),
                OperandKind::General | OperandKind::Predicate | OperandKind::Signed => {
                    "a register or value, without brackets or parentheses".to_owned()
                }
            };
            let subject = if slot.field.is_empty() {
                "this operand".to_owned()
            } else {
                format!("operand `{word}`")
            };
            (places.operand(operand), format!("{subject} must be {expected}"))
        }
    };
    Diagnostic::error(Code::OperandKind, span, message)
}

fn broken_rule(
    places: &PartSpans<'_>,
    form: &'static Form,
    plan: &Plan,
    rule: &'static Rule,
    parts: &[Part<'_>],
) -> Diagnostic {
    let part = |index| planned_part(plan, parts, index);
    let operand = |index| part(index).map(|part| part.value);
    let breach = Breach::of(rule, &Facts::new(form, plan.codes, &operand));
    let span = match breach.focus {
        Focus::Modifier(word) => places.modifier(&word),
        Focus::Operand(index) => part(index).map_or(places.head(), |part| {
            places.part(part.source.operand.into(), part.source.part.into())
        }),
        Focus::Head => places.head(),
    };
    Diagnostic::error(breach.code, span, breach.message)
}
