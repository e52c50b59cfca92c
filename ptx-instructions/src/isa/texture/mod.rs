//! Textures.

pub mod istypep;
pub mod tex;
pub mod tld4;
pub mod txq;
