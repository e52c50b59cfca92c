//! Each kernel of each module can be cut out.

use ptx_instructions::{Module, parse_ptx};
use ptx_workspace::corpus::{Sample, valid_modules};

use crate::{assembled, assert_valid};

fn for_each_extract(mut visit: impl FnMut(&Sample, &str, Module)) {
    let mut count = 0;
    for sample in valid_modules() {
        let module = parse_ptx(&sample.source).unwrap();
        for name in module.kernels().map(|kernel| kernel.name().as_str()) {
            visit(&sample, name, module.extract(name).unwrap());
            count += 1;
        }
    }
    assert!(count > 0);
    println!("{count} kernels were extracted");
}

#[test]
fn each_extracted_kernel_is_valid_and_has_nothing_to_spare() {
    for_each_extract(|sample, name, extracted| {
        assert_valid(&extracted, &sample.name);
        assert!(extracted.extract(name).unwrap() == extracted, "{}: {name}", sample.name);
    });
}

#[test]
#[ignore = "needs ptxas"]
fn each_extracted_kernel_assembles() {
    for_each_extract(|sample, _, extracted| drop(assembled(extracted.to_string(), sample)));
}
