//! The version and target that a feature needs, against those of the module.

use super::context::Context;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::fix::Fix;
use crate::base::span::Span;
use crate::base::suggest::{listed, quoted};
use crate::vocabulary::target::{Architecture, ArchitectureKind, Gate, Version};

impl Context<'_> {
    /// Enforces `gate`. `feature` is called only if there is something to report or record. It gives
    /// the place, and the subject of "… needs PTX 7.8".
    #[inline]
    pub fn require(&self, gate: Gate, feature: impl FnOnce() -> (Span, String)) {
        if self.is_concerned_by(gate) {
            let (span, feature) = feature();
            self.meet_gate(gate, &[], span, feature);
        }
    }

    /// Whether the module fails `gate`. While requirements are being collected: whether it raises them.
    #[inline]
    pub(super) fn is_concerned_by(&self, gate: Gate) -> bool {
        match &self.findings.requirements {
            None => gate.version > self.dialect.version || !gate.admits(self.dialect.target),
            Some(requirements) => requirements.borrow().is_raised_by(gate),
        }
    }

    /// Enforces the gate of a word in the current statement.
    pub fn require_word(&self, gate: Gate, word: &str) {
        self.require_word_in(gate, self.statement, word);
    }

    /// Enforces the gate of a word in `span`.
    pub fn require_word_in(&self, gate: Gate, span: Span, word: &str) {
        self.require(gate, || (self.find_in(span, word), quoted(word)));
    }

    /// Enforces the gate of a feature that takes a phrase to name.
    pub fn require_at(&self, gate: Gate, span: Span, feature: &str) {
        self.require(gate, || (span, feature.into()));
    }

    /// Records `gate` or reports it. Any advice also meets the `others` of the same instruction.
    #[cold]
    pub(super) fn meet_gate(&self, gate: Gate, others: &[Gate], span: Span, feature: String) {
        if let Some(requirements) = &self.findings.requirements {
            self.findings.attempts.update(|count| count + 1);
            return requirements.borrow_mut().add(gate, span, feature);
        }
        let (version, target) = (self.dialect.version, self.dialect.target);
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
        if self.findings.cause_of(&error).is_some() {
            return self.report(error);
        }
        if remedy.version > version {
            error = error.with_note(self.header.version_span, "the version is declared here");
        }
        if !remedy.targets.is_empty() {
            error = error.with_note(self.dialect.target_span, "the target is declared here");
        }
        self.report(match self.header_change(&remedy) {
            Some((help, fix)) => error.with_help(help).with_fixes([fix]),
            None => error,
        });
    }

    /// Returns the help and the fix that change the header to `remedy`, if the text is at hand.
    fn header_change(&self, remedy: &Remedy) -> Option<(String, Fix)> {
        let mut changes = Vec::new();
        if remedy.version > self.dialect.version {
            let fix = Fix::guess(self.find_version()?, remedy.version.to_string());
            changes.push((format!(".version {}", remedy.version), fix));
        }
        // The same GPU if it has the feature, or else the next later one.
        let distance =
            |target: &&Architecture| target.number.wrapping_sub(self.dialect.target.number);
        if let Some(target) = remedy.targets.iter().min_by_key(distance) {
            changes.push((format!(".target {target}"), self.respell(self.find_target(), target)?));
        }
        let (directives, edits): (Vec<_>, Vec<_>) = changes.into_iter().unzip();
        Some((format!("write {}", listed(&directives, "and")), edits.into_iter().reduce(Fix::and)?))
    }

    /// What a message calls the text that is checked.
    fn subject(&self) -> &'static str {
        if self.source.is_fragment { "the code" } else { "the module" }
    }

    /// Refuses a feature from the version `removed` on, and tells whether it did.
    pub fn refuse_since(&self, removed: Version, span: Span, feature: &str, help: &str) -> bool {
        let version = self.dialect.version;
        if version >= removed {
            let message = format!(
                "{feature} was removed in PTX {removed}, and {} is PTX {version}",
                self.subject()
            );
            let error = Diagnostic::error(Code::RemovedFeature, span, message);
            let error = error.with_note(self.header.version_span, "the version is declared here");
            self.report(error.with_help(help));
        }
        version >= removed
    }
}

/// A version and targets with which a feature would be valid.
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
        targets.sort();
        targets.dedup();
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
