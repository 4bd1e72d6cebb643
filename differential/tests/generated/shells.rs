//! Real shells must split each printed command into the words that the parser was given.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use agent_help_core::{Call, Reply};
use agent_help_differential::{Cmd, Parser, Trait};
use agent_help_testkit::{next_commands, words, written};

use crate::lines::MARKS;

/// A handler may put any word in a command, so each short one is tried, alone and as the end of a flag or a number.
#[test]
fn every_short_word_that_is_printed_arrives_whole() {
    let program = Cmd::new("tool", &[]).arg("words", &[Trait::Repeat]);
    let (_, out) = Parser::Lexopt.run(&program, &words("tool --agent-out")).expect("a valid line");
    let printed = |words: &[String]| {
        next_commands(&written(&out, Reply::list("rows", [1]).next("call", Call::new("").rest(words))), "call").pop()
    };
    let letters = || MARKS.chars().chain(['a', '1']);
    let ends = letters().flat_map(|first| letters().map(move |second| format!("{first}{second}")));
    let ends = ends.chain(letters().map(String::from));
    let all = ends.flat_map(|end| ["", "-a", "--a", "1"].map(|start| format!("{start}{end}")));
    let exact: Vec<_> = all.filter(|word| printed(std::slice::from_ref(word)).is_some()).collect();
    let commands: Vec<_> = exact.chunks(50).map(|words| printed(words).expect("each word is exact")).collect();
    assert_eq!(commands.iter().flat_map(|command| words(command).split_off(3)).collect::<Vec<_>>(), exact);
    println!("{} words", exact.len());
    assert!(exact.len() > 1000);
    assert_split_alike(&commands.iter().collect::<Vec<_>>());
}

/// Runs `commands` as one script, where each program is a real executable that prints its arguments.
pub(crate) fn assert_split_alike(commands: &[&String]) {
    let shell = words(&std::env::var("TEST_SHELL").unwrap_or("sh".to_owned()));
    let folder = tempfile::tempdir().unwrap();
    let expected: Vec<_> = commands.iter().map(|command| words(command)).collect();
    for words in &expected {
        let program = folder.path().join(&words[0]);
        std::fs::write(&program, "#!/bin/sh\nprintf '%s\\0' \"${0##*/}\" \"$@\"\necho\n").unwrap();
        std::fs::set_permissions(program, std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    let script = folder.path().join("script.ps1");
    std::fs::write(&script, commands.iter().map(|command| format!("{command}\n")).collect::<String>()).unwrap();
    let path = format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap());
    let mut command = Command::new(&shell[0]);
    let output = command.args(&shell[1..]).arg(script).current_dir(folder.path()).env("PATH", path).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {}: {error}", shell[0]));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.lines().count(), commands.len());
    let is_wrong = |(_, (line, words)): &(_, (&str, &Vec<String>))| !line.split_terminator('\0').eq(words.iter());
    let wrong: Vec<_> = commands.iter().zip(printed.lines().zip(&expected)).filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{} of {} differ: {:?}", wrong.len(), commands.len(), &wrong[..wrong.len().min(20)]);
}
