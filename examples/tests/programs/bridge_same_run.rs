//! A bridged run is the run that was asked for: only the form of stdout may differ.

use std::collections::BTreeMap;
use std::path::Path;

use agent_help_testkit::linted;

use crate::ERRAND_PARSERS as PARSERS;
use crate::shell::{Ran, Shell};

/// All that a run leaves behind but its stdout. The file `trace` has what the handler received.
#[derive(Debug, PartialEq)]
struct Effects {
    files: BTreeMap<String, String>,
    stderr: String,
    code: i32,
}

/// Runs `line` in a fresh folder, and gives its stdout and its effects.
fn run(parser: &str, line: &str) -> (String, Effects) {
    let shell = Shell::new();
    let Ran { stdout, stderr, code } = shell.run(&format!("export PARSER={parser}; {line}"));
    let folder = shell.run("pwd -P").stdout;
    let mut files = BTreeMap::new();
    for name in shell.run("find . -type f").stdout.lines() {
        let text = shell.read(name).unwrap().replace(folder.trim(), "");
        files.insert(Path::new(name).strip_prefix(".").unwrap().display().to_string(), text);
    }
    (stdout, Effects { files, stderr, code })
}

/// Runs `line` without our flag and with it, in the place of `%`. Gives both stdouts.
#[track_caller]
fn assert_same_run(parser: &str, line: &str) -> (String, String) {
    let (plain, expected) = run(parser, &line.replace(" %", ""));
    let (reply, effects) = run(parser, &line.replace(" %", " --agent-out"));
    assert!(expected.files.keys().any(|name| name.ends_with("trace")), "{parser}: no handler ran for {line}");
    assert_eq!(effects, expected, "{parser}: {line}\n{reply}");
    (plain, reply)
}

#[test]
fn the_handler_its_effects_stderr_and_the_exit_code_are_the_same() {
    let lines = [
        "errand export a b %",
        "errand % export a b",
        "errand export % --size 10MB a --exit 3",
        "errand export % -- --format --agent-out '' 'a b' '$(exit 9)'",
        "errand export --format json a %",
        // A value that the caller gave stays.
        "errand export --format csv -o d.csv a b %",
        "errand export a --format csv %",
        // The format of a file stays too.
        "errand export -o d.csv a b %",
        "FLAG='--output json' errand backup -o db.bak %",
        "FLAG='--output json' errand export --output d.csv a %",
        // A flag that takes a value is not the switch of the same name.
        "FLAG=--json errand tag a b %",
        "FLAG=--json errand tag --json '{}' a b %",
        "errand wipe --yes %",
        "printf 'one\\ntwo\\n' | errand sh 'cat > copy' %",
        "printf 'one\\ntwo\\n' | { errand sh 'read line; echo $line > first' %; cat > rest; }",
        "umask 027; ulimit -S -c 77; A=b errand sh 'echo $(umask) $(ulimit -c) $A > inherited' %",
        "errand sh 'echo out; echo three >&3' % 3> third",
        "errand sh 'echo partial; seq 5000 >&2; exit 101' %",
        "errand sh 'printf \"caf\\351\" >&2' % 2>&1 > /dev/null | od -c > stderr",
        "echo kept > log; errand sh 'echo added >&2' % 2>> log",
        "printf 'export\\n--size\\n1MB\\na\\n' > args; errand @args %",
        "printf 'export\\na\\n' | errand @/dev/stdin %",
        "echo % export a | tr ' ' '\\n' | errand @/dev/stdin",
        "errand sh 'env | sort > environment; ls /dev/fd > descriptors' %",
        "ulimit -n 40; errand export a %",
        "BEFORE=threads errand export a %",
        "BEFORE=banner errand export a %",
        "BEFORE=copy-stderr errand export a %",
        "BEFORE=parse=same errand export --size 1MB a %",
        "BEFORE=parse=tag errand export a %",
    ];
    for parser in PARSERS {
        for line in lines {
            let (_, reply) = assert_same_run(parser, line);
            let reply = reply.strip_prefix("banner on stdout\n").unwrap_or(&reply);
            assert!(
                line.contains("/dev/null") || reply.starts_with("ok ") || reply.starts_with("err failed "),
                "{reply}"
            );
            assert!(!reply.contains("banner"), "{parser}: {line}\n{reply}");
        }
    }
}

#[test]
fn a_move_before_the_parse_is_made_once() {
    for setup in ["mkdir -p a/b", "mkdir -p a/b/a/b a/a"] {
        // A shell keeps `$PWD` right. Most other callers leave it stale, or unset.
        for caller in ["env", "env PWD=/", "env -u PWD"] {
            for steps in ["cd=a", "cd=a/b", "cd=a cd=b cd=..", "cd=$PWD/a"] {
                assert_same_run(
                    "clap",
                    &format!("{setup}; BEFORE=\"{steps}\" {caller} errand export -o d --format csv %"),
                );
            }
            assert_same_run("clap", &format!("{setup}; cd a/b; BEFORE=cd=.. {caller} errand backup %"));
        }
    }
    assert_same_run("pico", "mkdir a; echo backup > args; BEFORE=cd=a env PWD=/ errand @args %");
    // Where the shell says what it started, the child even starts in the same folder.
    let started = "env _=$(command -v errand) errand backup %";
    assert_same_run("clap", &format!("mkdir a; BEFORE=\"remember=$PWD/start cd=$PWD/a\" {started}"));
}

#[test]
fn the_json_flag_is_added_only_where_the_caller_left_it_open() {
    for parser in PARSERS {
        let reply = |line| linted(assert_same_run(parser, line).1);
        let table = "ok export shown=2\nexport[#2]{name}:\n  a\n  b\n";
        assert_eq!(reply("errand export a b %"), table, "{parser}");
        assert_eq!(reply("errand export --format json a b %"), table, "{parser}");
        assert_eq!(reply("BEFORE=parse=same errand export a b %"), table, "{parser}");
        assert_eq!(reply("errand export --format csv a %"), "ok export lines=2\ntext: |\n name\n a\n", "{parser}");
    }
}

#[test]
fn the_json_flag_does_not_take_the_place_of_one_that_the_caller_gave() {
    for parser in ["clap", "bpaf"] {
        let reply = |line: &str| linted(assert_same_run(parser, &format!("FLAG=--json errand pick {line}")).1);
        assert_eq!(reply("a b %"), "ok pick shown=2\npick[#2]{name}:\n  a\n  b\n", "{parser}");
        for flags in ["--csv %", "% --csv"] {
            assert_eq!(reply(&format!("{flags} a")), "ok pick lines=2\ntext: |\n name\n a\n", "{parser}");
            let line = format!("FLAG=--json errand pick {flags} -o d.csv a");
            assert_same_run(parser, &line);
        }
    }
}

#[test]
fn a_json_flag_whose_value_is_optional_takes_no_word_of_the_callers() {
    let reply = |line: &str| linted(assert_same_run("clap", &format!("FLAG=--json {line}")).1);
    let text = "ok show lines=3\ntext: |\n name\n a\n b\n";
    assert_eq!(reply("BRIDGED=show errand show a b %"), "ok show shown=2\nshow[#2]{name}:\n  a\n  b\n");
    for line in ["BRIDGED=show errand show % a b", "BRIDGED=show errand % show a b", "errand show a b %"] {
        assert_eq!(reply(line), text, "{line}");
    }
}

#[test]
fn a_refusal_gives_the_records_that_it_gives_without_the_bridge() {
    let lines = [
        "export --size big a",
        "export --size 1MB --exit many",
        "export --sise 1MB",
        "export --format",
        "export --format a --format b",
        "exprot",
        "wipe",
        "export --help",
        "--version",
    ];
    for parser in PARSERS {
        for line in lines {
            let unbridged = run(parser, &format!("FLAG= errand --agent-out {line}"));
            let bridged = run(parser, &format!("errand --agent-out {line}"));
            if line.ends_with("--help") {
                // A page says whether the command has results, which is the one thing that differs.
                assert_eq!((bridged.0.lines().next(), bridged.1), (unbridged.0.lines().next(), unbridged.1));
            } else {
                assert_eq!(bridged, unbridged, "{parser}: {line}");
            }
        }
        for line in ["export --size big", "export --size 1MB", "export --size 1MB --agent-check"] {
            let refused = |flag| run(parser, &format!("{flag} GUARD=export errand --agent-out {line}"));
            assert_eq!(refused(""), refused("FLAG="), "{parser}: {line}");
        }
        assert!(run(parser, "errand export --size big --agent-out").0.starts_with("err invalid_"), "{parser}");
    }
}

#[test]
fn our_confirming_flag_lets_it_run_and_does_not_reach_the_handler() {
    for parser in PARSERS {
        let (reply, effects) = run(parser, "GUARD=export errand export a b --agent-yes --agent-out");
        assert!(reply.starts_with("ok export shown=2\n"), "{parser}: {reply}");
        assert_eq!(effects, run(parser, "errand export a b").1, "{parser}");
    }
}

#[test]
fn a_program_that_calls_us_only_for_our_flag_runs_once_even_if_it_fails() {
    for caller in ["env", "env PWD=/"] {
        let (_, reply) = assert_same_run("clap", &format!("LAZY=1 {caller} errand export a b --exit 3 %"));
        assert!(reply.starts_with("err failed exit=3\nexport[#2]{name}:\n"), "{reply}");
    }
}

#[test]
fn a_line_typed_at_the_programs_own_prompt_runs_alone() {
    let (_, replies) = assert_same_run("clap", "printf 'tag a\\ntag b %\\ntag c %\\n' | BEFORE=prompt errand");
    assert_eq!(replies, "tag a\nok tag lines=1\ntext: |\n tag b\nok tag lines=1\ntext: |\n tag c\n");
}

#[test]
fn a_descendant_that_is_the_same_program_is_not_bridged() {
    for script in ["errand export a; true", "exec errand export a"] {
        let (plain, reply) = assert_same_run("clap", &format!("errand sh '{script}' %"));
        assert_eq!((plain.as_str(), reply.as_str()), ("name\na\n", "ok sh lines=2\ntext: |\n name\n a\n"));
    }
    let (plain, reply) = assert_same_run("clap", "errand sh 'errand export a --agent-out; true' %");
    assert_eq!(reply.lines().skip(2).map(|line| format!("{}\n", &line[1..])).collect::<String>(), plain);
}

#[test]
#[cfg(target_os = "linux")]
fn what_an_argument_file_holds_is_on_no_command_line_and_in_no_environment() {
    // The handler waits in opening the pipe, so that both processes can be looked at.
    let shell = Shell::new();
    shell.write("args", "backup\n-o\nSENTINEL\n");
    let ran = shell.run(
        "mkfifo SENTINEL; errand @args --agent-out > reply & until [ -s trace ]; do sleep 0.01; done
         for id in $! $(cat /proc/$!/task/*/children); do cat /proc/$id/cmdline /proc/$id/environ; done
         cat SENTINEL > /dev/null; wait",
    );
    assert_eq!(ran.stdout.matches("errand\0@args\0--agent-out\0").count(), 2, "{ran:?}");
    assert!(!ran.stdout.contains("SENTINEL"), "{ran:?}");
}

#[test]
fn a_line_longer_than_the_system_allows_can_come_from_a_file() {
    let shell = Shell::new();
    shell.write("args", format!("export\n{}\n", "x".repeat(3_000_000)));
    let ran = shell.run("errand @args --agent-out");
    assert!(ran.code == 0 && ran.stdout.starts_with("ok export") && ran.stdout.len() > 3_000_000);
}

#[test]
fn a_program_that_cannot_start_twice_runs_nothing_and_says_why() {
    let (reply, effects) = run("clap", "BEFORE=lock=$PWD/lock errand backup --agent-out");
    assert!(linted(reply.clone()).starts_with("err failed exit=1\n") && reply.contains("before its parse"), "{reply}");
    assert_eq!(effects.files.keys().collect::<Vec<_>>(), ["lock"]);
    assert_eq!((effects.stderr.matches("AlreadyExists").count(), effects.code), (1, 1), "{effects:?}");
}
