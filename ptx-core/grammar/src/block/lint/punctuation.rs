//! Slips of punctuation and pasting that still leave a block readable.

use super::manual_words;
use crate::block::notation::{Block, Definition, Line, Piece, Word, home, plain, runs};
use crate::block::problem::{Lint, Problems};
use crate::collect::CollectVec;
use crate::table::OperandKind;
use crate::vocabulary::class::Class;

pub(super) fn check(block: &Block, added: &[Definition], problems: &mut Problems) {
    let lines: Vec<&Line> =
        block.groups.iter().flat_map(|group| &group.forms).map(|line| &**line).collect_vec();
    let is_variable = |word: &Word| home(&block.groups, &word.text, 0).is_some();
    for group in &block.groups {
        for (index, line) in group.forms.iter().enumerate() {
            if !is_variable(&line.opcode) {
                let previous = index.checked_sub(1).map(|previous| &*group.forms[previous]);
                check_opcode(line, previous, &lines, problems);
            }
            check_groups(&line.modifiers, &is_variable, problems);
            check_modifiers(line, &is_variable, problems);
            check_operands(line, &lines, problems);
            check_full_stops(line, &is_variable, problems);
        }
    }
    for definition in block.groups.iter().flat_map(|group| &group.definitions).chain(added) {
        let members: Vec<&[Piece]> =
            definition.members.iter().map(|member| &member.pieces[..]).collect_vec();
        check_commas(&members, &is_variable, problems);
    }
}

/// Warns of a form that is really a heading, or the last operand of the form before it.
fn check_opcode(line: &Line, previous: Option<&Line>, lines: &[&Line], problems: &mut Problems) {
    let Word { ref text, at } = line.opcode;
    let is_lone = line.modifiers.is_empty() && line.operands.is_empty();
    let is_like_another = || {
        let others = lines.iter().filter(|other| !std::ptr::eq(**other, line));
        others.map(|other| other.opcode.text.as_str()).any(|other| {
            text.contains(other) || text.get(..3).is_some_and(|start| other.starts_with(start))
        })
    };
    let is_stranger = lines.len() > 1 && !manual_words::is_lone_opcode(text);
    let is_capitalised = text.starts_with(|first: char| first.is_ascii_uppercase());
    let is_operand = previous.is_some_and(|previous| {
        let has_selector_only = line.operands.is_empty() && text.len() == 1;
        previous.has_semicolon
            && line.has_semicolon
            && (!line.starts_line || manual_words::is_operand(text))
            && (has_selector_only || (is_lone && !previous.operands.is_empty()))
    });
    if manual_words::is_heading(text)
        || (is_capitalised && line.modifiers.is_empty() && !is_operand)
        || (is_lone && !line.has_semicolon && is_stranger && !is_like_another())
    {
        problems.warn(
            Lint::PastedProse,
            at,
            format_args!("`{text}` reads as the opcode of another form"),
            "if it is a heading or a caption, remove it or put `//` before it",
        );
    } else if is_operand && is_stranger && !is_like_another() {
        problems.warn(
            Lint::StraySemicolon,
            at,
            format_args!("`{text}` reads as the opcode of another form"),
            "if it is an operand, write `,` before it instead of `;`",
        );
    }
}

/// Warns of a literal modifier that a form has twice. Types, layouts and spaces may repeat.
fn check_modifiers(line: &Line, is_variable: &dyn Fn(&Word) -> bool, problems: &mut Problems) {
    let mut seen: Vec<String> = Vec::new();
    for run in runs(&line.modifiers) {
        let word = match run {
            [Piece::Group { choices, .. }] if choices.len() == 1 => plain(&choices[0]),
            _ => plain(run),
        };
        let Some(word) = word else { continue };
        if seen.contains(&word.text)
            && !is_variable(&word)
            && !manual_words::is_variable(&word.text)
            && !matches!(Class::of(&word.text), Some(Class::Type | Class::Layout | Class::Space))
        {
            let message = format!("this form has `{}` twice", word.text);
            problems.warn(Lint::RepeatedModifier, word.at, message, "remove one of them");
        }
        seen.push(word.text);
    }
}

fn check_operands(line: &Line, lines: &[&Line], problems: &mut Problems) {
    let mut seen: Vec<&str> = Vec::new();
    for operand in line.operands.iter().filter(|operand| operand.kind != OperandKind::Number) {
        let names = match &operand.elements[..] {
            [] => std::slice::from_ref(&operand.word),
            elements => elements,
        };
        for &Word { ref text, at } in names {
            let is_name = text.starts_with(|first: char| first.is_ascii_alphabetic());
            if is_name && seen.contains(&text.as_str()) {
                problems.warn(
                    Lint::RepeatedOperand,
                    at,
                    format_args!("this form has two operands named `{text}`"),
                    "give each its own name, or remove one; an entry can only tell them apart by name",
                );
            }
            seen.push(text);
        }
    }
    let [only] = &line.operands[..] else { return };
    let Word { ref text, at } = only.word;
    if !line.has_semicolon && manual_words::is_heading(text) {
        problems.warn(
            Lint::PastedProse,
            at,
            format_args!("`{text}` reads as an operand"),
            "if it is a heading, remove it or put `//` before it",
        );
    } else if !only.selector.is_empty() && lines.iter().any(|other| other.opcode.text == *text) {
        problems.warn(
            Lint::MissingSemicolon,
            at,
            format_args!("`{text}` reads as an operand of the form before it"),
            "if it starts another form, put `;` before it",
        );
    }
}

/// Warns of an operand that a full stop has made a selector or a modifier, as in `d, a. b`.
fn check_full_stops(line: &Line, is_variable: &dyn Fn(&Word) -> bool, problems: &mut Problems) {
    let selectors = line.operands.iter().map(|operand| (operand.selector.last(), true));
    for (piece, is_selector) in selectors.chain([(line.modifiers.last(), false)]) {
        let Some(Piece::Word(word)) = piece else { continue };
        let Some(name) = word.text.strip_prefix('.').filter(|_| !is_variable(word)) else {
            continue;
        };
        let is_spaced = word.at.start + word.text.len() < word.at.end;
        let is_operand = manual_words::is_operand(name)
            && !matches!(name, "x" | "y" | "z" | "w")
            && !name.contains(char::is_numeric);
        if (is_selector && (is_spaced || is_operand))
            || (is_spaced && is_operand && line.operands.is_empty())
        {
            problems.warn(
                Lint::MissingComma,
                word.at,
                format_args!("`{}` reads as part of the word before it", word.text),
                format_args!(
                    "if `{name}` is an operand, remove the dot, and put a comma between operands"
                ),
            );
        }
    }
}

fn check_groups(pieces: &[Piece], is_variable: &dyn Fn(&Word) -> bool, problems: &mut Problems) {
    for piece in pieces {
        if let Piece::Group { choices, .. } = piece {
            let choices: Vec<&[Piece]> = choices.iter().map(Vec::as_slice).collect_vec();
            check_commas(&choices, is_variable, problems);
        }
    }
}

/// Warns of members of one set or group that have run together.
///
/// A member may be several modifiers, as `.async.global` is. So it takes a space between two, or two
/// of one class where the other members have one, to show that a comma is missing.
fn check_commas(
    members: &[&[Piece]],
    is_variable: &dyn Fn(&Word) -> bool,
    problems: &mut Problems,
) {
    let mut pairs: Vec<(usize, Word, Word, Option<bool>)> = Vec::new();
    for (index, member) in members.iter().enumerate() {
        check_groups(member, is_variable, problems);
        if member.len() < 2 {
            continue;
        }
        for pair in runs(member).windows(2) {
            // A run may end in a group, as `.shared{::cta}` does.
            let leading = |run: &[Piece]| plain(run).or_else(|| plain(&run[..1]));
            if let Some((left, right)) = leading(pair[0]).zip(leading(pair[1])) {
                let is_spaced = plain(pair[0]).and_then(|whole| is_spaced(&whole, &right));
                pairs.push((index, left, right, is_spaced));
            }
        }
    }
    let is_same_class = |left: &Word, right: &Word| {
        // Two spaces are a destination and a source, and two bit operations are `.and.popc`.
        Class::of(&left.text).is_some_and(|class| {
            !matches!(class, Class::Space | Class::BitOperation)
                && Class::of(&right.text) == Some(class)
        })
    };
    for (index, left, right, is_spaced) in &pairs {
        let is_odd_one = is_same_class(left, right)
            && !pairs
                .iter()
                .any(|(other, left, right, _)| other != index && is_same_class(left, right));
        let is_missing = match is_spaced {
            Some(true) => !is_variable(left) && !is_variable(right) || members.len() > 1,
            Some(false) => is_odd_one && members.len() > 2,
            None => is_odd_one,
        };
        if is_missing {
            let (first, second) = (&left.text, &right.text);
            problems.warn(
                Lint::MissingComma,
                right.at,
                format_args!("`{first}` and `{second}` read as the one value `{first}{second}`"),
                format_args!("put a comma between them: `{first}, {second}`"),
            );
        }
    }
}

/// Whether a space or a line end separates two words, if that is known.
fn is_spaced(left: &Word, right: &Word) -> Option<bool> {
    // A word that another macro pieced together is not where its tokens say.
    let is_whole = |word: &Word| word.at.start + word.text.len() == word.at.end;
    (is_whole(left) && is_whole(right)).then_some(left.at.end != right.at.start)
}
