//! Whole valid modules, with the arguments that `ptxas` needs for each.

use std::fs;
use std::path::{Path, PathBuf};

use crate::data;

/// One valid module.
pub struct Sample {
    /// Its path inside its folder.
    pub name: String,
    /// Its bytes.
    pub source: Vec<u8>,
    /// The arguments for `ptxas`.
    pub arguments: String,
}

/// Compiler output: ours, or that in the folder which `PTX_CORPUS` names.
pub fn compiler_output() -> Vec<Sample> {
    samples(&std::env::var_os("PTX_CORPUS").map_or_else(|| data("corpus"), PathBuf::from))
}

/// Compiler output, and the small modules that each show one kind of syntax.
pub fn valid_modules() -> Vec<Sample> {
    compiler_output().into_iter().chain(samples(&data("cases"))).collect()
}

fn samples(folder: &Path) -> Vec<Sample> {
    let manifest = fs::read_to_string(folder.join("MANIFEST.tsv")).expect("a manifest");
    let rows: Vec<Vec<&str>> = manifest.lines().map(|line| line.split('\t').collect()).collect();
    let cell = |row: &[&str], title| {
        rows[0].iter().position(|found| *found == title).map(|column| row[column].to_owned())
    };
    let valid = rows[1..]
        .iter()
        .filter(|row| cell(row, "verdict").is_none_or(|verdict| verdict == "accept"));
    let sample = |row: &Vec<&str>| Sample {
        name: row[0].to_owned(),
        source: fs::read(folder.join(row[0])).expect("the manifest names a file"),
        arguments: cell(row, "ptxas_args").expect("a column of arguments"),
    };
    valid.map(sample).collect()
}
