//! Each rule, by one edit to a stored catalog.

use serde_json::{Value, json};

use crate::{Desk, Run, as_saved};

/// Written by release 0.1.0. Never regenerate it: every later release has to open this very file.
pub(crate) const STORED: &str = include_str!("../fixtures/catalog-v1.json");

const ROOT: &str = "/commands/0";
const ADD: &str = "/commands/2";
const LIST: &str = "/commands/3";
const RM: &str = "/commands/4";
const NOTE: &str = "/shapes/Note";

/// The stored catalog, with `patch` merged into the object at `base` + `place`.
fn edited(base: &str, place: &str, patch: Value) -> Value {
    edit(serde_json::from_str(STORED).unwrap(), &format!("{base}{place}"), patch)
}

fn edit(mut catalog: Value, pointer: &str, patch: Value) -> Value {
    let (Some(Value::Object(object)), Value::Object(patch)) = (catalog.pointer_mut(pointer), patch) else {
        panic!("{pointer} is no object")
    };
    object.extend(patch);
    catalog
}

fn stored() -> Value {
    edited("", "", json!({}))
}

fn diff(old: &str, new: &str, flags: &[&str]) -> Run {
    Desk::new().with("old", old).with("new", new).run(&[&["diff", "old", "new"], flags].concat())
}

/// The rules that fire, each once, with `!` before the breaking ones.
fn rules(old: &Value, new: &Value) -> String {
    let run = diff(&old.to_string(), &new.to_string(), &["--json"]);
    let rule =
        |it: &Value| format!("{}{}", if it["breaking"] == true { "!" } else { "" }, it["rule"].as_str().unwrap());
    let changes = run.json()["changes"].as_array().unwrap_or_else(|| panic!("{run:?}")).clone();
    let rules = Vec::from_iter(std::collections::BTreeSet::from_iter(changes.iter().map(rule))).join(" ");
    assert_eq!(run.code, i32::from(rules.contains('!')));
    rules
}

/// Each case is an edit, the rules that it fires, and those that undoing it fires.
#[track_caller]
fn assert_both_ways<const N: usize>(cases: [(Value, &str, &str); N]) {
    for (new, forward, back) in cases {
        assert_eq!([rules(&stored(), &new), rules(&new, &stored())], [forward, back]);
    }
}

fn flag(name: &str, required: bool) -> Value {
    json!({ "name": name, "type": "string", "description": "", "required": required })
}

#[test]
fn changes_to_commands() {
    let rm = |patch| edited(RM, "", patch);
    let list = |patch| edited(LIST, "", patch);
    let group = |required, exclusive| json!([{ "members": ["--limit", "--cursor"], "required": required, "exclusive": exclusive }]);
    assert_both_ways([
        (rm(json!({ "path": ["node", "del"] })), "!command-removed command-added", "!command-removed command-added"),
        (rm(json!({ "path": ["node", "del"], "aliases": ["rm"] })), "renamed", "!command-removed !command-replaced"),
        (rm(json!({ "aliases": ["del"] })), "alias-added", "!alias-removed"),
        (rm(json!({ "runnable": false })), "!not-runnable", "now-runnable"),
        (rm(json!({ "interactive": true })), "!now-interactive", "not-interactive"),
        (rm(json!({ "agent_friendly": false })), "!not-agent-friendly", "now-agent-friendly"),
        (rm(json!({ "confirm": "--json" })), "!confirm-changed", "!confirm-changed"),
        (rm(json!({ "preview": "--json" })), "preview-added", "!preview-removed"),
        (rm(json!({ "notes": ["It reads stdin."] })), "text-changed", "text-changed"),
        (edited("", "", json!({ "agent_check": true })), "agent-check-added", "!agent-check-removed"),
        (rm(json!({ "exit_codes": [] })), "!exit-code-removed", "exit-code-added"),
        (rm(json!({ "summary": "forget" })), "text-changed", "text-changed"),
        (rm(json!({ "requires_auth": true })), "!needs-auth", "less-auth"),
        (rm(json!({ "requires_auth": null })), "!needs-auth", "less-auth"),
        (list(json!({ "effect": "write" })), "!more-dangerous", "less-dangerous"),
        (list(json!({ "effect": null, "destructive": null })), "!more-dangerous", "less-dangerous"),
        (list(json!({ "groups": group(true, false) })), "!newly-required", "rule-lifted"),
        (list(json!({ "groups": group(false, true) })), "!new-conflict", "rule-lifted"),
        (list(json!({ "args": [flag("dir", false)] })), "arg-added", "!arg-removed"),
        (list(json!({ "args": [flag("dir", true)] })), "!newly-required", "!arg-removed"),
        (list(json!({ "a_later_key": 1 })), "", ""),
    ]);
}

#[test]
fn another_preview_flag_breaks_unless_it_is_the_same_flag_renamed() {
    let previewing = |name: &str, flags: Value| edited(LIST, "", json!({ "preview": name, "flags": flags }));
    let both = json!([flag("--dry-run", false), flag("--plan", false)]);
    assert_eq!(rules(&previewing("--dry-run", both.clone()), &previewing("--plan", both)), "!preview-changed");

    let renamed = edit(flag("--plan", false), "", json!({ "aliases": ["--dry-run"] }));
    let old = previewing("--dry-run", json!([flag("--dry-run", false)]));
    assert_eq!(rules(&old, &previewing("--plan", json!([renamed]))), "renamed");
}

#[test]
fn changes_to_arguments_and_flags() {
    let limit = |patch| edited(LIST, "/flags/1", patch);
    assert_both_ways([
        (limit(json!({ "name": "--most" })), "!flag-removed flag-added", "!flag-removed flag-added"),
        (limit(json!({ "name": "--most", "aliases": ["--limit"] })), "renamed", "!flag-removed flag-added"),
        (limit(json!({ "short": "-n" })), "alias-added", "!alias-removed"),
        (limit(json!({ "required": true })), "!newly-required", "now-optional"),
        (limit(json!({ "type": "key_value" })), "!type-changed", "!type-changed"),
        (limit(json!({ "default": "10" })), "!default-changed", "!default-changed"),
        (limit(json!({ "default": ["20"] })), "", ""),
        (limit(json!({ "repeatable": true })), "now-repeatable", "!not-repeatable"),
        (limit(json!({ "env": "LIMIT" })), "env-added", "!env-removed"),
        (limit(json!({ "form": "--limit=N" })), "!form-changed", "!form-changed"),
        (limit(json!({ "conflicts": ["--cursor"] })), "!new-conflict", "rule-lifted"),
        (limit(json!({ "needs": ["--cursor"] })), "!newly-required", "rule-lifted"),
        (limit(json!({ "effect": "write" })), "!more-dangerous", "less-dangerous"),
        (edited(ADD, "/flags/0", json!({ "choices": ["task", "fact"] })), "!choice-removed", "choice-added"),
        (edited(ADD, "/args/0", json!({ "name": "body" })), "renamed", "renamed"),
        (edited(ROOT, "/flags/0", json!({ "global": true })), "now-global", "!not-global"),
    ]);
}

#[test]
fn arguments_go_by_place_and_flags_may_move_up() {
    let args = |a, b| edited(LIST, "", json!({ "args": [flag(a, true), flag(b, true)] }));
    assert_eq!(rules(&args("from", "to"), &args("to", "from")), "!arg-moved");

    let own = edited(LIST, "", json!({ "flags": [flag("--all", false)] }));
    let global = edit(flag("--all", false), "", json!({ "global": true }));
    let inherited = edit(edited(LIST, "", json!({ "flags": [] })), "/commands/1", json!({ "flags": [global] }));
    assert_eq!(rules(&own, &inherited), "flag-added");
}

#[test]
fn changes_to_output() {
    let renamed = edit(
        edited(RM, "", json!({ "output_shape": "Gone" })),
        "/shapes",
        json!({ "Gone": stored()["shapes"]["Note"] }),
    );
    let nullable = json!({ "id": { "anyOf": [{ "type": "string" }, { "type": "null" }] } });
    assert_both_ways([
        (renamed, "", ""),
        (edited(RM, "", json!({ "output_shape": null })), "!output-removed", "output-added"),
        (edited("/shapes/NotePage", "/$defs/Note/properties", json!({ "age": {} })), "field-added", "!field-removed"),
        (edited(NOTE, "/properties", nullable), "!field-type-changed", "field-narrowed"),
        (edited(NOTE, "/$defs/Tag", json!({ "type": "integer" })), "!field-type-changed", "!field-type-changed"),
        (edited(NOTE, "", json!({ "required": ["id"] })), "!field-optional", "field-narrowed"),
        (edited(NOTE, "/$defs/Kind", json!({ "enum": ["fact"] })), "field-values-changed", "field-values-changed"),
    ]);
}

#[test]
fn a_shape_that_holds_itself_is_compared_once() {
    let old = edited(NOTE, "/properties", json!({ "parent": { "$ref": "#" }, "age": { "$ref": "#/properties/age" } }));
    let new = edited(NOTE, "/properties", json!({ "parent": { "$ref": "#" } }));
    let expected = "\
breaking    node add: field-removed: output.age is gone
breaking    node rm: field-removed: output.age is gone
breaking    show: field-removed: output.age is gone
3 breaking changes, 0 compatible
";
    assert_eq!(diff(&old.to_string(), &new.to_string(), &[]).stdout, expected);
}

#[test]
fn order_and_layout_change_nothing() {
    let new = edited(LIST, "", json!({ "flags": [], "requires_auth": true }));
    let mut shuffled = stored();
    let commands = shuffled["commands"].as_array_mut().unwrap();
    commands.reverse();
    commands.iter_mut().for_each(|command| command["flags"].as_array_mut().unwrap().reverse());
    let shuffled = as_saved(&format!("{shuffled:#}"));
    assert_eq!(diff(&shuffled, &new.to_string(), &[]), diff(STORED, &new.to_string(), &[]));
    assert_eq!(diff(STORED, &shuffled, &[]).stdout, "0 breaking changes, 0 compatible\n");
}

#[test]
fn a_file_that_is_no_catalog_gets_its_cause() {
    for (text, cause) in [
        (String::new(), "new: not a catalog: it is empty"),
        ("ah1 mem :: notes".into(), "it is not a JSON object"),
        (STORED[..100].into(), "it is not valid JSON: EOF"),
        (r#"{"opencli":"0.1.0"}"#.into(), "it has no `version`"),
        (r#"{"version":"2"}"#.into(), r#"the catalog's version is "2", and this release reads "1""#),
        (
            edited(ADD, "/flags/0", json!({ "required": "yes" })).to_string(),
            "commands[2].flags[0].required: invalid type",
        ),
        (STORED.replace(r#""destructive":null,"#, ""), "commands[0]: missing field `destructive`"),
        (edited(ADD, "", json!({ "path": ["node"] })).to_string(), "`node` is listed twice"),
        (edited(ADD, "", json!({ "output_shape": "Lost" })).to_string(), "the shape `Lost` is not in `shapes`"),
    ] {
        diff(STORED, &text, &[]).assert_trouble(cause);
    }
    let desk = Desk::new().with("old", STORED).with("binary", [0x1f, 0x8b, 0]);
    desk.run(&["diff", "old", "binary"]).assert_trouble("binary: line 1 is not UTF-8 text");
    desk.run(&["diff", "none", "old"]).assert_trouble("none: ");
}

#[test]
fn the_stored_catalog_and_todays_follow_the_published_schema() {
    let mut schemas = boon::Schemas::new();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/catalog.schema.json");
    let schema = boon::Compiler::new().compile(path, &mut schemas).unwrap();
    for catalog in [stored(), Desk::new().run(&["--agent-catalog"]).json(), edited(RM, "", json!({ "later": 1 }))] {
        schemas.validate(&catalog, schema).unwrap();
    }
    assert!(schemas.validate(&edited(RM, "", json!({ "destructive": "no" })), schema).is_err());
}
