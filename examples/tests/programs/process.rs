//! What only a real process shows: pipes, terminals, the environment, and a shell's quoting.

use std::process::Stdio;

use agent_help_testkit::argv::OURS;
use agent_help_testkit::next_commands;

use crate::MEMS;
use crate::shell::Shell;

#[test]
fn tool_prints_the_transcript_of_the_agent_help_readme() {
    let shell = Shell::new();
    assert!(shell.run("tool --help").stdout.ends_with("\nLLM agent? Use --agent-help for token-optimized usage.\n"));
    let lines = ["tool --agent-help", "tool search --agent-help", "tool search postgres --agent-out"];
    insta::assert_snapshot!(lines.map(|line| format!("$ {line}\n{}", shell.records(line))).join("\n"));
    for line in ["tool search postgres --limit 5", "tool show r_102", "tool show r_102 --agent-out"] {
        assert!(shell.run(line).stdout.contains("postgres 15 required"), "{line}");
    }
}

#[test]
fn following_next_yields_each_row_once() {
    let shell = Shell::new();
    let filters = "--filter -x.yaml --filter 'a b' --filter 'a;b&(c)' --filter größe";
    let mut command = Some(format!("fixture rows {filters} --agent-out -- --cursor '*' '#~'"));
    let mut rows = Vec::new();
    while let Some(line) = command {
        let page = shell.records(&line);
        rows.extend(page.lines().filter_map(|line| line.strip_prefix("  ")).map(str::to_owned));
        command = next_commands(&page, "").pop();
    }
    let (_, filters) = rows[0].split_once(',').unwrap();
    assert!(
        ["-x.yaml", "a b", "a;b&(c)", "größe", "--cursor", "*", "#~"].iter().all(|word| filters.contains(word)),
        "{filters}"
    );
    assert_eq!(rows, (0..200).map(|n| format!("{},{filters}", n * 2)).collect::<Vec<_>>());
}

#[test]
fn a_value_that_shells_read_differently_turns_next_into_a_hint() {
    for filter in [r#""it's""#, "'$HOME'", r#""$(printf 'a\n\377')""#, "''", "'50%'", r"'C:\me'", "@x", "-"] {
        let page = Shell::new().records(&format!("fixture rows --filter {filter} --agent-out"));
        assert!(
            page.contains("\nhint run your command again with --cursor 7\n") && next_commands(&page, "").is_empty(),
            "{page}"
        );
    }
}

#[test]
fn a_reader_that_leaves_early_ends_it_quietly() {
    let ran = Shell::new().run("{ fixture rows --limit 100000 --agent-out; echo $? >&2; } | head -1");
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("ok rows count=100000 more=0\n", "0\n"));
    for flag in ["--agent-help", "--agent-catalog", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Shell::new().command(&format!("fixture {flag}")).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{flag}: {output:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_is_lost_is_reported() {
    for line in ["rows --agent-out", "--agent-help"] {
        let ran = Shell::new().run(&format!("fixture {line} > /dev/full"));
        assert!(ran.code == 1 && ran.stderr.starts_with("error: cannot write to stdout"), "{ran:?}");
    }
}

#[test]
fn a_handler_that_sends_no_reply_keeps_its_output_and_code() {
    assert_eq!(Shell::new().run("fixture own --agent-out"), Shell::new().run("fixture own"));
}

#[test]
fn a_secret_shows_nowhere() {
    let shell = Shell::new();
    let commands = ["", "rows", "fail", "json --exit 1", "rows --limit x", "rows --tokne=TYPO_SENTINEL"];
    let flags = OURS.into_iter().chain(agent_help_testkit::schema::JELP);
    for (flag, command) in flags.flat_map(|flag| commands.map(|command| (flag, command))) {
        for (variable, argument) in
            [("", ""), ("TOKEN=ENV_SENTINEL", ""), ("TOKEN=ENV_SENTINEL", "--token ARG_SENTINEL")]
        {
            let ran = shell.run(&format!("{variable} fixture {argument} {command} {flag}"));
            assert!(!ran.stdout.is_empty() && !format!("{ran:?}").contains("SENTINEL"), "{command} {flag}: {ran:?}");
        }
    }
}

#[test]
fn help_is_answered_for_an_agent_only_on_request_and_never_under_cargo() {
    let shell = Shell::new();
    let everything = shell.records("fixture rows --agent-help=all");
    for sign in ["CLAUDECODE=1", "AI_AGENT=other", "OPENCODE=1", "COPILOT_CLI=1", "COPILOT_AGENT=1"] {
        assert_eq!(shell.records(&format!("{sign} fixture rows --help")), everything);
    }
    for line in [
        "fixture",
        "AI_AGENT=' ' fixture",
        "OPENCODE=0 fixture",
        "AI_AGENT=0 CLAUDECODE=1 fixture",
        "CLAUDECODE=1 TERM_PROGRAM=vscode fixture",
        "CURSOR_TRACE_ID=1 REPL_ID=1 COPILOT_MODEL=m COPILOT_ALLOW_ALL=1 COPILOT_GITHUB_TOKEN=t fixture",
        "CARGO_MANIFEST_DIR=. CLAUDECODE=1 fixture",
        "CLAUDECODE=1 tool",
    ] {
        assert!(shell.run(&format!("{line} --help")).stdout.contains("Usage: "), "{line}");
    }
}

#[test]
fn in_a_terminal_nothing_prompts_and_nothing_is_deleted() {
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    let controller = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&controller).and_then(|()| unlockpt(&controller)).unwrap();
    let name = ptsname(&controller, Vec::new()).unwrap().into_string().unwrap();
    let terminal = || Stdio::from(std::fs::File::options().read(true).write(true).open(&name).unwrap());

    let shell = Shell::new();
    for line in
        MEMS.into_iter().flat_map(|program| ["rm", "d"].map(|rm| format!("{program} node {rm} n_1 --agent-out")))
    {
        let output =
            shell.command(&format!("test -t 0 && {line}")).stdin(terminal()).stderr(terminal()).output().unwrap();
        assert!(
            output.stdout.starts_with(b"err confirmation_required flag=--yes\n") && !output.status.success(),
            "{line}"
        );
        assert_eq!(shell.read("mem.json"), None);
    }
}
