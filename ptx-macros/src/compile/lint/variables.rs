//! Variables that are misspelt, undefined, unused or defined twice.
//!
//! A word that no definition names is a literal modifier, so a slip here silently changes the language.

use super::{Lint, Warnings, manual_words};
use crate::compile::entry::{Amendment, EntryKind};
use crate::compile::family::split_words;
use crate::compile::notation::{
    Block, Definition, Group, Operand, OperandKind, Piece, Word, home, plain, runs,
};

/// The words of a block, each looked up.
struct Uses<'a> {
    groups: &'a [Group],
    /// The group and the name of each definition that is used.
    used: Vec<(usize, String)>,
    /// The words that are no variables, where a variable could stand.
    literals: Vec<Literal>,
    /// The members of sets that are a single word, and so plainly meant as they are.
    values: Vec<Word>,
    /// The variables that the statement being read has.
    neighbours: Vec<String>,
}

struct Literal {
    word: Word,
    scope: usize,
    /// Whether the word is an opcode, an operand or a whole member. Those are seldom variables.
    is_seldom_variable: bool,
    /// The variables of the same form.
    neighbours: Vec<String>,
}

pub(super) fn check(block: &Block, warnings: &mut Warnings) {
    let uses = Uses::of(block);
    let mut explained: Vec<(usize, &str)> = Vec::new();
    for literal in &uses.literals {
        let Word { text, at } = &literal.word;
        if let Some((scope, meant)) = uses.meant_by(literal) {
            explained.push((scope, meant));
            let message = format!("`{text}` is not defined, so it stands for itself");
            warnings.add(
                Lint::MisspeltVariable,
                at,
                message,
                format_args!("did you mean `{meant}`?"),
            );
        } else if !literal.is_seldom_variable && manual_words::is_variable(text) {
            warnings.add(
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
            let Word { text, at } = name;
            if group.definitions[..index].iter().any(|earlier| earlier.name.text == *text) {
                warnings.add(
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
                warnings.add(Lint::UnusedDefinition, at, message, hint);
            }
        }
    }
}

impl<'a> Uses<'a> {
    fn of(block: &'a Block) -> Self {
        let mut uses = Self {
            groups: &block.groups,
            used: Vec::new(),
            literals: Vec::new(),
            values: Vec::new(),
            neighbours: Vec::new(),
        };
        for (scope, group) in block.groups.iter().enumerate() {
            for line in &group.forms {
                let first = uses.literals.len();
                uses.neighbours.clear();
                uses.word(&line.opcode, scope, true);
                uses.pieces(&line.modifiers, scope);
                uses.operands(&line.operands, scope);
                for literal in &mut uses.literals[first..] {
                    literal.neighbours.clone_from(&uses.neighbours);
                }
            }
        }
        // An amendment may go to a form of any group.
        for scope in 0..block.groups.len() {
            for entry in &block.entries {
                match &entry.kind {
                    EntryKind::Amend(Amendment::AddModifiers(pieces, _)) => {
                        uses.pieces(pieces, scope)
                    }
                    EntryKind::Amend(Amendment::AddMembers(added, _)) => uses.members(added, scope),
                    EntryKind::Amend(Amendment::Expand { new, .. }) => uses.operands(new, scope),
                    _ => {}
                }
            }
        }
        for (scope, group) in block.groups.iter().enumerate() {
            group.definitions.iter().for_each(|definition| uses.members(definition, scope));
        }
        uses
    }

    fn is_used(&self, scope: usize, name: &str) -> bool {
        self.used.iter().any(|used| used.0 == scope && used.1 == name)
    }

    /// Records the use of `word` if it is a variable, and tells whether it is.
    fn variable(&mut self, word: &Word, scope: usize) -> bool {
        let Some(home) = home(self.groups, &word.text, scope) else { return false };
        if !self.is_used(home, &word.text) {
            self.used.push((home, word.text.clone()));
        }
        self.neighbours.push(word.text.clone());
        true
    }

    fn word(&mut self, word: &Word, scope: usize, is_seldom_variable: bool) {
        if !self.variable(word, scope) {
            let (word, neighbours) = (word.clone(), Vec::new());
            self.literals.push(Literal { word, scope, is_seldom_variable, neighbours });
        }
    }

    fn operands(&mut self, operands: &[Operand], scope: usize) {
        for operand in operands {
            if operand.kind == OperandKind::General {
                self.word(&operand.word, scope, true);
            }
            self.pieces(&operand.selector, scope);
        }
    }

    fn members(&mut self, definition: &Definition, scope: usize) {
        for member in &definition.members {
            match &member.pieces[..] {
                // In `.clamp = { .trap, .clamp }` the member stands for itself.
                [Piece::Word(word)] if word.text == definition.name.text => {}
                [Piece::Word(word)] => {
                    self.word(word, scope, true);
                    self.values.push(word.clone());
                }
                pieces => {
                    self.pieces(pieces, scope);
                    self.values
                        .extend(plain(pieces).filter(|word| split_words(&word.text).len() == 1));
                }
            }
        }
    }

    /// Looks words up as `validate` does: two modifiers together, then one, then its `::` parts.
    fn pieces(&mut self, pieces: &[Piece], scope: usize) {
        let runs = runs(pieces);
        let mut rest = &runs[..];
        while let Some((run, after)) = rest.split_first() {
            rest = after;
            let whole = plain(run);
            if let (Some(first), Some(second)) =
                (&whole, after.first().and_then(|next| plain(next)))
            {
                let text = first.text.clone() + &second.text;
                if self.variable(&Word { text, at: second.at }, scope) {
                    rest = &after[1..];
                    continue;
                }
            }
            if let Some(whole) = &whole {
                if self.variable(whole, scope) {
                    continue;
                }
                self.word(whole, scope, false);
            }
            for piece in *run {
                match piece {
                    Piece::Word(part) if part.text.starts_with("::") => {
                        self.word(part, scope, false)
                    }
                    Piece::Word(_) => {}
                    Piece::Group { choices, .. } => {
                        choices.iter().for_each(|choice| self.pieces(choice, scope));
                    }
                }
            }
        }
    }

    /// Returns the group and the name of the definition that a literal is most likely a slip for.
    fn meant_by(&self, literal: &Literal) -> Option<(usize, &'a str)> {
        let text = &literal.word.text;
        let mut best: Option<(usize, usize, &'a str)> = None;
        for (scope, group) in self.groups.iter().enumerate() {
            for definition in &group.definitions {
                let name = definition.name.text.as_str();
                let is_unused = !self.is_used(scope, name);
                if literal.is_seldom_variable && !is_unused {
                    continue;
                }
                let Some(distance) = slip_distance(text, name, is_unused) else { continue };
                // `.mod` beside `.mode`, or `.atype` beside `.dtype`, is another word.
                let is_beside = literal.neighbours.iter().any(|other| other == name)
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
        let is_value =
            !literal.is_seldom_variable && self.values.iter().any(|value| value.text == *text);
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
