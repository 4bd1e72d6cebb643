//! Whether an agent runs this process, for the one opt-in that depends on the environment.

use std::env::var_os;
use std::io::{IsTerminal, stdout};

use crate::model::Options;
use crate::text;

/// The variables that agents set for the commands that they run, with the value that one must have.
const SIGNS: &str = "AI_AGENT ANTIGRAVITY_AGENT AUGMENT_AGENT CLAUDE_CODE CLAUDE_CODE_CHILD_SESSION CODEX_CI \
    CODEX_SANDBOX CODEX_THREAD_ID COPILOT_AGENT COPILOT_CLI CURSOR_AGENT CURSOR_EXTENSION_HOST_ROLE=agent-exec \
    GEMINI_CLI OPENCODE=1 OPENCODE_CLIENT";

/// What an editor sets in its terminal, where its extension also sets `CLAUDECODE` for people.
const EDITOR_SIGNS: &str = "TERM_PROGRAM=vscode TERMINAL_EMULATOR CLAUDE_CODE_SSE_PORT";

impl Options {
    /// Answers `--help` with our pages when the environment names an agent: the whole program if it is
    /// small, and else its index. Off by default, and never under `cargo test` or `cargo run`.
    #[must_use]
    pub fn detect_agent(mut self, yes: bool) -> Self {
        self.settings.is_agent = yes.then(|| self.settings.is_agent.unwrap_or(environment_names_agent));
        self
    }

    /// Turns on [`detect_agent`](Self::detect_agent) with `is_agent` in place of the environment's signs.
    /// With `|| true`, a test sees the page that an agent gets.
    #[must_use]
    pub fn detect_agent_with(mut self, is_agent: fn() -> bool) -> Self {
        self.settings.is_agent = Some(is_agent);
        self
    }

    /// Whether `--help` is to be answered with our pages in this process.
    pub(super) fn detects_agent(&self) -> bool {
        self.settings.is_agent.is_some_and(|is_agent| is_agent())
    }
}

fn environment_names_agent() -> bool {
    let is_off = var_os("AI_AGENT").is_some_and(|value| text::is_one_of(&value.to_string_lossy(), "0 false no off"));
    // An agent that runs a program's tests must see the `--help` that they expect. Cargo gives
    // `cargo run` the same variables, so that is exempt too.
    let is_under_cargo = any_set("CARGO_MANIFEST_DIR");
    let is_claude = || any_set("CLAUDECODE") && !any_set(EDITOR_SIGNS) && !stdout().is_terminal();
    !is_off && !is_under_cargo && (any_set(SIGNS) || is_claude())
}

#[inline(never)]
fn any_set(signs: &str) -> bool {
    text::parts(signs, b' ').any(|sign| {
        let (name, wanted) = text::split(sign, b'=');
        var_os(name).is_some_and(|value| {
            wanted.map_or(!value.as_encoded_bytes().trim_ascii().is_empty(), |wanted| value == wanted)
        })
    })
}
