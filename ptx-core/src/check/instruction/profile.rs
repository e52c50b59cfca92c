//! What can be settled once for all instructions with one head.

use std::hash::{Hash, Hasher};

use super::report::Site;
use super::{Findings, uniform, with_facts};
use crate::base::suggest::listed;
use crate::check::context::Context;
use crate::instruction::explain::modifiers::choices;
use crate::instruction::explain::rules::{Breach, Focus};
use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::rule::{Effect, Rule};
use crate::instruction::table::{Codes, Form};
use crate::instruction::view::control::Flow;

/// The form's address, which of its operands are present, and its modifiers.
#[derive(PartialEq, Eq)]
pub(super) struct Key(usize, u32, [u64; 4]);

impl Key {
    #[inline]
    pub(super) fn new(form: &'static Form, present: u32, codes: Codes) -> Self {
        let (codes, _) = codes.0.as_chunks();
        Self(
            std::ptr::from_ref(form).addr(),
            present,
            std::array::from_fn(|index| u64::from_le_bytes(codes[index])),
        )
    }
}

impl Hash for Key {
    /// In one step, leaving out only the modifiers after the first 16 of a form.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let rest = self.0 as u64 ^ u64::from(self.1) << 48 ^ self.2[1].rotate_left(32);
        state.write_u128(u128::from(self.2[0]) << 64 | u128::from(rest));
    }
}

pub(super) struct Profile {
    /// Whether nothing is left to check but the operands.
    pub(super) is_plain: bool,
    pub(super) findings: Findings,
    /// The rules that depend on each instruction's operands.
    pub(super) open_rules: Vec<&'static Rule>,
    pub(super) operands: Vec<Expected>,
    /// The operands whose expectations depend on them too.
    pub(super) open_operands: Vec<usize>,
    pub(super) is_call: bool,
    /// The modifiers that must agree throughout a function.
    pub(super) uniform: Vec<&'static str>,
}

impl Profile {
    pub(super) fn new(context: &Context<'_>, site: Site<'_>) -> Self {
        with_facts(context, site, false, |facts| {
            let mut findings = Findings { breach: unspellable(facts), gates: Vec::new() };
            let mut open_rules = Vec::new();
            for rule in site.form.rules {
                let is_open = match &rule.effect {
                    Effect::Since(gate) if !context.is_concerned_by(*gate) => continue,
                    Effect::Since(_) | Effect::Forbid(_) => facts.holds(&rule.when).is_none(),
                    Effect::Match(needed) | Effect::Require(needed, _) => !matches!(
                        (facts.holds(&rule.when), facts.holds(needed)),
                        (Some(false), _) | (_, Some(true)) | (Some(_), Some(_))
                    ),
                    Effect::Check(_) => facts.holds(&rule.when) != Some(false),
                    _ => continue,
                };
                if is_open {
                    open_rules.push(rule);
                } else {
                    findings.apply(rule, facts, context, site);
                }
            }
            let (mut operands, mut open_operands) = (Vec::new(), Vec::new());
            for index in 0..site.form.operands.len() {
                let mut is_open = false;
                let expected = Expected::new(facts, index, &mut |when| {
                    let outcome = facts.holds(when);
                    is_open |= outcome.is_none();
                    outcome == Some(true)
                });
                if is_open || expected.length.is_none() {
                    open_operands.push(index);
                }
                operands.push(expected);
            }
            let is_call = facts.flow() == Flow::Call;
            let uniform = uniform::modifiers(facts);
            let is_settled =
                open_rules.is_empty() && open_operands.is_empty() && uniform.is_empty();
            let is_plain = is_settled
                && !is_call
                && !site.form.is_bare()
                && findings.breach.is_none()
                && findings.gates.is_empty();
            Self { is_plain, findings, open_rules, operands, open_operands, uniform, is_call }
        })
    }
}

/// Finds fields that no text of the form could give, which only a tree built by hand has.
fn unspellable(facts: &Facts<'_, '_>) -> Option<Breach> {
    let (form, codes) = (facts.form, facts.codes);
    let breach = |message| Some(Breach::new(message, Focus::Head));
    if let Some((slot, code)) = form
        .modifiers
        .iter()
        .zip(codes.0)
        .find(|(slot, code)| *code != 0 && !slot.codes.contains(code))
    {
        return breach(format!(
            "`{}` of `{}` takes {}, not `{}`",
            slot.field,
            form.name,
            listed(&choices(slot), "or"),
            slot.spelling(code)
        ));
    }
    if let Some((present, absent)) = form.broken_group(&codes) {
        return breach(format!(
            "`{}` needs {}",
            form.modifiers[present].spelling(codes.0[present]),
            listed(&choices(&form.modifiers[absent]), "or")
        ));
    }
    let is_present = |word| facts.operand(word).is_some();
    let pair = form.operands.windows(2).find(|pair| {
        pair[0].group > 0
            && pair[0].group == pair[1].group
            && is_present(pair[0].word) != is_present(pair[1].word)
    })?;
    breach(format!("the operands `{}` and `{}` come together", pair[0].word, pair[1].word))
}
