//! The version and targets that a module needs.

use crate::base::span::Span;
use crate::instruction::scope::Scope;
use crate::vocabulary::target::{Architecture, Gate, Version};

/// What the instructions and directives of a module demand of its `.version` and `.target`.
///
/// These are lower bounds. Whether a later version has removed a feature is left to
/// [`check`](crate::Module::check).
///
/// ```
/// use ptx_core::{Module, UntypedInstruction, Version};
///
/// let text = ".version 9.0 .target sm_120 .entry k .explicitcluster { }";
/// let needs = text.parse::<Module<UntypedInstruction>>()?.requirements();
/// assert_eq!(needs.version(), Version::new(7, 8));
/// assert_eq!(needs.targets().next(), Some("sm_90".parse()?));
/// assert_eq!(needs.demands()[0].feature, "`.explicitcluster`");
/// # Ok::<(), ptx_core::PtxParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirements {
    demands: Vec<Demand>,
    /// Says which targets there are.
    pub(super) scope: Scope,
}

/// The first feature of a module that needs a certain version and target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Demand {
    /// The instruction, modifier, register or directive, as a message names it.
    pub feature: String,
    /// What it needs.
    pub gate: Gate,
    /// The statement that has it.
    pub span: Span,
}

impl Requirements {
    pub(super) fn new(scope: Scope) -> Self {
        Self { demands: Vec::new(), scope }
    }

    /// Whether `gate` demands anything that no single earlier demand does.
    pub(super) fn is_raised_by(&self, gate: Gate) -> bool {
        let covers = |earlier: Gate| {
            earlier.version >= gate.version
                && (gate.targets.is_empty() || earlier.targets == gate.targets)
        };
        !covers(Gate::new(Version::new(1, 0), &[]))
            && !self.demands.iter().any(|demand| covers(demand.gate))
    }

    pub(super) fn add(&mut self, gate: Gate, span: Span, feature: String) {
        self.demands.push(Demand { feature, gate, span });
    }

    /// Moves the demands' spans to the text that the checked one was taken from.
    #[cfg(feature = "inline")]
    pub(crate) fn map_spans(mut self, origin: impl Fn(Span) -> Span) -> Self {
        self.demands.iter_mut().for_each(|demand| demand.span = origin(demand.span));
        self
    }

    /// Returns the lowest version that has every feature and at least one of the [`targets`](Self::targets).
    pub fn version(&self) -> Version {
        let versions = self.targets().filter_map(|target| self.version_for(target));
        versions.min().unwrap_or_else(|| self.version_of_features())
    }

    /// Returns the lowest version with `target`, or `None` if that target cannot take the module.
    pub fn version_for(&self, target: Architecture) -> Option<Version> {
        let first = self.scope.first_version(target)?;
        self.obstacle(target).is_none().then(|| first.max(self.version_of_features()))
    }

    /// Returns the known targets that have every feature, by rising number.
    pub fn targets(&self) -> impl Iterator<Item = Architecture> {
        let known = self.scope.architectures().iter().map(|&(architecture, _)| architecture);
        known.filter(|&target| self.obstacle(target).is_none())
    }

    /// Returns the first feature that needs the newest version, unless PTX 1.0 has them all.
    pub fn newest_feature(&self) -> Option<&Demand> {
        let demands = self.demands.iter().rev();
        let demands = demands.filter(|demand| demand.gate.version > Version::new(1, 0));
        demands.max_by_key(|demand| demand.gate.version)
    }

    /// Returns the first feature that `target` lacks, if any.
    pub fn obstacle(&self, target: Architecture) -> Option<&Demand> {
        self.demands.iter().find(|demand| !demand.gate.admits(target))
    }

    /// Returns each feature that needs more than those before it, in the order written.
    pub fn demands(&self) -> &[Demand] {
        &self.demands
    }

    fn version_of_features(&self) -> Version {
        self.newest_feature().map_or(Version::new(1, 0), |demand| demand.gate.version)
    }
}
