//! What no parser knows about `mem`. Given by path, it serves all four.

use agent_help_core::{Annotations, Effect, Facts, Options, Type};

use crate::store::Note;

/// The options of a `mem` program.
pub fn options() -> Options {
    Options::new().version(env!("CARGO_PKG_VERSION")).annotations(annotations)
}

fn annotations() -> Annotations {
    let local = |effect, shape: &str| Facts::new().effect(effect).requires_auth(false).output(shape);
    let paged = || local(Effect::Read, "Notes").value_type("--cursor", Type::Id);
    let by_id = |effect, shape| local(effect, shape).value_type("id", Type::Id).exit_code(3, "no such note");
    Annotations::new()
        .command(
            "node add",
            local(Effect::Write, "Done")
                .value_type("--tag", Type::KeyValue)
                .example(r#"node add "postgres 15 required" --type fact"#),
        )
        .command("node list", paged().example("node list --type task --limit 2"))
        .command("node rm", by_id(Effect::Destructive, "Done").confirm_with("--yes"))
        .command("search", paged().example("search postgres"))
        .command("show", by_id(Effect::Read, "Note").example("show n_1"))
        // A shape describes the body of the reply, not what `--json` prints.
        .shape_of::<Note>("Note")
        .shape_of::<Vec<Note>>("Notes")
        // A change is answered by `Reply::done`, which has no data.
        .shape("Done", r#"{"const":"done"}"#)
}
