//! `bra`, from section 9.7.14.3 of the manual.

crate::ptx_instruction! {
    @p   bra{.uni}  tgt;
         bra{.uni}  tgt;

    where {
        /// Jumps to a label.
        family BraForm;
        deny warnings;
        name Bra for bra;

        tgt: label not offset;
        flow branch;
    }
}
