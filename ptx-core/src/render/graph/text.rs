//! A graph as an annotated listing.

use std::fmt::{Formatter, Result};

use super::listing::{Line, Listing, loop_name, way_out};
use crate::analysis::dataflow::liveness::Liveness;
use crate::analysis::graph::edge::BlockId;

pub(super) fn write(
    listings: &mut dyn Iterator<Item = Listing<'_>>,
    out: &mut Formatter<'_>,
) -> Result {
    for (index, listing) in listings.enumerate() {
        writeln!(out, "{}{}", if index > 0 { "\n" } else { "" }, listing.title())?;
        listing.assumptions().map_or(Ok(()), |sentence| writeln!(out, "  {sentence}"))?;
        for each in listing.loops.iter() {
            let (count, header) = (each.blocks().len(), each.header());
            let blocks = if count == 1 { "block" } else { "blocks" };
            write!(out, "  {}: {count} {blocks} from {header}", loop_name(each))?;
            each.parent().map_or(Ok(()), |outer| write!(out, ", inside loop {}", outer.index()))?;
            writeln!(out)?;
        }
        let liveness = listing.graph.liveness();
        listing
            .graph
            .blocks()
            .try_for_each(|block| write_block(&listing, &liveness, block, out))?;
    }
    Ok(())
}

fn write_block(
    listing: &Listing<'_>,
    liveness: &Liveness,
    block: BlockId,
    out: &mut Formatter<'_>,
) -> Result {
    write!(out, "\n  {}", listing.heading(block, true))?;
    if let Some(around) = listing.loops.innermost(block) {
        let part = if around.header() == block { "header of" } else { "in" };
        write!(out, ", {part} loop {}", around.index())?;
    }
    for (index, register) in liveness.live_in(block).iter().enumerate() {
        let before = if index == 0 { "\n    live in:" } else { "" };
        write!(out, "{before} {}", listing.graph.function().register_name(register))?;
    }
    writeln!(out)?;
    for line in listing.lines(block) {
        match line {
            Line::Source(place) => writeln!(out, "      // {place}")?,
            Line::Instruction(text) => writeln!(out, "      {text}")?,
        }
    }
    listing.branch(block).map_or(Ok(()), |branch| writeln!(out, "    branch: {branch}"))?;
    for edge in listing.graph.successors(block) {
        let to = edge.to.map_or_else(|| way_out(edge).to_owned(), |to| to.to_string());
        let back = if listing.closes_loop(edge) { " (back edge)" } else { "" };
        writeln!(out, "    -> {}{back}", format!("{to} {}", listing.condition(edge)).trim_end())?;
    }
    Ok(())
}
