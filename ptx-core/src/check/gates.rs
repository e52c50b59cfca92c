//! The version and target that a feature needs, against those of the module.

use super::context::Context;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::fix::Fix;
use crate::base::sorting::sort_distinct;
use crate::base::span::Span;
use crate::base::suggest::{listed, quoted};
use crate::vocabulary::target::{Architecture, ArchitectureKind, Gate, Version};

impl Context<'_> {
    /// Enforces `gate`. Only if that matters, `feature` gives the place, and the subject of
    /// "… needs PTX 7.8".
    #[inline]
    pub fn require(&mut self, gate: Gate, feature: impl FnOnce(&Self) -> (Span, String)) {
        if self.is_concerned_by(gate) {
            let (span, feature) = feature(self);
            self.meet_gate(gate, &[], span, feature);
        }
    }

    /// Whether the module fails `gate` or, when gates are gathered, it adds to them.
    #[inline]
    pub(super) fn is_concerned_by(&self, gate: Gate) -> bool {
        match &self.requirements {
            None => gate.version > self.version || !gate.admits(self.target),
            Some(requirements) => requirements.is_raised_by(gate),
        }
    }

    /// Enforces the gate of a word in the current statement.
    pub fn require_word(&mut self, gate: Gate, word: &str) {
        self.require(gate, |context| (context.find(word), quoted(word)));
    }

    /// Enforces the gate of a feature that takes a phrase to name.
    pub fn require_at(&mut self, gate: Gate, span: Span, feature: &str) {
        self.require(gate, |_| (span, feature.into()));
    }

    /// Records `gate` or reports it. Any advice also meets the `others` of the same instruction.
    #[cold]
    pub(super) fn meet_gate(&mut self, gate: Gate, others: &[Gate], span: Span, feature: String) {
        if let Some(requirements) = &mut self.requirements {
            return requirements.add(gate, span, feature);
        }
        let (version, target) = (self.version, self.target);
        let remedy = Remedy::new(gate, others, version, target);
        let needed_version = format!("PTX {} or later", remedy.version);
        let needed_target = describe_targets(&remedy.targets);
        let (code, needed, declared) = match (remedy.version > version, remedy.targets.is_empty()) {
            (true, true) => (Code::NeedsVersion, needed_version, format!("is PTX {version}")),
            (false, _) => (Code::NeedsTarget, needed_target, format!("targets `{target}`")),
            (true, false) => (
                Code::NeedsTarget,
                format!("{needed_version} and {needed_target}"),
                format!("is PTX {version} for `{target}`"),
            ),
        };
        let message = format!("{feature} needs {needed}, but {} {declared}", self.subject());
        let mut error = Diagnostic::error(code, span, message);
        if self.absorbs(&error) {
            return;
        }
        if remedy.version > version {
            error = error.with_note(self.version_span, "the version is declared here");
        }
        if !remedy.targets.is_empty() {
            error = error.with_note(self.target_span, "the target is declared here");
        }
        self.report(match self.header_change(&remedy) {
            Some((help, fix)) => error.with_help(help).with_fixes([fix]),
            None => error,
        });
    }

    /// The edit of the header that `remedy` comes to, if the text is at hand.
    fn header_change(&self, remedy: &Remedy) -> Option<(String, Fix)> {
        let mut changes = Vec::new();
        if remedy.version > self.version {
            changes.push((".version", self.find_version()?, remedy.version.to_string()));
        }
        // The same GPU if it has the feature, or else the next later one.
        let distance = |target: &&Architecture| target.number.wrapping_sub(self.target.number);
        if let Some(target) = remedy.targets.iter().min_by_key(distance) {
            let span = self.find_architecture(self.target_span, self.target);
            changes.push((".target", self.is_word(span).then_some(span)?, target.to_string()));
        }
        let directives: Vec<_> =
            changes.iter().map(|(word, _, value)| format!("{word} {value}")).collect();
        let edits = changes.into_iter().map(|(_, span, text)| Fix::guess(span, text));
        Some((format!("write {}", listed(&directives, "and")), edits.reduce(Fix::and)?))
    }

    /// Refuses a feature from the version `removed` on, and tells whether it did.
    pub fn refuse_since(
        &mut self,
        removed: Version,
        span: Span,
        feature: &str,
        help: &str,
    ) -> bool {
        let version = self.version;
        if version >= removed {
            let message = format!(
                "{feature} was removed in PTX {removed}, and {} is PTX {version}",
                self.subject()
            );
            let error = Diagnostic::error(Code::RemovedFeature, span, message);
            let error = error.with_note(self.version_span, "the version is declared here");
            self.report(error.with_help(help));
        }
        version >= removed
    }
}

/// A header that has a feature.
struct Remedy {
    version: Version,
    /// The targets to choose from, all of which `version` knows. None, if the present one will do.
    targets: Vec<Architecture>,
}

impl Remedy {
    fn new(gate: Gate, others: &[Gate], version: Version, target: Architecture) -> Self {
        let version =
            others.iter().fold(gate.version.max(version), |most, each| most.max(each.version));
        if gate.admits(target) {
            return Self { version, targets: Vec::new() };
        }
        let has_all = |target: &Architecture| {
            gate.admits(*target) && others.iter().all(|other| other.admits(*target))
        };
        let Some(oldest) =
            Architecture::known().filter(has_all).filter_map(Architecture::first_version).min()
        else {
            return Self { version, targets: gate.targets.to_vec() };
        };
        let mut version = version.max(oldest);
        let mut targets = Vec::new();
        for &listed in gate.targets {
            let is_known = |target: &Architecture| {
                target.first_version().is_some_and(|first| first <= version)
            };
            if has_all(&listed) && is_known(&listed) {
                targets.push(listed);
            } else if has_all(&listed) && listed.kind == ArchitectureKind::Baseline {
                version = version.max(listed.first_version().unwrap_or(version));
                targets.push(listed);
            } else {
                // Before PTX 8.8 there are no `f` targets, and the `a` ones have their features.
                let stand_ins = Architecture::known().filter(|each| each.supports(listed));
                targets.extend(stand_ins.filter(has_all).filter(is_known));
            }
        }
        sort_distinct(&mut targets);
        Self { version, targets }
    }
}

fn describe_targets(targets: &[Architecture]) -> String {
    match targets {
        [only] if only.kind == ArchitectureKind::Baseline => format!("`{only}` or later"),
        _ => {
            let names: Vec<_> = targets.iter().map(ToString::to_string).collect();
            format!("the target {}", listed(&names, "or"))
        }
    }
}
