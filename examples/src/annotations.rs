//! What no parser knows about `mem`. Given by path, it serves all four.

use agent_help_core::{Annotations, Effect, Facts, Options, Type};

use crate::handlers::NotePage;
use crate::store::Note;

/// The options of a `mem` program.
pub fn options() -> Options {
    Options::new().version(env!("CARGO_PKG_VERSION")).annotations(annotations)
}

fn annotations() -> Annotations {
    let local = |effect, shape: &str| Facts::new().effect(effect).requires_auth(false).output(shape);
    let paged = || local(Effect::Read, "NotePage").value_type("--cursor", Type::Id);
    let by_id = |effect| local(effect, "Note").value_type("id", Type::Id).exit_code(3, "no such note");
    Annotations::new()
        .command(
            "node add",
            local(Effect::Write, "Note")
                .value_type("--tag", Type::KeyValue)
                .example(r#"node add "postgres 15 required" --type fact"#),
        )
        .command("node list", paged().example("node list --type task --limit 2"))
        .command("node rm", by_id(Effect::Destructive).confirm_with("--yes"))
        .command("search", paged().example("search postgres"))
        .command("show", by_id(Effect::Read).example("show n_1"))
        .shape_of::<Note>("Note")
        .shape_of::<NotePage>("NotePage")
}
