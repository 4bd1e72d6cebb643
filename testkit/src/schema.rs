//! The JSON outputs against their schemas, with a real validator.

use std::path::Path;

use serde_json::{Value, json};

/// jelp's flags.
pub const JELP: [&str; 6] =
    ["--jelp", "--jelp-pretty", "--jelp-no-meta", "--jelp-all", "--jelp-all-commands", "--jelp-all-no-meta"];

/// Fails unless `document` fits `schema`.
#[track_caller]
pub fn assert_valid(schema: &Value, document: &Value) {
    let validator = jsonschema::validator_for(schema).expect("a valid schema");
    let errors: Vec<_> =
        validator.iter_errors(document).map(|error| format!("{}: {error}", error.instance_path())).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
}

/// Checks the catalog that `print` gives for a flag, and returns it.
pub fn checked_catalog(print: &dyn Fn(&str) -> String) -> Value {
    let catalog = repeatable(print, "--agent-catalog");
    assert_valid(&read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/catalog.schema.json")), &catalog);
    catalog
}

/// Checks each OpenCLI flag against the published schema, and returns each document's root.
pub fn checked_opencli(print: &dyn Fn(&str) -> String) -> Vec<Value> {
    let folder = std::env::var_os("CONFORMANCE_DIR").expect("CONFORMANCE_DIR names the folder of public test files");
    let schema = read(&Path::new(&folder).join("opencli/schema.json"));
    let mut roots = JELP.map(|flag| repeatable(print, flag)).to_vec();
    roots.iter().for_each(|document| assert_valid(&schema, document));
    let dump = repeatable(print, "--help-dump-opencli");
    assert_valid(&schema, &dump);
    assert_valid(&json!({ "$defs": schema["$defs"], "$ref": "#/$defs/Command" }), &dump["command"]);
    roots.push(dump["command"].clone());
    roots
}

/// Fails unless the OpenCLI `root` has every command and flag of `catalog`.
pub fn assert_covers(root: &Value, catalog: &Value) {
    use crate::invocation::{list, path};
    for command in list(&catalog["commands"]) {
        let child =
            |node: &'_ Value, name: &String| list(&node["commands"]).iter().position(|child| child["name"] == *name);
        let node =
            path(command).iter().fold(root, |node, name| &node["commands"][child(node, name).expect("the command")]);
        for (ours, theirs) in [("flags", "options"), ("args", "arguments")] {
            for parameter in list(&command[ours]) {
                assert!(list(&node[theirs]).iter().any(|found| found["name"] == parameter["name"]), "{parameter}");
            }
        }
    }
}

fn repeatable(print: &dyn Fn(&str) -> String, flag: &str) -> Value {
    let text = print(flag);
    assert_eq!(text, print(flag), "two runs of {flag} differ");
    serde_json::from_str(&text).expect("JSON")
}

fn read(path: &Path) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).expect("a readable schema")).expect("JSON")
}
