//! Whether an agent runs this process, for the one opt-in that depends on the environment.

use std::env::var_os;

/// The variables that `@vercel/detect-agent` 1.2 reads, with the value it demands, if any. One
/// string, because the loader relocates every entry of a table at the start of every run.
const SIGNS: &str = "AI_AGENT ANTIGRAVITY_AGENT AUGMENT_AGENT CLAUDECODE CLAUDE_CODE CODEX_CI CODEX_SANDBOX \
    CODEX_THREAD_ID COPILOT_ALLOW_ALL COPILOT_GITHUB_TOKEN COPILOT_MODEL CURSOR_AGENT \
    CURSOR_EXTENSION_HOST_ROLE=agent-exec CURSOR_TRACE_ID GEMINI_CLI OPENCODE=1 OPENCODE_CLIENT \
    REPL_ID";

pub(crate) fn is_agent() -> bool {
    // An agent that runs a program's tests must see the `--help` that they expect. Cargo gives
    // `cargo run` the same variables, so that is exempt too.
    let is_under_cargo = var_os("CARGO_MANIFEST_DIR").is_some();
    let is_set = |sign: &str| {
        let (name, wanted) = sign.split_once('=').unwrap_or((sign, ""));
        var_os(name).is_some_and(|value| match wanted {
            "" => !value.as_encoded_bytes().trim_ascii().is_empty(),
            wanted => value == wanted,
        })
    };
    !is_under_cargo && SIGNS.split(' ').any(is_set)
}
