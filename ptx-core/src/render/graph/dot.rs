//! A graph in the DOT language, with a frame around each function and each loop.

use std::fmt::{self, Display, Formatter, Result, Write};
use std::ops::Range;

use super::listing::{Branch, Line, Listing, loop_name, way_out};
use crate::analysis::graph::edge::{BlockId, Edge, EdgeKind};
use crate::analysis::loops::Loop;

/// The backgrounds of loops, which alternate so that an inner one stands out.
const LOOP_COLORS: [&str; 2] = ["#d5e5f7", "#eaf2fb"];

/// The heading of a block whose branch may split a warp.
const DIVERGENT_COLOR: &str = "#ffd59e";

/// The characters in one row. An `mma` with all its registers would make its block wider than a page.
const ROW_WIDTH: usize = 90;

/// The most instructions of a function that [`Detail::BySize`] shows in full.
const MOST_SHOWN: usize = 100;

/// How much a picture shows of each block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// `Full` for a function of up to 100 instructions, and else `Compact`.
    #[default]
    BySize,
    /// Every instruction.
    Full,
    /// The block's lines, and counts of its accesses, calls and collectives.
    Compact,
}

pub(super) fn write(
    listings: &mut dyn Iterator<Item = Listing<'_>>,
    detail: Detail,
    out: &mut Formatter<'_>,
) -> Result {
    writeln!(out, "digraph cfg {{")?;
    writeln!(out, "graph [fontname=\"Helvetica\", labeljust=l];")?;
    writeln!(out, "node [fontname=\"Courier\", fontsize=10, shape=plain];")?;
    writeln!(out, "edge [fontname=\"Courier\", fontsize=10];")?;
    for (function, listing) in listings.enumerate() {
        let is_compact =
            detail == Detail::Compact || detail == Detail::BySize && listing.size() > MOST_SHOWN;
        let nodes = nodes(&listing, is_compact);
        Picture { listing: &listing, function, is_compact, nodes: &nodes }.write(out)?;
    }
    writeln!(out, "}}")
}

struct Picture<'a> {
    listing: &'a Listing<'a>,
    /// The number that keeps the names of this function's nodes apart from the others'.
    function: usize,
    is_compact: bool,
    /// For each block, the blocks that its node shows. That is none if an earlier node shows it.
    nodes: &'a [Range<u32>],
}

/// Gives each block a node. In a compact picture, a row of branches that each skip one block shares one.
fn nodes(listing: &Listing<'_>, is_compact: bool) -> Vec<Range<u32>> {
    let (graph, mut nodes) = (listing.graph, Vec::new());
    let leads_to = |block: u32, targets: &[u32]| {
        let edges = graph.successors(BlockId(block));
        edges.len() == targets.len()
            && edges.iter().zip(targets).all(|(edge, &to)| edge.to == Some(BlockId(to)))
    };
    let skips_one = |block: u32| {
        leads_to(block, &[block + 2, block + 1])
            && leads_to(block + 1, &[block + 2])
            && [1, 2]
                .iter()
                .all(|&ahead| graph.predecessors(BlockId(block + ahead)).len() == ahead as usize)
    };
    while nodes.len() < graph.blocks().len() {
        let (first, mut count) = (nodes.len() as u32, 0);
        while is_compact && skips_one(first + count) {
            count += 2;
        }
        let end = first + if count > 2 { count } else { 1 };
        nodes.push(first..end);
        nodes.resize(end as usize, 0..0);
    }
    nodes
}

impl Picture<'_> {
    fn write(&self, out: &mut Formatter<'_>) -> Result {
        let Listing { graph, loops, .. } = self.listing;
        write!(
            out,
            "subgraph cluster_f{} {{\nlabel=<{}",
            self.function,
            rows(&self.listing.title())
        )?;
        self.listing.assumptions().map_or(Ok(()), |sentence| write!(out, "{}", rows(&sentence)))?;
        writeln!(out, ">; color=gray;")?;
        for block in graph.blocks().filter(|&block| loops.depth(block) == 0) {
            self.write_block(block, out)?;
        }
        for outermost in loops.iter().filter(|each| each.depth() == 1) {
            self.write_nest(outermost, out)?;
        }
        for (block, node) in graph.blocks().zip(self.nodes) {
            match node.len() {
                0 => {}
                1 => graph
                    .successors(block)
                    .iter()
                    .try_for_each(|edge| self.write_edge(edge, out))?,
                _ => writeln!(
                    out,
                    "f{0}_{block} -> f{0}_{1} [weight=4];",
                    self.function,
                    BlockId(node.end)
                )?,
            }
        }
        writeln!(out, "}}")
    }

    /// Writes a loop with all those inside it. Its blocks are ordered so that each inner loop is one run.
    fn write_nest(&self, outermost: Loop<'_>, out: &mut Formatter<'_>) -> Result {
        let mut open = 0;
        for &block in outermost.blocks() {
            let Some(around) = self.listing.loops.innermost(block) else { continue };
            let is_header = around.header() == block;
            (around.depth() - usize::from(is_header)..open)
                .try_for_each(|_| writeln!(out, "}}"))?;
            open = around.depth();
            if is_header {
                let (name, color) = (loop_name(around), LOOP_COLORS[open % LOOP_COLORS.len()]);
                writeln!(out, "subgraph cluster_f{}_loop{} {{", self.function, around.index())?;
                writeln!(
                    out,
                    "label=\"{name}\"; style=\"rounded,filled\"; color=steelblue; fillcolor=\"{color}\";"
                )?;
            }
            self.write_block(block, out)?;
        }
        (0..open).try_for_each(|_| writeln!(out, "}}"))
    }

    fn write_block(&self, block: BlockId, out: &mut Formatter<'_>) -> Result {
        let Self { listing, function, is_compact, nodes } = *self;
        let node = &nodes[block.index()];
        if node.is_empty() {
            return Ok(());
        }
        let branch = node.clone().filter_map(|block| listing.branch(BlockId(block))).min();
        let color = match branch {
            _ if !listing.graph.is_reachable(block) => "mistyrose",
            Some(Branch::Divergent) => DIVERGENT_COLOR,
            _ => "gray88",
        };
        let table =
            r#"<table border="0" cellborder="1" cellspacing="0" cellpadding="4" bgcolor="white">"#;
        writeln!(out, "f{function}_{block} [label=<{table}")?;
        let heading = if is_compact { listing.short_heading(node) } else { listing.heading(block) };
        write!(out, r#"<tr><td align="left" bgcolor="{color}">{}"#, rows(&heading))?;
        branch.map_or(Ok(()), |branch| write!(out, "{}", rows(&branch.to_string())))?;
        writeln!(out, "</td></tr>")?;
        let lines = if is_compact { listing.summary(node) } else { listing.lines(block) };
        if is_compact && lines.is_empty() {
            return writeln!(out, "</table>>];");
        }
        write!(out, r#"<tr><td align="left">"#)?;
        for line in lines {
            match line {
                Line::Source(place) => {
                    write!(out, r#"<font color="darkgreen">// {}</font>"#, rows(&place))?
                }
                Line::Instruction(text) => write!(out, "{}", rows(&text))?,
            }
            // Graphviz reads no line break in a label as text, and no run of text past 16 KB.
            writeln!(out)?;
        }
        writeln!(out, "</td></tr></table>>];")
    }

    fn write_edge(&self, edge: &Edge, out: &mut Formatter<'_>) -> Result {
        let from = format!("f{}_{}", self.function, edge.from);
        let to = match edge.to {
            Some(to) => format!("f{}_{to}", self.function),
            None => {
                // A node for each way out keeps long edges from crossing the picture.
                let (word, name) = (way_out(edge), format!("{from}_{}", way_out(edge)));
                writeln!(out, "{name} [label=\"{word}\", shape=oval, height=0.3];")?;
                name
            }
        };
        write!(out, "{from} -> {to} [")?;
        let condition = self.listing.condition(edge);
        // Labels double the height of a picture, so a compact one marks a jump by its arrowhead.
        if self.is_compact && matches!(edge.kind, EdgeKind::FallThrough | EdgeKind::End) {
            write!(out, "weight=4 ")?;
        } else if self.is_compact && !matches!(edge.kind, EdgeKind::Case(_)) {
            write!(out, "arrowhead=empty ")?;
        } else if !condition.is_empty() {
            write!(out, "label=< {}> ", rows(&condition))?;
        }
        if edge.kind == EdgeKind::Assumed {
            write!(out, "style=dashed ")?;
        }
        if self.listing.closes_loop(edge) {
            write!(out, "color=steelblue penwidth=2")?;
        }
        writeln!(out, "];")
    }
}

/// Returns `text` as left-aligned rows of an HTML-like label, with nothing that Graphviz would obey.
fn rows(text: &str) -> impl Display {
    const BREAK: &str = r#"<br align="left"/>"#;
    fmt::from_fn(move |out| {
        let mut column = 0;
        for character in text.chars() {
            // A row ends at a space if one comes soon enough.
            if column >= ROW_WIDTH || (character == ' ' && column >= ROW_WIDTH - 12) {
                write!(out, "{BREAK}   ")?;
                column = 3;
            }
            column += 1;
            match character {
                '&' => out.write_str("&amp;"),
                '<' => out.write_str("&lt;"),
                '>' => out.write_str("&gt;"),
                '"' => out.write_str("&quot;"),
                // Even here, `\N` and `\G` stand for the names of the node and the graph.
                '\\' => out.write_str("\\\\"),
                // XML has no such characters.
                '\u{FFFE}' | '\u{FFFF}' => out.write_char(char::REPLACEMENT_CHARACTER),
                other => out.write_char(other),
            }?;
        }
        out.write_str(BREAK)
    })
}
