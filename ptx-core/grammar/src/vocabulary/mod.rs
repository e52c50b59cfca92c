//! The words that mean the same in every declaration and instruction.

pub mod arithmetic;
pub mod behavior;
pub mod class;
pub mod conversion;
pub mod data_type;
mod declare;
mod gpu;
pub mod memory;
pub mod primitive;
pub mod releases;
pub mod target;
pub mod text;
pub mod types;
