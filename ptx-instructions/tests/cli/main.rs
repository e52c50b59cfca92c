//! `ptx-tool` as a process: its output, and its exit status.

mod analysis;
mod commands;
mod process;
mod reference;
