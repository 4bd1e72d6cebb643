//! The catalog and OpenCLI of the four `mem` programs.

use agent_help_testkit::invocation::{list, parameters, path, text};
use agent_help_testkit::schema::{assert_covers, assert_valid, checked_catalog, checked_opencli};
use serde_json::{Value, json};

use crate::MEMS;
use crate::shell::Shell;

fn printer(program: &str) -> impl Fn(&str) -> String {
    move |flag| Shell::new().run(&format!("{program} {flag}")).stdout
}

#[test]
fn the_catalog_is_valid_and_holds_every_command_and_flag() {
    let expected = [
        ": --store",
        "node: ",
        "node add: text --type --tag --json",
        "node list: --type --limit --cursor --json",
        "node rm: id --yes --json",
        "search: query --limit --cursor --json",
        "show: id --json",
    ];
    for program in MEMS {
        let catalog = checked_catalog(&printer(program));
        let names =
            |command| parameters(command).map(|parameter| text(&parameter["name"])).collect::<Vec<_>>().join(" ");
        let found =
            list(&catalog["commands"]).iter().map(|command| format!("{}: {}", path(command).join(" "), names(command)));
        assert_eq!(found.collect::<Vec<_>>(), expected, "{program}");
        assert_eq!(printer(program)("commands --json"), printer(program)("--agent-catalog"));
    }
}

/// The data in the body of one of `mem`'s replies: a table, one note, or a word.
fn body_data(reply: &str) -> Value {
    let body: Vec<_> = reply.lines().skip(1).filter(|line| !line.starts_with("next ")).collect();
    let field = |(key, value): (&str, &str)| match key.split('[').next().unwrap() {
        "tags" => ("tags".to_owned(), value.split(['|', ',', '"']).filter(|tag| !tag.is_empty()).collect()),
        key => (key.to_owned(), Value::from(value)),
    };
    match body[..] {
        [] if reply.contains(" count=0 ") => json!([]),
        ["rows 0"] => json!([]),
        [] | ["status done"] => json!("done"),
        ["note:", ..] => body[1..].iter().map(|line| field(line.trim().split_once(": ").unwrap())).collect(),
        [header, ..] => {
            let columns: Vec<_> = header.split(['{', '}']).nth(1).unwrap().split(',').collect();
            // Only the last column can hold a comma.
            let row =
                |line: &str| columns.iter().copied().zip(line.trim().splitn(columns.len(), ',')).map(field).collect();
            body[1..].iter().map(|line| -> Value { row(line) }).collect()
        }
    }
}

#[test]
fn the_body_of_each_reply_fits_its_commands_shape() {
    for program in MEMS {
        let catalog = checked_catalog(&printer(program));
        for (name, rest) in [
            ("node add", "x --type task"),
            ("node list", "--limit 3"),
            ("node rm", "n_1 --yes"),
            ("search", "postgres"),
            ("search", "zzz"),
            ("show", "n_1"),
        ] {
            let command = list(&catalog["commands"]).iter().find(|command| path(command).join(" ") == name).unwrap();
            let shape = &catalog["shapes"][text(&command["output_shape"])];
            assert!(shape.get("type").or(shape.get("const")).is_some(), "{name} allows anything: {shape}");
            let reply = Shell::new().records(&format!("{program} {name} {rest} --agent-out"));
            assert_valid(shape, &body_data(&reply));
        }
    }
}

#[test]
#[ignore = "needs CONFORMANCE_DIR"]
fn opencli_is_valid_and_holds_every_command_and_flag() {
    for program in MEMS {
        let catalog = checked_catalog(&printer(program));
        checked_opencli(&printer(program)).iter().for_each(|root| assert_covers(root, &catalog));
        checked_opencli(&|flag| printer(program)(&format!("node add {flag}")));
    }
}
