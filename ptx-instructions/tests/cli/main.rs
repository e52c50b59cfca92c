//! `ptx-tool` as a process: its output, and its exit status.

mod analysis;
mod asm;
mod commands;
mod diff;
mod fat_binary;
mod files;
mod findings;
mod libraries;
mod newer_ptx;
mod passes;
mod process;
mod reference;
mod running;
mod verdicts;
