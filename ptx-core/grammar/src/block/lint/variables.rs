//! Variables that are misspelt, undefined, unused or defined twice.
//!
//! A word that no definition names is a literal modifier, so a slip here silently changes the language.

use super::manual_words;
use crate::block::notation::{Block, Definition, Group, Member, Word, home, plain};
use crate::block::problem::{Lint, Problems, add_new};
use crate::block::validate::definitions::Lookup;

/// The words of a block, each looked up.
struct Uses<'a> {
    groups: &'a [Group],
    lookups: &'a [Lookup],
    /// The group and the name of each definition that is used.
    used: Vec<(usize, &'a str)>,
    members: Vec<&'a Member>,
}

pub(super) fn check(
    block: &Block,
    added: &[Definition],
    lookups: &[Lookup],
    problems: &mut Problems,
) {
    let definitions = block.groups.iter().flat_map(|group| &group.definitions).chain(added);
    let members = definitions.flat_map(|definition| &definition.members).collect();
    let mut uses = Uses { groups: &block.groups, lookups, used: Vec::new(), members };
    add_new(&mut uses.used, lookups.iter().filter_map(|each| Some((each.home?, &*each.word.text))));
    let mut explained: Vec<(usize, &str)> = Vec::new();
    for literal in lookups.iter().filter(|each| each.home.is_none()) {
        let Word { ref text, at } = literal.word;
        if let Some((scope, meant)) = uses.meant_by(literal) {
            explained.push((scope, meant));
            let message = format!("`{text}` is not defined, so it stands for itself");
            problems.warn(
                Lint::MisspeltVariable,
                at,
                message,
                format_args!("did you mean `{meant}`?"),
            );
        } else if manual_words::is_variable(text) && !uses.is_seldom_variable(&literal.word) {
            problems.warn(
                Lint::UndefinedVariable,
                at,
                format_args!("`{text}` is not defined, so it stands for itself"),
                format_args!(
                    "it looks like a variable: list its values, as in `{text} = {{ … }};`"
                ),
            );
        }
    }
    for (scope, group) in block.groups.iter().enumerate() {
        for (index, Definition { name, .. }) in group.definitions.iter().enumerate() {
            let Word { ref text, at } = *name;
            if group.definitions[..index].iter().any(|earlier| earlier.name.text == *text) {
                problems.warn(
                    Lint::RepeatedDefinition,
                    at,
                    format_args!(
                        "`{text}` is defined twice here, so each form takes the values of both"
                    ),
                    "join the two sets, or put each right after the forms that it is for",
                );
            } else if !uses.is_used(scope, text) && !explained.contains(&(scope, text)) {
                let hint = if uses.used.iter().any(|(_, used)| used == text) {
                    "the forms that have it take another definition; put this one after its own forms"
                } else {
                    "write it in the form that it is for, or remove it"
                };
                let message = format!("no form uses this definition of `{text}`");
                problems.warn(Lint::UnusedDefinition, at, message, hint);
            }
        }
    }
}

impl<'a> Uses<'a> {
    fn is_used(&self, scope: usize, name: &str) -> bool {
        self.used.contains(&(scope, name))
    }

    /// Whether the word is an opcode, an operand or a whole member. Those are seldom variables.
    fn is_seldom_variable(&self, word: &Word) -> bool {
        !word.text.starts_with(['.', ':'])
            || self.members.iter().any(|member| member.at == word.at && member.pieces.len() == 1)
    }

    /// Whether the form that has `word` also has the variable `name`.
    fn is_beside(&self, word: &Word, name: &str) -> bool {
        let mut lines = self.groups.iter().flat_map(|group| &group.forms);
        lines.find(|line| line.at.contains(word.at)).is_some_and(|line| {
            self.lookups
                .iter()
                .any(|other| other.word.text == name && line.at.contains(other.word.at))
        })
    }

    /// Returns the group and the name of the variable that a literal most likely misspells.
    fn meant_by(&self, literal: &Lookup) -> Option<(usize, &'a str)> {
        let (text, is_seldom_variable) =
            (&literal.word.text, self.is_seldom_variable(&literal.word));
        let mut best: Option<(usize, usize, &'a str)> = None;
        for (scope, group) in self.groups.iter().enumerate() {
            for definition in &group.definitions {
                let name = definition.name.text.as_str();
                let is_unused = !self.is_used(scope, name);
                if is_seldom_variable && !is_unused {
                    continue;
                }
                let Some(distance) = slip_distance(text, name, is_unused) else { continue };
                // `.mod` beside `.mode`, or `.atype` beside `.dtype`, is another word.
                let is_beside = self.is_beside(&literal.word, name)
                    && (text.len() <= 5 || manual_words::is_variable(text));
                let rank = distance * 2 + usize::from(!is_unused);
                if !is_beside
                    && home(self.groups, name, literal.scope) == Some(scope)
                    && best.is_none_or(|(best, ..)| rank < best)
                {
                    best = Some((rank, scope, name));
                }
            }
        }
        let (_, scope, name) = best?;
        // A word that some set lists as a value is no slip.
        let is_it =
            |member: &&Member| plain(&member.pieces).is_some_and(|value| value.text == *text);
        let is_value = !is_seldom_variable && self.members.iter().any(is_it);
        (!is_value && !manual_words::is_literal(text)).then_some((scope, name))
    }
}

/// Returns how many edits make `word` the variable `name`, if they are few enough to be a slip.
///
/// A definition that nothing uses is evidence of a slip, so it may be further off.
fn slip_distance(word: &str, name: &str, is_unused: bool) -> Option<usize> {
    let is_cut_short =
        word.len() > 3 && name.strip_prefix(word).is_some_and(|rest| is_unused || rest == "type");
    let letters = word.len().max(name.len()).saturating_sub(1);
    let allowed = match (letters, is_unused) {
        (0..=1, _) => 0,
        (2..=3, true) | (2..=7, false) => 1,
        (_, false) | (4..=8, true) => 2,
        (_, true) => 3,
    };
    if !is_cut_short && word.len().abs_diff(name.len()) > allowed {
        return None;
    }
    let separator = |text: &str| text.bytes().next().filter(|first| !first.is_ascii_alphanumeric());
    // `.cta_group::1` is a value of `.cta_group`, not a slip for it.
    if separator(word) != separator(name)
        || word.strip_prefix(name).is_some_and(|rest| rest.starts_with(':'))
    {
        return None;
    }
    let distance = strsim::osa_distance(&word.to_ascii_lowercase(), &name.to_ascii_lowercase());
    // Words of two letters are all close to each other.
    let is_other_word = !is_unused
        && letters == 2
        && word.len() == name.len()
        && distance > 0
        && !word.bytes().all(|letter| name.contains(char::from(letter)));
    (is_cut_short || (distance <= allowed && !is_other_word)).then_some(distance)
}
