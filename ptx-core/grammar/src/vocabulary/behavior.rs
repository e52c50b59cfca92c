//! What an instruction does to its operands, to memory, to control flow and to other threads.

use super::declare::named_enum;

named_enum! {
    /// What an instruction does with the registers in an operand. Those in an address are read.
    pub enum Role {
        /// It reads them.
        Read = "read",
        /// It writes them.
        Write = "write",
        /// It reads them and then writes them.
        ReadWrite = "read_write",
    }
}

named_enum! {
    /// Which way data moves in a memory access.
    pub enum Direction {
        /// Memory is read.
        Load = "load",
        /// Memory is written.
        Store = "store",
        /// Memory is read and written, as by an atomic.
        Modify = "modify",
        /// Memory is neither read nor written, as by a prefetch. Only `addresses` lists these.
        Untouched = "untouched",
    }
}

named_enum! {
    /// Where control goes after an instruction.
    pub enum Flow {
        /// To the next statement.
        Next = "next",
        /// To a label.
        Branch = "branch",
        /// Into a function, and back.
        Call = "call",
        /// Back to the caller. In a kernel this ends the thread.
        Return = "return",
        /// Nowhere: the thread ends.
        Exit = "exit",
        /// Nowhere: the kernel aborts with an error.
        Trap = "trap",
        /// Anywhere: no form knows the instruction.
        Unknown = "unknown",
    }
}

named_enum! {
    /// The threads that must reach an instruction together.
    pub enum Convergence {
        /// None: each thread executes it alone.
        Independent = "independent",
        /// No thread waits, but the result depends on the warp's active threads, as with `activemask`.
        Active = "active",
        /// The threads of the warp that a mask operand names, as with `shfl.sync`.
        Mask = "mask",
        /// All threads of the warp, as with `mma`.
        Warp = "warp",
        /// One warp from each CTA of a pair, as with `tcgen05.alloc.cta_group::2`.
        WarpPair = "warp_pair",
        /// All threads of the warpgroup, as with `wgmma`.
        Warpgroup = "warpgroup",
        /// All threads of the CTA, or as many as an operand counts, as with `bar.sync`.
        Cta = "cta",
        /// All threads of the cluster, as with `barrier.cluster`.
        Cluster = "cluster",
        /// Possibly any of these: the tables do not describe the instruction.
        Unknown = "unknown",
    }
}
