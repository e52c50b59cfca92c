//! Making up one instruction of a form for its docs: one that keeps every rule and that no earlier form reads.

use super::probe::Probe;
use super::reading::Text;
use super::sample::{Sample, Value};
use super::space::Space;
use crate::collect::CollectVec;
use crate::rule::{Effect, Rule};
use crate::table::{Lead, OperandKind};

impl Space<'_> {
    /// Returns a line of PTX that is read as this form and keeps its rules, if one is found.
    pub fn example(&self, earlier: &[Space<'_>]) -> Option<String> {
        let can_break =
            |rule: &&Rule| rule.needed().is_some() || matches!(rule.effect, Effect::Forbid(_));
        let rules = self.rules().map(|(_, rule)| rule).filter(can_break).collect_vec();
        // If the plainest instruction will not do, one with some other value may.
        let wishes = self.written_dimensions().into_iter().flat_map(|dimension| {
            (1..self.count(dimension)).map(move |value| Some((dimension, value)))
        });
        [None].into_iter().chain(wishes).find_map(|wish| {
            let is_wished =
                |probe: &Probe<'_>| wish.is_none_or(|(at, value)| probe.value(at) == value);
            complete(self.find(&|probe| is_wished(probe) && probe.keeps(&rules))?, &rules, earlier)
        })
    }
}

/// Looks for operands to go with the modifiers of `probe`.
fn complete(mut probe: Probe<'_>, rules: &[&Rule], earlier: &[Space<'_>]) -> Option<String> {
    // An operand's type may depend on a test such as `a is vector`, which takes a second round.
    let mut choices = Vec::new();
    for _ in 0..if probe.space.questions.borrow().is_empty() { 1 } else { 2 } {
        let operands = 0..probe.space.table.operands.len();
        choices = operands.map(|operand| Sample::all_for(&probe, operand)).collect_vec();
        probe.samples = choices.iter().map(|samples| samples[0]).collect_vec();
    }
    let variations = choices.iter().enumerate().flat_map(|(operand, samples)| {
        samples[1..].iter().map(move |sample| Some((operand, *sample)))
    });
    [None].into_iter().chain(variations).find_map(|variation| {
        let mut probe = probe.clone();
        if let Some((operand, sample)) = variation {
            probe.samples[operand] = sample;
        }
        let mut text = probe.text();
        for part in
            text.parts.iter_mut().filter(|part| probe.samples[part.operand].length.is_some())
        {
            part.kind = OperandKind::Vector(0);
        }
        let is_valid = probe.keeps(rules) && !earlier.iter().any(|other| other.reads(&text));
        is_valid.then(|| print(&text, &probe.samples))
    })
}

fn print(text: &Text, samples: &[Sample]) -> String {
    let mut line = text.words.concat();
    let mut used: Vec<&str> = Vec::new();
    let mut element = |value: Value| match value {
        Value::Register(prefix, _) => {
            used.push(prefix);
            format!("{prefix}{}", used.iter().filter(|other| **other == prefix).count())
        }
        Value::Integer(number) => number.to_string(),
        Value::Float => "0.5".to_owned(),
        Value::Name(name, _) => name.to_owned(),
    };
    for (index, part) in text.parts.iter().enumerate() {
        let Sample { value, length } = samples[part.operand];
        line += match part.lead {
            Lead::Pipe => "|",
            _ if index == 0 => " ",
            _ => ", ",
        };
        if part.lead == Lead::OpensBracket {
            line.push('[');
        }
        line += &match (part.kind, length) {
            (OperandKind::Number, _) => String::new(),
            (OperandKind::Sink, _) => "_".to_owned(),
            (OperandKind::List, _) => "()".to_owned(),
            (OperandKind::Sum, _) => "gvar+4".to_owned(),
            (OperandKind::Address, _) => format!("[{}]", element(value)),
            (_, Some(length)) => {
                format!("{{{}}}", (0..length).map(|_| element(value)).collect_vec().join(", "))
            }
            (_, None) => element(value),
        };
        line += part.spelling;
        let is_in_bracket = matches!(part.lead, Lead::OpensBracket | Lead::InBracket);
        if is_in_bracket
            && text.parts.get(index + 1).is_none_or(|next| next.lead != Lead::InBracket)
        {
            line.push(']');
        }
    }
    line + ";"
}
