//! The bodies that go beyond TOON: blocks of text, and values on one line.

use agent_help_read::{Rule, lint, records};

fn rules(body: &str) -> Vec<Rule> {
    lint(&format!("ok k\n{body}"), false).iter().map(|finding| finding.rule).collect()
}

#[test]
fn a_block_of_text_is_not_read_as_toon_or_as_records() {
    let body = "text: |\n a \"quote\n \n     k[#3]: 1\n \tC:\\dir\n|next \"rm x\"\n|  err x\nhint done\n";
    assert_eq!(rules(body), []);
    assert_eq!(records(body).map(|record| record.prefix()).collect::<Vec<_>>(), ["hint"]);
}

#[test]
fn a_margin_needs_a_block() {
    for body in ["|next x\n", "text: a\n b\n", "text: |\n a\nk: 1\n b\n"] {
        assert_eq!(rules(body), [Rule::MalformedBody], "{body}");
    }
}

#[test]
fn a_value_in_brackets_is_one_value() {
    let bodies = [
        "k: {a:[1,2],b:{}}\n",
        "k[#2]: [0,1],{a:\"],\",b:2}\n",
        "k[#1]{a,b}:\n  {x:1,y:[2,3]},[]\n",
        "k[#1]{a,b}:\n  x[0,y]\n",
        "k[#3]:\n  - {a:1,b:[2]}\n  - [2]\n  - [#2]: 1,2\n",
    ];
    for body in bodies {
        assert_eq!(rules(body), [], "{body}");
    }
    assert_eq!(rules("k[#3]: [0,1],2\n"), [Rule::TableLength]);
    assert_eq!(rules("k[#1]{a,b}:\n  {x:1,y:2}\n"), [Rule::TableWidth]);
    assert_eq!(rules("k[#1]:\n  - {a:1}\n    b: 2\n"), [Rule::MalformedBody]);
}
