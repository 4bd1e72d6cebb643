//! The catalog and OpenCLI of the four `mem` programs.

use agent_help_testkit::invocation::{list, parameters, path, text};
use agent_help_testkit::schema::{assert_covers, assert_valid, checked_catalog, checked_opencli};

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

#[test]
fn each_commands_json_fits_its_shape() {
    for program in MEMS {
        let catalog = checked_catalog(&printer(program));
        for (name, rest) in [
            ("node add", "x --type task"),
            ("node list", "--limit 3"),
            ("node rm", "n_1 --yes"),
            ("search", "zzz"),
            ("show", "n_1"),
        ] {
            let command = list(&catalog["commands"]).iter().find(|command| path(command).join(" ") == name).unwrap();
            let shape = &catalog["shapes"][text(&command["output_shape"])];
            assert!(!list(&shape["required"]).is_empty(), "{shape}");
            assert_valid(shape, &serde_json::from_str(&printer(program)(&format!("{name} {rest} --json"))).unwrap());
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
