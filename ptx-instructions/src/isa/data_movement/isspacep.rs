//! `isspacep`, from section 9.7.10.22 of the manual.

crate::ptx_instruction! {
    isspacep.space  p, a;

    .space = { const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };

    where {
        family IsspacepForm;
    }
}
