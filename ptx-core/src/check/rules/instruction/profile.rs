//! What can be settled once for all instructions with one head.

use std::hash::{Hash, Hasher};

use super::site::Site;
use crate::base::suggest::listed;
use crate::check::context::Context;
use crate::check::rules::machine::traits::Traits;
use crate::instruction::check_function::Check;
use crate::instruction::explain::rules::{Breach, Focus};
use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::rule::{Effect, Rule};
use crate::instruction::table::{Codes, Form};
use crate::instruction::view::control::Flow;
use crate::vocabulary::target::Gate;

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

/// What a family's rules find in an instruction: the first that it breaks, and the gates that it fails.
#[derive(Default)]
pub(super) struct Verdict {
    pub(super) breach: Option<Breach>,
    /// The gates that matter, each with the feature that it guards.
    pub(super) gates: Vec<(Gate, Breach)>,
}

impl Verdict {
    pub(super) fn apply(
        &mut self,
        rule: &Rule,
        facts: &Facts<'_, '_>,
        context: &Context<'_>,
        site: Site<'_>,
    ) {
        match rule.effect {
            Effect::Since(gate) => {
                if context.is_concerned_by(gate) && facts.holds(&rule.when) == Some(true) {
                    self.gates.push((gate, Breach::of(rule, facts)));
                }
            }
            _ if self.breach.is_some() => {}
            // A `check` function could read a fragment's constant whose value is unknown.
            Effect::Check(_) if facts.unknown_operands != 0 => {}
            Effect::Check(check) if facts.holds(&rule.when) == Some(true) => {
                self.breach = Check::run(check, site.view).map(|violation| {
                    let focus = site
                        .form
                        .operand_index(&violation.culprit)
                        .map_or(Focus::Modifier(violation.culprit), Focus::Operand);
                    Breach::new(violation.message, focus)
                });
            }
            _ => self.breach = facts.breaks(rule).then(|| Breach::of(rule, facts)),
        }
    }
}

/// A family's rules, applied as far as one head settles them.
pub(super) struct Profile {
    pub(super) form: &'static Form,
    /// Whether nothing is left to check but the operands.
    pub(super) is_plain: bool,
    pub(super) verdict: Verdict,
    /// The rules that depend on each instruction's operands.
    pub(super) open_rules: Vec<&'static Rule>,
    pub(super) operands: Vec<Expected>,
    /// The operands whose expectations depend on them too.
    pub(super) open_operands: Vec<usize>,
    pub(super) is_call: bool,
    pub(super) traits: Traits,
}

impl Profile {
    pub(super) fn new(context: &Context<'_>, site: Site<'_>) -> Self {
        site.with_facts(context, false, |facts| {
            let mut verdict = Verdict { breach: unspellable(facts), gates: Vec::new() };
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
                    verdict.apply(rule, facts, context, site);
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
            let (form, traits) = (site.form, Traits::new(site.view, facts, &operands));
            let is_settled = open_rules.is_empty() && open_operands.is_empty() && traits.is_plain();
            let is_plain = is_settled
                && !is_call
                && !site.form.is_bare()
                && verdict.breach.is_none()
                && verdict.gates.is_empty();
            Self { form, is_plain, verdict, open_rules, operands, open_operands, traits, is_call }
        })
    }
}

/// Finds a combination of fields that no text parses to. Only a struct that was built by hand can have one.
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
            listed(&slot.values(), "or"),
            slot.spelling(code)
        ));
    }
    if let Some((present, absent)) = form.broken_group(&codes) {
        return breach(format!(
            "`{}` needs {}",
            form.modifiers[present].spelling(codes.0[present]),
            listed(&form.modifiers[absent].values(), "or")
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
