//! `call`, from section 9.7.14.5 of the manual.

crate::ptx_instruction! {
    call{.uni} (ret-param), func, (param-list);
    call{.uni} func, (param-list);
    call{.uni} func;

    call{.uni} (ret-param), fptr, (param-list), flist;
    call{.uni} fptr, (param-list), flist;
    call{.uni} fptr, flist;

    call{.uni} (ret-param), fptr, (param-list), fproto;
    call{.uni} fptr, (param-list), fproto;
    call{.uni} fptr, fproto;

    where {
        /// Calls a function, by name or through a pointer.
        family CallForm;
        deny warnings;
        name CallDirect for call (ret-param), func, (param-list);
        merge into CallDirect for call func, (param-list);
        merge into CallDirect for call func;
        name CallIndirect for call (ret-param), fptr, (param-list), flist;
        merge into CallIndirect for call fptr, (param-list), flist;
        merge into CallIndirect for call fptr, flist;
        // Only a declaration tells a list of callees from a prototype.
        merge into CallIndirect for call (ret-param), fptr, (param-list), fproto;
        merge into CallIndirect for call fptr, (param-list), fproto;
        merge into CallIndirect for call fptr, fproto;
        optional ret-param, param-list;
        rename flist as flist-or-fproto;

        write ret-param;
        flow call;
    }
}
