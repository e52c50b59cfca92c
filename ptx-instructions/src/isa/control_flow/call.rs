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
        family CallForm;
        name CallDirect if func;
        merge into CallDirect if func;
        merge into CallDirect if func;
        name CallIndirect if flist;
        merge into CallIndirect if flist;
        merge into CallIndirect if flist;
        // Only a declaration tells a list of callees from a prototype.
        merge into CallIndirect if fproto;
        merge into CallIndirect if fproto;
        merge into CallIndirect if fproto;
        optional ret-param, param-list;
        rename flist as flist-or-fproto;

        write ret-param;
        flow call;
    }
}
