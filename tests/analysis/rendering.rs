//! Graphs as text and as DOT, and the figures in a module's description.

use ptx_instructions::parse_ptx;
use ptx_instructions::render::GraphRenderer;

use crate::{analysed, kernel};

const NESTED: &str = "\
.version 8.0
.target sm_80
.file 1 \"/src/sum.cu\"
.entry sum()
{
    .reg .pred p;
    .reg .b32 i, j;
    .loc 1 3 1
    mov.b32 i, 0;
outer:
    mov.b32 j, 0;
inner:
    .loc 1 5 1
    add.u32 j, j, 1;
    setp.lt.u32 p, j, i;
    @p bra inner;
    add.u32 i, i, 1;
    @!p bra outer;
    ret;
    trap;
}
";

#[test]
fn text_and_picture_show_instructions_loops_and_lines() {
    let code = analysed(NESTED);
    let (renderer, graphs) =
        (GraphRenderer::new(&code.module).with_text(NESTED), [code.graph.clone()]);
    insta::assert_snapshot!("text", renderer.text(&graphs));
    insta::assert_snapshot!("dot", renderer.dot(&graphs));
}

#[test]
fn the_name_of_a_source_file_stays_text() {
    let code = analysed(&NESTED.replace("sum.cu", r"<b>&\033[2J\342\200\256\303\251"));
    let (renderer, graphs) = (
        GraphRenderer::new(&code.module).with_names(|_| "f<\\N, \"\n>".into()),
        [code.graph.clone()],
    );
    assert!(renderer.text(&graphs).to_string().contains("// <b>&\\u{1b}[2J\\u{202e}é:3\n"));
    let dot = renderer.dot(&graphs).to_string();
    assert!(dot.contains(r"// &lt;b&gt;&amp;\\u{1b}[2J\\u{202e}é:3<br"), "{dot}");
    assert!(dot.contains(r"kernel f&lt;\\N, &quot;\\n&gt;<br"), "{dot}");
}

#[test]
fn both_say_when_they_assume() {
    let code = analysed(&kernel("bra missing;"));
    let (renderer, graphs) = (GraphRenderer::new(&code.module), [code.graph.clone()]);
    for shown in [renderer.text(&graphs).to_string(), renderer.dot(&graphs).to_string()] {
        assert!(
            shown.contains("assumes the worst of 1 instruction") && shown.contains("perhaps"),
            "{shown}"
        );
    }
}

#[test]
fn info_has_figures_about_the_code() {
    let info = parse_ptx(NESTED).unwrap().info().unwrap();
    let expected = serde_json::json!({
        "instructions": 9,
        "mix": { "add": 2, "bra": 2, "mov": 2, "ret": 1, "setp": 1, "trap": 1 },
        "blocks": 6,
        "loops": 2,
        "loop_depth": 2,
        "peak_virtual_registers": 3,
        "assumed_instructions": 0,
    });
    assert_eq!(serde_json::to_value(&info.kernels[0].code).unwrap(), expected);
}
