//! The facts of an instruction, for people.

use std::fmt::Display;
use std::io::{self, Write};

use super::facts::{Access, Facts, Modifiers, Operand};
use crate::cli::output::target_ranges;

pub fn write(facts: &Facts<'_>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", facts.instruction)?;
    let mut section = |label: &str, lines: Vec<String>| {
        let labels = [label].into_iter().chain(std::iter::repeat(""));
        let mut lines = lines.iter().filter(|line| !line.is_empty()).zip(labels);
        lines.try_for_each(|(line, label)| writeln!(out, "  {label:<10} {line}"))
    };
    let types = facts.types.iter().map(|type_| Some(type_.to_string()));
    section("types", vec![joined(types)])?;
    section("modifiers", vec![modifiers(&facts.modifiers)])?;
    section("operands", facts.operands.iter().map(operand).collect())?;
    let results = facts.reads_results.then_some("the function's `.reg` results");
    section("reads", vec![Vec::from_iter(facts.reads.iter().copied().chain(results)).join(", ")])?;
    let written = facts.writes.iter().map(|name| match facts.partial_writes.contains(name) {
        true => Some(format!("part of {name}")),
        false => Some((*name).to_owned()),
    });
    section("writes", vec![joined(written)])?;
    let held = facts.held.chunk_by(|one, next| one.until == next.until).map(|held| {
        let registers = joined(held.iter().map(|each| Some(each.register.to_owned())));
        format!("{registers}, until a wait for `{}`", held[0].until)
    });
    section("holds", held.collect())?;
    section("memory", facts.accesses.iter().map(access).collect())?;
    section("control", vec![control(facts)])?;
    section("threads", vec![threads(facts)])?;
    let removable = if facts.removable { "yes, if no result is used" } else { "no" };
    section("removable", vec![removable.to_owned()])?;
    section("needs", vec![format!("PTX {}; {}", facts.version, target_ranges(&facts.targets))])?;
    section("Rust type", vec![facts.rust_type.clone()])
}

fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

fn labelled(label: &str, value: Option<impl Display>) -> Option<String> {
    value.map(|value| format!("{label} {value}"))
}

fn when(holds: bool, words: &str) -> Option<String> {
    holds.then(|| words.to_owned())
}

fn modifiers(modifiers: &Modifiers) -> String {
    joined([
        labelled("space", modifiers.space),
        labelled("vector of", Some(modifiers.vector_length).filter(|&length| length > 1)),
        labelled("rounding", modifiers.rounding),
        labelled("comparison", modifiers.comparison),
        labelled("saturation", modifiers.saturation),
        when(modifiers.flushes_subnormals, "flushes subnormals"),
        when(modifiers.approximate, "approximate"),
        labelled("ordering", modifiers.ordering),
        labelled("scope", modifiers.scope),
        labelled("cache", modifiers.cache_operator),
        labelled("operation", modifiers.atomic_operation),
    ])
}

fn operand(Operand { name, text, role, type_, length }: &Operand) -> String {
    let count = length.filter(|&length| length > 1).map(|length| format!("{length} x "));
    let role = role.replace('_', " and ");
    format!("{name} = {text}: {role}, {}{}", count.unwrap_or_default(), type_.replace('|', " or "))
}

fn access(access: &Access) -> String {
    let Access { direction, space, address, .. } = access;
    let size = match (access.size, &access.size_operand) {
        (Some(size), _) if access.extent == "exact" => format!("{size} bytes"),
        (Some(size), _) => format!("at most {size} bytes"),
        (None, Some(operand)) => format!("at most {operand} bytes"),
        (None, None) => "an unknown number of bytes".to_owned(),
    };
    joined([
        Some(format!("{direction} {size} of {} memory at {address}", space.replace('_', " "))),
        labelled("aligned to", access.alignment),
        access.ordering.map(|ordering| ordering.to_string()),
        labelled("scope", access.scope),
        when(access.asynchronous, "asynchronous"),
        when(access.multicast, "in several CTAs"),
    ])
}

fn control(facts: &Facts<'_>) -> String {
    let flow = match facts.flow {
        _ if facts.trap => "aborts the kernel",
        "next" => "goes on to the next instruction",
        "branch" => "branches",
        "call" => "calls",
        "return" => "returns",
        "exit" => "ends the thread",
        other => other,
    };
    let place = facts.branch_target.map(|label| format!(" to {label}"));
    let place = place.or_else(|| facts.callee.as_ref().map(|callee| format!(" {callee}")));
    joined([
        Some(format!("{flow}{}", place.unwrap_or_default())),
        when(facts.uniform, "without divergence"),
        when(facts.asynchronous, "while its work continues"),
        when(facts.barrier, "a barrier"),
        when(facts.fence, "a fence"),
        when(facts.wait, "waits for asynchronous work"),
    ])
}

fn threads(facts: &Facts<'_>) -> String {
    let who = match facts.convergence {
        "independent" => "each executes it alone",
        "active" => "the result depends on which threads of the warp are active",
        "mask" => "those that the mask names must arrive together",
        "warp" => "the whole warp must arrive together",
        "warp_pair" => "a warp of each CTA of the pair must arrive together",
        "warpgroup" => "the whole warpgroup must arrive together",
        "cta" => "the CTA's threads, or as many as are counted, must arrive",
        "cluster" => "the cluster's threads must arrive",
        other => other,
    };
    joined([Some(who.to_owned()), when(facts.aligned, "at this very statement")])
}
