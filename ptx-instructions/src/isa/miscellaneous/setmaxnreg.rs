//! `setmaxnreg`, from section 9.7.21.5 of the manual.

crate::ptx_instruction! {
    setmaxnreg.action.sync.aligned.u32 imm-reg-count;

    .action = { .inc, .dec };

    // Beyond the manual: a signed count.
    setmaxnreg.action.sync.aligned.s32 imm-reg-count;

    where {
        /// Raises or lowers the number of registers that the warp's threads own.
        family SetmaxnregForm;
        deny warnings;
        name Setmaxnreg for setmaxnreg.action.sync.aligned.u32;
        name SetmaxnregS32 for setmaxnreg.action.sync.aligned.s32;
        tolerate SetmaxnregS32;
        opcode setmaxnreg.action;

        since ptx 8.0, sm_90a | sm_100f | sm_110f | sm_120f;

        imm-reg-count: .u32 only integer in 24..=256 step 8;

        impure;
        together warpgroup;
    }
}
