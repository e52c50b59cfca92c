use ptx_core::Constant;

use crate::rows;

#[test]
fn expressions_have_the_value_or_the_error_in_the_table() {
    for (text, expected) in rows(include_str!("constants.txt")) {
        let padded = format!("{text}        ").parse::<Constant>();
        assert_eq!(padded.ok(), text.parse().ok(), "{text}");
        match (text.parse::<Constant>(), expected.strip_prefix("error: ")) {
            (Ok(value), None) => {
                assert_eq!(value.to_string(), expected, "{text}");
                assert_eq!(expected.parse(), Ok(value), "{text}");
            }
            (Err(error), Some(part)) => assert!(error.message().contains(part), "{text}: {error}"),
            (result, _) => panic!("{text} gives {result:?}, not {expected}"),
        }
    }
}

#[test]
fn a_literal_has_the_same_value_whatever_follows_it() {
    let powers = (0..19).map(|exponent| 10_i64.pow(exponent));
    for value in powers.flat_map(|power| [power - 1, power, 987_654_321_987_654_321 % power]) {
        for after in ["", "        ", "/*\u{ff}\u{ff}\u{ff}*/", "+0+0+0+0"] {
            assert_eq!(format!("{value}{after}").parse(), Ok(Constant::Signed(value)));
            assert_eq!(format!("-{value}{after}").parse(), Ok(Constant::Signed(-value)));
        }
    }
}

#[test]
fn an_error_points_at_the_operator_that_has_no_value() {
    let error = "1 + 8 / (2 - 2)".parse::<Constant>().unwrap_err();
    assert_eq!((error.column(), error.found()), (7, "/"));
}

#[test]
fn a_negated_single_is_given_its_right_spelling() {
    let error = "-0f3F800000".parse::<Constant>().unwrap_err();
    assert_eq!(error.help(), Some("flip its sign bit: `0fBF800000`"));
}
