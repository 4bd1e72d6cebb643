//! Catalogs of invented programs.

use serde_json::{Value, json};

/// A runnable command, or a group if it has no effect. `_` is an effect that is not declared.
pub(crate) fn command(path: &str, summary: &str, effect: &str) -> Value {
    let is_declared = !["", "_"].contains(&effect);
    json!({
        "path": path.split_whitespace().collect::<Vec<_>>(),
        "summary": summary,
        "runnable": !effect.is_empty(),
        "args": [],
        "flags": [],
        "output_shape": null,
        "destructive": is_declared.then_some(effect == "destructive"),
        "effect": is_declared.then_some(effect),
        "requires_auth": null,
        "agent_friendly": false,
    })
}

pub(crate) fn flag(name: &str, effect: &str) -> Value {
    json!({ "name": name, "type": "boolean", "description": "a switch", "required": false, "effect": effect })
}

pub(crate) fn catalog(name: &str, summary: &str, commands: impl IntoIterator<Item = Value>) -> Value {
    let commands: Vec<_> = [command("", summary, "")].into_iter().chain(commands).collect();
    json!({ "version": "1", "name": name, "cli_version": "1.0", "agent_check": true, "commands": commands, "shapes": {} })
}

pub(crate) fn small() -> Value {
    let mut catalog = catalog(
        "mem",
        "project memory",
        [
            command("node", "manage notes", ""),
            command("node add", "store a note", "write"),
            command("node rm", "delete a note", "destructive"),
            command("search", "search notes", "read"),
        ],
    );
    catalog["commands"][3]["aliases"] = json!(["remove"]);
    catalog
}

pub(crate) const NOUNS: [&str; 30] = [
    "account",
    "alert",
    "backup",
    "bucket",
    "certificate",
    "cluster",
    "database",
    "deployment",
    "disk",
    "domain",
    "firewall",
    "function",
    "gateway",
    "image",
    "instance",
    "invoice",
    "job",
    "key",
    "loadbalancer",
    "network",
    "pipeline",
    "policy",
    "queue",
    "registry",
    "role",
    "secret",
    "snapshot",
    "subnet",
    "volume",
    "webhook",
];
pub(crate) const VERBS: [&str; 5] = ["list", "describe", "create", "reset", "delete"];

/// 150 commands, as `noun verb` or `noun-verb`. `destroys` is given the place of each.
pub(crate) fn large(joint: &str, destroys: impl Fn(usize) -> bool) -> Value {
    let mut commands = Vec::new();
    for (n, noun) in NOUNS.iter().enumerate() {
        commands.extend((joint == " ").then(|| command(noun, &format!("Manage each {noun} of the project."), "")));
        for (v, verb) in VERBS.iter().enumerate() {
            let effect = if destroys(n * VERBS.len() + v) { "destructive" } else { "read" };
            commands.push(command(&format!("{noun}{joint}{verb}"), &format!("{verb} one {noun} in a region"), effect));
        }
    }
    catalog("cloudctl", &"Manage the resources of a cloud account, in any of its regions. ".repeat(9), commands)
}

pub(crate) fn tokens(text: &str) -> usize {
    tiktoken_rs::o200k_base_singleton().encode_ordinary(text).len()
}
