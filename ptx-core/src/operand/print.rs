use super::types::{AddressOperand, ArrayElement, GeneralOperand, Operand};
use crate::lex::traits::{Print, print_list};

impl Print for GeneralOperand {
    fn print(&self, out: &mut String) {
        match self {
            Self::Name(name) => name.print(out),
            Self::Constant(constant) => constant.print(out),
            Self::Sink => out.push('_'),
            Self::Vector(elements) => print_enclosed('{', elements, '}', out),
            Self::Selected(selected) => {
                selected.name.print(out);
                selected.selector.print(out);
            }
            // `+0` stays: `ptxas` takes `table+0` in places where it refuses `table`.
            Self::Offset(sum) => {
                sum.base.print(out);
                out.push('+');
                sum.offset.print(out);
            }
            Self::Element(element) => element.print(out),
            Self::Not(name) => {
                out.push('!');
                name.print(out);
            }
            Self::Negated(operand) => {
                out.push('-');
                operand.print(out);
            }
        }
    }
}

pub(crate) fn print_enclosed(open: char, parts: &[GeneralOperand], close: char, out: &mut String) {
    out.push(open);
    print_list(parts, out);
    out.push(close);
}

fn print_offset(offset: i64, out: &mut String) {
    if offset != 0 {
        out.push('+');
        offset.print(out);
    }
}

impl Print for ArrayElement {
    fn print(&self, out: &mut String) {
        self.array.print(out);
        out.push('[');
        match &self.index {
            Some(index) => {
                index.print(out);
                print_offset(self.offset, out);
            }
            None => self.offset.print(out),
        }
        out.push(']');
    }
}

impl Print for AddressOperand {
    fn print(&self, out: &mut String) {
        match self {
            Self::Based(based) => {
                out.push('[');
                based.base.print(out);
                if based.offset != 0 || based.explicit_zero {
                    out.push('+');
                    based.offset.print(out);
                }
                out.push(']');
            }
            Self::Absolute(address) => {
                out.push('[');
                address.print(out);
                out.push(']');
            }
            Self::Element(element) => element.print(out),
            Self::Bare(operand) => operand.print(out),
        }
    }
}

impl Print for Operand {
    fn print(&self, out: &mut String) {
        match self {
            Self::General(operand) => operand.print(out),
            Self::Address(address) => address.print(out),
            Self::MarkedAddress(marked) => {
                marked.0.print(out);
                marked.1.print(out);
            }
            Self::Bracketed(parts) => print_enclosed('[', parts, ']', out),
            Self::List(parts) => print_enclosed('(', parts, ')', out),
            Self::Pair(pair) => {
                pair[0].print(out);
                out.push('|');
                pair[1].print(out);
            }
        }
    }
}

syntax_node!(GeneralOperand, AddressOperand, Operand);
