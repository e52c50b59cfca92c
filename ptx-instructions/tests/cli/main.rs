//! `ptx-tool` as a process: its output, and its exit status.

mod commands;
mod process;
