//! The module language, through the public interface. Expected verdicts and values are those of
//! `ptxas` 13.5, except where a test says otherwise.

mod building;
mod constants;
mod files;
mod grammar;
mod json;
mod limits;
mod recovery;
mod shortcuts;
mod spans;
mod walking;

use ptx_core::{PtxParseError, UntypedInstruction};

type Module = ptx_core::Module<UntypedInstruction>;
type Statement = ptx_core::Statement<UntypedInstruction>;

const HEADER: &str = ".version 9.5\n.target sm_90\n.address_size 64\n";

/// One of each kind of node, as it prints.
const EVERY_NODE: &str = include_str!("every_node.ptx");

fn parse_items(items: &str) -> Result<Module, PtxParseError> {
    format!("{HEADER}{items}").parse()
}

/// The two columns of each line that is not blank or a comment.
fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = table.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
    lines.map(|line| line.split_once(" => ").unwrap_or((line, line)))
}
