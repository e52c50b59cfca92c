//! Turns the sanitizer's findings into errors and warnings that say what is missing.

use super::clock::Agent;
use super::findings::Warning;
use super::order::{Commit, LEVELS, Order};
use super::races::{Conflict, Problem, Touch, knows};
use super::stamp::{Kind, Stamp};
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::run::code::Site;
use crate::run::error::{Halt, Outcome, ThreadId, shown};
use crate::run::launch::position_in;
use crate::run::lock::lock;
use crate::run::machine::cluster::WARPS;
use crate::run::machine::locate::Memory;
use crate::run::machine::warp::Warp;
use crate::run::memory::address::Window;
use crate::run::row::{LANES, Mask, each, first};

/// Returns what an access is called, as in "an asynchronous write".
fn noun(stamp: Stamp) -> String {
    let verb = if stamp.is_write() { "write" } else { "read" };
    match stamp.kind() {
        _ if stamp.agent().stream != Agent::THREADS => format!("an asynchronous {verb}"),
        Kind::NoncoherentRead => "a non-coherent read".into(),
        _ if stamp.reach() > 0 => format!("a strong {verb}"),
        _ => format!("a {verb}"),
    }
}

impl Memory<'_> {
    /// Reports a finding of a lane at a step, unless its code is allowed. An error ends the launch.
    ///
    /// Warnings with one code are one report, since they mostly have one cause.
    pub(crate) fn report(
        self,
        order: &mut Order,
        (code, severity): (Code, Severity),
        (site, lane): (Site, usize),
        describe: impl FnOnce(&Order, Diagnostic) -> Diagnostic,
    ) -> Outcome {
        if self.grid.launch.allows(code)
            || (severity == Severity::Warning && !order.warned.insert((code, site)))
        {
            return Ok(());
        }
        if severity == Severity::Error {
            return Err(Halt::fault(code, lane, "").amended(|blank| describe(order, blank)));
        }
        let mut warnings = lock(&self.grid.findings.warnings);
        match warnings.iter_mut().find(|it| it.diagnostic.code == code) {
            Some(known) => _ = known.sites.insert(site),
            None => {
                let diagnostic = describe(order, Diagnostic::warning(code, Default::default(), ""));
                let placed = self.grid.error(
                    diagnostic,
                    site,
                    self.grid.thread(self.cluster, self.threads, lane),
                );
                warnings.push(Warning {
                    diagnostic: placed.diagnostic.clone(),
                    sites: [site].into_iter().collect(),
                });
            }
        }
        Ok(())
    }

    /// Adds a note that shows an earlier access with its thread and its source line.
    fn with_access(self, diagnostic: Diagnostic, stamp: Stamp) -> Diagnostic {
        let Some(site) = lock(&self.grid.findings.sites).get(stamp.site) else {
            return diagnostic;
        };
        let (shape, agent) = (&self.grid.shape, stamp.agent());
        let block = shape.block_position(stamp.cluster.into(), agent.rank());
        let thread = position_in(
            shape.block,
            (usize::from(agent.warp) % WARPS * LANES + stamp.lane()) as u64,
        );
        let who = match agent.stream {
            Agent::SIGNALLING => format!("block {}", shown(block)),
            _ => ThreadId { block, thread }.to_string(),
        };
        diagnostic.with_note(
            self.grid.span(site),
            format!("{} ({who}{})", noun(stamp), self.grid.line_suffix(site)),
        )
    }

    /// Says why asynchronous work is not known to be complete, and shows its commit if it has one.
    fn with_missing_wait(self, order: &Order, diagnostic: Diagnostic, work: Stamp) -> Diagnostic {
        let agent = work.agent();
        if agent.stream == Agent::SIGNALLING {
            return diagnostic.with_help(
                "it signals an `mbarrier`, but no wait for that phase comes before this",
            );
        }
        let Some(issuer) =
            order.warps.get(usize::from(agent.warp)).filter(|_| work.cluster == order.cluster)
        else {
            return diagnostic
                .with_help("its own block must wait for it, and then release it to this one");
        };
        if issuer.of(1 << work.lane()).any(|(_, it)| knows(&it.known.all, work)) {
            return diagnostic.with_help(
                "the thread that started it has waited for it, \
                 but no barrier lies between that wait and this",
            );
        }
        let holds = |it: &&Commit| {
            it.stream.div_ceil(2) == agent.stream.div_ceil(2)
                && it.lanes >> work.lane() & 1 != 0
                && work.time < it.time
        };
        match issuer.commits.iter().find(holds) {
            Some(commit) => diagnostic
                .with_note(self.grid.span(commit.site), "it is committed here")
                .with_help("no wait for that group comes before this"),
            None => diagnostic.with_help(
                "no wait covers it: a wait for groups leaves out work that is not yet committed",
            ),
        }
    }

    fn missing_order(
        self,
        order: &Order,
        Conflict { earlier, later, lane, .. }: Conflict,
    ) -> &'static str {
        let mut own = order.warps[usize::from(self.agent().warp)].of(1 << lane);
        match earlier.distance(later) {
            _ if earlier.reach() > 0 && later.reach() > 0 => {
                "both are strong, but the scope of one leaves out the other's thread"
            }
            _ if own.any(|(_, it)| knows(&it.observed[LEVELS - 1].all, earlier)) => {
                "this thread saw the other's release, but no acquire of a wide enough scope follows that read"
            }
            1 if earlier.agent() == self.agent() => {
                "the lanes of a warp need not run in step: put `bar.warp.sync` between the two"
            }
            1 => "no barrier lies between the two",
            2 => "no barrier of the cluster lies between the two",
            _ => {
                "no release and acquire of scope `.gpu` lie between the two blocks: add them, or make both accesses atomic"
            }
        }
    }

    pub(super) fn report_conflict(
        self,
        order: &mut Order,
        touch: &Touch<'_>,
        conflict: Conflict,
    ) -> Outcome {
        let Conflict { problem, earlier, later, lane, address } = conflict;
        let is_in_flight = earlier.agent().stream != Agent::THREADS;
        let is_shared = touch.reach.region.window == Window::Shared;
        let kind = match problem {
            Problem::Race if is_in_flight => (Code::MissingWait, Severity::Error),
            Problem::Race => (Code::DataRace, Severity::Error),
            Problem::OnlyConvergence => (Code::ImplicitWarpSync, Severity::Warning),
            Problem::Noncoherent => (Code::NoncoherentRead, Severity::Error),
            Problem::NoProxyFence if is_shared && !is_in_flight && !later.is_write() => {
                (Code::MissingProxyFence, Severity::Error)
            }
            Problem::NoProxyFence => (Code::OmittedProxyFence, Severity::Warning),
            Problem::NoTensorFence => (Code::OmittedTensorFence, Severity::Warning),
            Problem::NoRelease => (Code::OmittedRelease, Severity::Warning),
        };
        let relation = match problem {
            Problem::Race if is_in_flight => "comes while {} of it may be in flight",
            Problem::Race | Problem::OnlyConvergence => "races with {}",
            Problem::Noncoherent => "meets {} in the same launch",
            Problem::NoTensorFence => "may overtake {} before it",
            Problem::NoProxyFence | Problem::NoRelease => "may miss {} before it",
        };
        self.report(order, kind, (touch.site, lane), |order, diagnostic| {
            let place = self.spell(&touch.reach.region, address);
            let relation = relation.replace("{}", &noun(earlier));
            let message = format!("{} of {place} {relation}", noun(later));
            let diagnostic = self.with_access(Diagnostic { message, ..diagnostic }, earlier);
            match problem {
                Problem::Race if is_in_flight => self.with_missing_wait(order, diagnostic, earlier),
                _ => diagnostic.with_help(self.remedy(order, conflict)),
            }
        })
    }

    fn remedy(self, order: &Order, conflict: Conflict) -> &'static str {
        match conflict.problem {
            Problem::Race => self.missing_order(order, conflict),
            Problem::OnlyConvergence => {
                "a collective lies between the two, but only `bar.warp.sync` orders memory"
            }
            Problem::NoTensorFence => {
                "put `tcgen05.fence::before_thread_sync` before their synchronisation, \
                 and `::after_thread_sync` after it"
            }
            Problem::Noncoherent => "`.nc` is only for memory that the kernel never writes",
            Problem::NoProxyFence => "put `fence.proxy.async` between the two",
            Problem::NoRelease => "arrive at the barrier between the two without `.relaxed`",
        }
    }

    /// Notes an access to a block's shared memory that the block must outlive.
    pub(super) fn note_visit(
        self,
        order: &mut Order,
        touch: &Touch<'_>,
        owner: usize,
        stamp: Stamp,
        lanes: Mask,
    ) -> Outcome {
        for lane in each(lanes) {
            let stamp =
                if touch.access.completion.numbers_lanes() { stamp } else { stamp.in_lane(lane) };
            order.blocks[owner].visitors.insert((stamp.agent(), stamp.lane()), stamp);
        }
        if self.cluster.blocks[owner].alive != [0; WARPS] {
            return Ok(());
        }
        self.report(
            order,
            (Code::EarlyExit, Severity::Error),
            (touch.site, first(lanes)),
            |_, diagnostic| {
                let place = self.spell(
                    &touch.reach.region,
                    touch.reach.region.start + u64::from(touch.reach.offsets[first(lanes)]),
                );
                let message =
                    format!("{} of {place} comes after that block has exited", noun(stamp));
                Diagnostic { message, ..diagnostic }.with_help(
                    "a barrier of the cluster must come between this and that block's exit",
                )
            },
        )
    }
}

impl Warp<'_> {
    /// Notes that the lanes have exited. If they are their block's last, nothing may still use its memory.
    pub(crate) fn watch_exit(&self) -> Outcome {
        let memory = self.memory();
        let Some(mut order) = memory.order() else { return Ok(()) };
        let (rank, at) = (self.rank(), (self.site(), first(self.lanes)));
        if !order.blocks[rank].visitors.is_empty() {
            let known = order.warp(memory.agent()).union(self.lanes, |it| &it.known);
            order.blocks[rank].at_exit.join(&known.all);
        }
        if self.block().alive != [0; WARPS] {
            return Ok(());
        }
        let block = &order.blocks[rank];
        let unfinished =
            block.visitors.values().copied().filter(|&stamp| !knows(&block.at_exit, stamp));
        if let Some(stamp) = unfinished.min_by_key(|it| (it.time, it.agent(), it.lane())) {
            memory.report(
                &mut order,
                (Code::EarlyExit, Severity::Error),
                at,
                |order, diagnostic| {
                    let message = format!(
                        "the block exits while {} of its shared memory may still be to come",
                        noun(stamp)
                    );
                    let diagnostic =
                        memory.with_access(Diagnostic { message, ..diagnostic }, stamp);
                    match stamp.agent().stream {
                        Agent::THREADS => diagnostic.with_help(
                            "a barrier of the cluster must come between that and this exit",
                        ),
                        _ => memory.with_missing_wait(order, diagnostic, stamp),
                    }
                },
            )?;
        }
        let Some(site) = self.block().tensor.allocated_at() else { return Ok(()) };
        memory.report(&mut order, (Code::TensorMemoryLeak, Severity::Error), at, |_, diagnostic| {
            let message = "the block exits without freeing its tensor memory".into();
            Diagnostic { message, ..diagnostic }
                .with_note(self.grid.span(site), "it is allocated here")
        })
    }

    /// Reports a finding at this step that names one other step.
    pub(crate) fn report_finding(
        &self,
        kind: (Code, Severity),
        message: String,
        (other, note): (Site, &str),
        help: &str,
    ) -> Outcome {
        let memory = self.memory();
        let Some(mut order) = memory.order() else { return Ok(()) };
        memory.report(&mut order, kind, (self.site(), first(self.lanes)), |_, diagnostic| {
            let note = format!("{note}{}", self.grid.line_suffix(other));
            Diagnostic { message, ..diagnostic }
                .with_note(self.grid.span(other), note)
                .with_help(help)
        })
    }
}
