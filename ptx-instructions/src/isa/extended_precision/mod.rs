//! Integer arithmetic with a carry.

pub mod add_cc;
pub mod addc;
pub mod mad_cc;
pub mod madc;
pub mod sub_cc;
pub mod subc;
