//! Putting repairs into words, and into fixes.

use ptx_grammar::collect::CollectVec;

use super::repair::{Loss, Repair, Search, add_once, occurrences};
use super::rules::{Breach, Focus, ordinal};
use crate::base::diagnostic::Diagnostic;
use crate::base::fix::Fix;
use crate::base::suggest::{listed, quoted};
use crate::instruction::matcher::head::Head;
use crate::instruction::rules::facts::Facts;
use crate::instruction::table::SetTable;
use crate::lex::stream::PtxTokenStream;

/// The most fixes that one choice offers, which is as many words as a message lists.
const MOST_FIXES: usize = 18;

/// The modifiers that match the defaults of CUDA C++. Advice names them first.
const USUAL: [&str; 4] = [".lo", ".rn", ".rzi", ".gpu"];

/// The repairs that remove the same words, and differ in what they add.
pub(super) struct Choice<'a>(pub Vec<Repair<'a>>);

impl<'a> Choice<'a> {
    /// Groups `repairs`, in order of rising loss. At equal loss additions come first, and then changes to later words.
    pub fn among(repairs: Vec<Repair<'a>>) -> Vec<Self> {
        let key = |repair: &Repair<'_>| {
            let is_replacement = !repair.removed.is_empty() && !repair.added.is_empty();
            // Prefer removing a minor word to replacing it, and the reverse for an important one.
            let is_second = is_replacement == (repair.loss <= Loss::Detail);
            (repair.loss, !repair.removed.is_empty(), is_second)
        };
        let order = |one: &Repair<'_>, other: &Repair<'_>| {
            key(one).cmp(&key(other)).then_with(|| other.removed.cmp(&one.removed))
        };
        let is_usual = |repair: &Repair<'_>| repair.added.iter().any(|word| USUAL.contains(word));
        let mut choices: Vec<Self> = Vec::new();
        for repair in repairs {
            let at = choices.partition_point(|choice| order(&choice.0[0], &repair).is_lt());
            match choices.get_mut(at) {
                Some(Self(alike)) if order(&alike[0], &repair).is_eq() => {
                    let place =
                        alike.partition_point(|other| is_usual(other) || !is_usual(&repair));
                    alike.insert(place, repair);
                }
                _ => choices.insert(at, Self(vec![repair])),
            }
        }
        choices
    }

    /// The indices of the words that go.
    pub fn removed(&self) -> &[usize] {
        &self.0[0].removed
    }

    /// Returns the spellings of which one is to be added. Repairs that add none or several are left out.
    pub fn alternatives(&self) -> Vec<&'static str> {
        let mut words = Vec::new();
        for repair in &self.0 {
            if let [word] = repair.added[..] {
                add_once(&mut words, word);
            }
        }
        words
    }

    pub fn fixes(&self, head: &Head<'_>) -> Vec<Fix> {
        let repairs = self.0.iter().take(MOST_FIXES);
        repairs.map(|repair| Fix::guess(head.span(), repair.text())).collect_vec()
    }

    /// The change, as in "replace `.row` with `.col`".
    pub fn describe(&self, head: &Head<'_>) -> String {
        if !self.0[0].operand.is_empty() {
            return example(self);
        }
        let removed = self.removed().iter().map(|&at| head.words[at]).collect_vec();
        let added = match self.alternatives() {
            none if none.is_empty() => listed(&self.0[0].added, "and"),
            alternatives => listed(&alternatives, "or"),
        };
        let mut old = listed(&removed, "and");
        if let [at] = *self.removed()
            && occurrences(&head.words, head.words[at]) > 1
        {
            old = format!("the {} {old}", ordinal(occurrences(&head.words[..at], head.words[at])));
        }
        match (old.is_empty(), added.is_empty()) {
            (true, _) => format!("add {added}"),
            (_, true) => format!("remove {old}"),
            _ => format!("replace {old} with {added}"),
        }
    }
}

/// Adds the first two `choices` to `error`, as help and as fixes.
pub(super) fn offer(error: Diagnostic, head: &Head<'_>, choices: &[Choice<'_>]) -> Diagnostic {
    let (mut help, mut fixes) = (Vec::new(), Vec::new());
    for choice in &choices[..choices.len().min(2)] {
        help.push(choice.describe(head));
        fixes.append(&mut choice.fixes(head));
    }
    if help.is_empty() { error } else { error.with_help(help.join("; or ")).with_fixes(fixes) }
}

/// The help for a choice whose alternatives the message has already listed.
pub(super) fn example(choice: &Choice<'_>) -> String {
    let whole = choice.0[0].text();
    let head = quoted(&whole);
    if !head.contains(&whole) {
        // A long head is abbreviated in quotes, which could hide the added word.
        return format!("add {}", listed(&choice.alternatives(), "or"));
    }
    if choice.0.len() == 1 { format!("write {head}") } else { format!("for example, write {head}") }
}

impl Breach {
    /// Adds to `error` the changes that mend the instruction at `start`, which has these `facts`.
    pub(crate) fn advise(
        &self,
        mut error: Diagnostic,
        source: &[u8],
        start: usize,
        facts: &Facts<'_, '_>,
        table: SetTable,
    ) -> Diagnostic {
        let Ok(head) = Head::lex(&mut PtxTokenStream::starting_at(source, start)) else {
            return error;
        };
        let mut setting = Facts::new(facts.form, facts.codes, &|_| None);
        setting.copy_setting(facts);
        let search = Search { setting: Some(&setting), ..Search::new(source, &head) };
        // The search cannot run a family's `check` function, and so cannot tell what satisfies it.
        if search.operands.is_none() || search.misfits(facts.form, &head.words).is_some() {
            return error;
        }
        // What the user meant may be another form, as it is for a `cvt` that lacks its rounding.
        let mut forms = table.forms(Some(head.mnemonic()));
        if let Some(own) = forms.iter().position(|form| std::ptr::eq(*form, facts.form)) {
            let form = forms.remove(own);
            forms.insert(0, form);
        }
        let mut choices = Choice::among(search.best(&forms));
        let is_at_focus = |choice: &Choice<'_>| match &self.focus {
            Focus::Modifier(word) => choice.removed().iter().all(|&at| head.words[at] == word),
            Focus::Head | Focus::Operand(_) => choice.removed().is_empty(),
        };
        choices.sort_by_key(|choice| (choice.0[0].loss, !is_at_focus(choice)));

        // Of the modifiers that the rule asks for, other rules may forbid some.
        let mut viable = self.wanted.clone();
        viable.retain(|word| choices.iter().any(|choice| choice.alternatives().contains(word)));
        if !viable.is_empty() {
            error.message =
                error.message.replace(&listed(&self.wanted, "or"), &listed(&viable, "or"));
        }
        let is_listed = |choice: &Choice<'_>| {
            choice.removed().is_empty() && choice.alternatives().len() == viable.len()
        };
        match choices.first() {
            Some(first) if is_listed(first) => {
                error.with_help(example(first)).with_fixes(first.fixes(&head))
            }
            _ => offer(error, &head, &choices),
        }
    }
}
