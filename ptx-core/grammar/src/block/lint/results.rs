//! Results that the default roles miss, because they are not named `d` or `p`.

use crate::block::family::Entry;
use crate::block::instances::space::Space;
use crate::block::problem::{Lint, Problems};
use crate::block::tables::leak;
use crate::rule::{Condition, Effect, Meaning, Rule};
use crate::table::OperandKind;
use crate::vocabulary::behavior::{Direction, Role};

const RESULT_NAMES: [&str; 7] = ["dst", "dest", "destination", "out", "output", "res", "result"];

/// Warns of each operand that is plainly a result and has no role, and returns entries that write them.
pub(in crate::block) fn guess(spaces: &[Space<'_>], problems: &mut Problems) -> Vec<Entry> {
    let mut guesses = Vec::new();
    for space in spaces.iter().filter(|space| !space.table.is_bare()) {
        let Some(index) = unwritten_result(space) else { continue };
        let (word, at) = (space.table.operands[index].word, space.form.operands[index].at);
        problems.warn(
            Lint::UnwrittenResult,
            at,
            format_args!("no entry gives `{word}` a role, and it is taken for the result"),
            format_args!("only a first `d` or `p` is written by default: add `write {word};` or `read {word};`"),
        );
        let (when, effect) =
            (Condition::Form(space.table.name), Effect::Role(leak([word]), Role::Write));
        guesses.push(Entry { rule: Rule { when, effect }, ..Entry::new(at, String::new()) });
    }
    guesses
}

fn unwritten_result(space: &Space<'_>) -> Option<usize> {
    let (form, effects) = (space.table, || space.rules().map(|(_, rule)| rule.effect));
    let has_no_role = |index: usize| {
        let slot = &form.operands[index];
        slot.bracket == 0
            && matches!(slot.kind, OperandKind::General | OperandKind::Vector(_))
            && form.default_role(index) == Role::Read
            && !effects()
                .any(|it| matches!(it, Effect::Role(words, _) if words.contains(&slot.word)))
    };
    let first = form.operands.first()?;
    let writes_first = form.default_role(0) == Role::Write;
    let acts = effects().any(|effect| match effect {
        Effect::Role(_, role) => role != Role::Read,
        Effect::Access { direction, .. } => direction != Direction::Load,
        Effect::Meaning(Meaning::Impure | Meaning::Barrier | Meaning::Fence) | Effect::Flow(_) => {
            true
        }
        Effect::Meaning(
            Meaning::Wait(_) | Meaning::WaitGroups(..) | Meaning::Carry(Role::Write),
        ) => true,
        _ => false,
    });
    let is_pure = effects().any(|effect| matches!(effect, Effect::Meaning(Meaning::Pure)));
    if is_pure && !acts && !writes_first {
        // Such an instruction would do nothing at all.
        let is_named = |index: &usize| {
            let word = form.operands[*index].word;
            matches!(word, "d" | "p") || RESULT_NAMES.contains(&word)
        };
        let named = (0..form.operands.len()).find(is_named);
        return Some(named.unwrap_or(0)).filter(|&index| has_no_role(index));
    }
    (RESULT_NAMES.contains(&first.word) && has_no_role(0)).then_some(0)
}
