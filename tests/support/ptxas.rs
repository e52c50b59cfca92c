//! Asking `ptxas`, whose path is in the environment variable `PTXAS`.

use std::fs;
use std::process::Command;

/// Assembles `text`, and gives the cubin or the messages of `ptxas`.
///
/// The cubin is empty for a `compute_` architecture.
pub fn assemble(text: impl AsRef<[u8]>, arguments: &str) -> Result<Vec<u8>, String> {
    let ptxas = std::env::var_os("PTXAS").expect("set PTXAS to the path of ptxas 13.5");
    let folder = tempfile::tempdir().expect("a temporary folder");
    fs::write(folder.path().join("m.ptx"), text).expect("room for the input");
    let mut command = Command::new(ptxas);
    command.args(arguments.split_whitespace()).args(["m.ptx", "-o", "m.cubin"]);
    let output = command.current_dir(&folder).output().expect("PTXAS names a program");
    if output.status.success() {
        Ok(fs::read(folder.path().join("m.cubin")).unwrap_or_default())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into_owned())
    }
}

/// The line and text of each error in the messages of `ptxas`.
pub fn errors(messages: &str) -> impl Iterator<Item = (usize, &str)> {
    messages.lines().filter_map(|message| {
        let (line, rest) = message.split_once(", line ")?.1.split_once("; ")?;
        let (severity, text) = rest.split_once(": ")?;
        matches!(severity.trim(), "error" | "fatal").then_some((line.parse().ok()?, text))
    })
}
