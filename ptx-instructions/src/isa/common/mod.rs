//! What the computations of several families share.

pub(super) mod atomic;
pub(super) mod carry;
pub(super) mod compare;
pub(super) mod delivery;
pub(super) mod factor;
pub(super) mod fields;
pub(super) mod float;
pub(super) mod fragment;
pub(super) mod integer;
pub(super) mod matrix_rows;
pub(super) mod mbarrier;
pub(super) mod mma;
pub(super) mod product;
pub(super) mod shared_matrix;
pub(super) mod sparse;
pub(super) mod swizzle;
pub(super) mod tensor;
pub(super) mod tensor_copy;
pub(super) mod tile;
pub(super) mod video;
pub(super) mod warp;
pub(super) mod warpgroup_product;
pub(super) mod wmma;
