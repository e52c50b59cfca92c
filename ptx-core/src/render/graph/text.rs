//! A graph as an annotated listing.

use std::fmt::{Formatter, Result, Write};

use super::listing::{Listing, loop_name, way_out};
use crate::analysis::dataflow::liveness::Liveness;
use crate::analysis::dataflow::register_set::RegisterSet;
use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::graph::edge::BlockId;
use crate::lex::buffer::Buffer;
use crate::lex::traits::Print;
use crate::parallel::{self, Crew, STATEMENT_BYTES};

pub(super) fn write<'a>(
    graphs: &'a [ControlFlowGraph],
    listing_of: &(dyn Fn(&'a ControlFlowGraph) -> Listing<'a> + Sync),
    out: &mut Formatter<'_>,
) -> Result {
    let size = |graph: &&ControlFlowGraph| graph.function().statement_ids().len();
    let functions = parallel::map(graphs, size, |graph| (listing_of(graph), graph.liveness()));
    let blocks = graphs.iter().enumerate();
    let blocks = blocks.flat_map(|(index, graph)| graph.blocks().map(move |block| (index, block)));
    let (crew, batches) = Crew::batch(blocks, |&(index, block)| {
        2 + graphs[index].instructions(block).len() + functions[index].1.live_in(block).len() / 8
    });
    let write_batch = |batch: Vec<(usize, BlockId)>| {
        let mut text = Buffer::with_capacity(3 * crew.job_size() * STATEMENT_BYTES);
        for (index, block) in batch {
            let (listing, liveness) = &functions[index];
            if block == BlockId::ENTRY {
                text.push_str(if index > 0 { "\n" } else { "" });
                write_title(listing, &mut text)?;
            }
            write_block(listing, liveness, block, &mut text)?;
        }
        Ok(text.into_string())
    };
    let mut outcome = Ok(());
    crew.run(
        batches,
        || write_batch,
        |text| {
            outcome = text.and_then(|text| out.write_str(&text));
            outcome.is_ok()
        },
    );
    outcome
}

fn write_title(listing: &Listing<'_>, out: &mut Buffer) -> Result {
    writeln!(out, "{}", listing.title())?;
    listing.assumptions().map_or(Ok(()), |sentence| writeln!(out, "  {sentence}"))?;
    for each in listing.loops.iter() {
        let (count, header) = (each.blocks().len(), each.header());
        let blocks = if count == 1 { "block" } else { "blocks" };
        write!(out, "  {}: {count} {blocks} from {header}", loop_name(each))?;
        each.parent().map_or(Ok(()), |outer| write!(out, ", inside loop {}", outer.index()))?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_block(
    listing: &Listing<'_>,
    liveness: &Liveness,
    block: BlockId,
    out: &mut Buffer,
) -> Result {
    put!(out: "\n  ", listing.heading(block));
    if let Some(around) = listing.loops.innermost(block) {
        let part = if around.header() == block { "header of" } else { "in" };
        write!(out, ", {part} loop {}", around.index())?;
    }
    let (function, live) = (listing.graph.function(), liveness.live_in(block));
    out.push_str(if live.is_empty() { "" } else { "\n    live in:" });
    RegisterSet::new().for_each_difference(&live, |register, _| {
        match function.register(register) {
            Some(bound) => put!(out: " ", bound.name()),
            None => put!(out: " ", function.register_name(register)),
        }
    });
    out.push('\n');
    for (source, instruction) in listing.instructions(block) {
        source.into_iter().for_each(|place| put!(out: "      // ", place, "\n"));
        put!(out: "      ", instruction, "\n");
    }
    listing.branch(block).map_or(Ok(()), |branch| writeln!(out, "    branch: {branch}"))?;
    for edge in listing.graph.successors(block) {
        match edge.to {
            Some(to) => write!(out, "    -> {to}")?,
            None => put!(out: "    -> ", way_out(edge)),
        }
        let condition = listing.condition(edge);
        put!(out: if condition.is_empty() { "" } else { " " }, condition);
        out.push_str(if listing.closes_loop(edge) { " (back edge)\n" } else { "\n" });
    }
    Ok(())
}
