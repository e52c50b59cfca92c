//! Analysing and rewriting real modules. `PTX_CORPUS` may name another folder of compiler output.

mod documents;
mod effects;
mod examples;
mod extraction;
mod linking;
mod passes;
mod reflection;

use ptx_instructions::Module;
use ptx_workspace::corpus::Sample;
use ptx_workspace::ptxas;

#[track_caller]
fn assert_valid(module: &Module, name: &str) {
    let errors = Vec::from_iter(module.check().into_iter().filter(|each| each.is_error()));
    assert!(errors.is_empty(), "{name}: {errors:?}");
}

/// The cubin of `text`, which is made from `sample`.
#[track_caller]
fn assembled(text: impl AsRef<[u8]>, sample: &Sample) -> Vec<u8> {
    let cubin = ptxas::assemble(text, &sample.arguments);
    cubin.unwrap_or_else(|messages| panic!("{}: {messages}", sample.name))
}
