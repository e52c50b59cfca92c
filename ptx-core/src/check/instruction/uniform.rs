//! Modifiers that must agree throughout a function.

use super::report::Site;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::check::context::Context;
use crate::instruction::explain::rules::Focus;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::rule::Effect;

/// The modifiers of an instruction that `uniform` entries name.
pub(in crate::check) fn modifiers(facts: &Facts<'_, '_>) -> Vec<&'static str> {
    facts
        .effects(|effect| matches!(effect, Effect::Uniform(_)))
        .filter_map(|effect| match effect {
            Effect::Uniform(subject) => facts.value(*subject),
            _ => None,
        })
        .collect()
}

/// The part of a modifier that its alternatives share: `.cta_group` of `.cta_group::1`.
pub(in crate::check) fn stem(modifier: &str) -> &str {
    modifier.rsplit_once("::").map_or(modifier, |(stem, _)| stem)
}

/// Each such modifier of the current function, with its first use.
#[derive(Default)]
pub(super) struct Choices(Vec<(&'static str, Span)>);

impl Choices {
    /// Only warns, because `ptxas` objects when it generates code, not when it checks.
    pub(super) fn check(
        &mut self,
        context: &mut Context<'_>,
        site: Site<'_>,
        modifier: &'static str,
    ) {
        if self.0.iter().any(|(known, _)| *known == modifier) {
            return;
        }
        let span = site.locate(context, &Focus::Modifier(modifier.to_owned()));
        if let Some(&(first, place)) =
            self.0.iter().find(|(known, _)| stem(known) == stem(modifier))
        {
            let message = format!("a kernel cannot use both `{first}` and `{modifier}`");
            context.report(
                Diagnostic::warning(Code::InvalidCombination, span, message)
                    .with_note(place, format!("`{first}` is used here")),
            );
        }
        self.0.push((modifier, span));
    }
}
