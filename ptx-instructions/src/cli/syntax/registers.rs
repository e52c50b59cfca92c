//! The special registers, as text and as JSON.

use crate::SpecialRegister;
use serde_json::{Value, json};

use super::gate_json;

/// What each register holds. A numbered series, such as `%pm0` to `%pm7_64`, is listed by its stem.
const SUMMARIES: &[(&str, &str)] = &[
    ("%tid", "The index of the thread in its block."),
    ("%ntid", "The size of the block, in threads."),
    ("%laneid", "The index of the thread in its warp."),
    ("%warpid", "The index of the warp on its multiprocessor, which can change while it runs."),
    ("%nwarpid", "An upper bound of `%warpid`."),
    ("%ctaid", "The index of the block in the grid."),
    ("%nctaid", "The size of the grid, in blocks."),
    ("%smid", "The multiprocessor that runs the thread, which can change while it runs."),
    ("%nsmid", "An upper bound of `%smid`."),
    ("%gridid", "A number that tells the launches of one context apart."),
    ("%is_explicit_cluster", "Whether the launch asked for clusters."),
    ("%clusterid", "The index of the cluster in the grid."),
    ("%nclusterid", "The size of the grid, in clusters."),
    ("%cluster_ctaid", "The index of the block in its cluster."),
    ("%cluster_nctaid", "The size of the cluster, in blocks."),
    ("%cluster_ctarank", "The linear index of the block in its cluster."),
    ("%cluster_nctarank", "The number of blocks in the cluster."),
    ("%lanemask_eq", "A mask with the bit of this lane."),
    ("%lanemask_le", "A mask with the bits of this lane and the lower ones."),
    ("%lanemask_lt", "A mask with the bits of the lower lanes."),
    ("%lanemask_ge", "A mask with the bits of this lane and the higher ones."),
    ("%lanemask_gt", "A mask with the bits of the higher lanes."),
    ("%clock", "The low half of the multiprocessor's cycle count."),
    ("%clock_hi", "The high half of the multiprocessor's cycle count."),
    ("%clock64", "The multiprocessor's cycle count."),
    ("%pm", "A performance counter."),
    ("%envreg", "A value that the driver sets before a launch."),
    ("%globaltimer", "The device's time in nanoseconds."),
    ("%globaltimer_lo", "The low half of `%globaltimer`."),
    ("%globaltimer_hi", "The high half of `%globaltimer`."),
    ("%reserved_smem_offset_begin", "Where the shared memory that the system reserves begins."),
    ("%reserved_smem_offset_end", "Where the shared memory that the system reserves ends."),
    ("%reserved_smem_offset_cap", "The size of the shared memory that the system reserves."),
    ("%reserved_smem_offset", "An offset into the shared memory that the system reserves."),
    ("%total_smem_size", "The block's static and dynamic shared memory, in bytes."),
    ("%aggr_smem_size", "The block's shared memory with the reserved part, in bytes."),
    ("%dynamic_smem_size", "The shared memory that the launch added, in bytes."),
    ("%current_graph_exec", "The device graph that launched the kernel, or 0."),
    ("%perctamemoryoffset", "Where the block's per-block memory starts."),
    ("%perctamemorysize", "The size of the block's per-block memory, in bytes."),
    ("%locality_domain_id", "The locality domain in which the thread runs."),
    (
        "%locality_domain_supplemental_sm",
        "Whether the multiprocessor is a supplemental one of its locality domain.",
    ),
];

/// Returns the register that `word` names, with or without a component such as `.x`.
pub fn find(word: &str) -> Option<SpecialRegister> {
    match word.split_once('.') {
        None => SpecialRegister::from_name(word),
        Some((name, "x" | "y" | "z" | "w")) => {
            SpecialRegister::from_name(name).filter(|register| register.components() > 1)
        }
        Some(_) => None,
    }
}

pub fn summary(register: SpecialRegister) -> &'static str {
    let name = register.as_str();
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '_');
    let listed = |wanted| SUMMARIES.iter().find(|(known, _)| *known == wanted);
    listed(name).or(listed(stem)).map_or("", |(_, summary)| summary)
}

pub fn page(register: SpecialRegister) -> String {
    let type_ = match register.components() {
        1 => register.scalar_type().to_string(),
        count => format!(".v{count}{}, read as .x, .y and .z", register.scalar_type()),
    };
    let (summary, gate) = (summary(register), register.gate());
    format!(
        "{register}: {summary}\n  type      {type_}\n  needs     {gate}\n  Rust type SpecialRegister::{register:?}\n"
    )
}

pub fn json(register: SpecialRegister) -> Value {
    json!({
        "name": register.as_str(),
        "summary": summary(register),
        "type": register.scalar_type().as_str(),
        "components": register.components(),
        "gate": gate_json(register.gate()),
    })
}
