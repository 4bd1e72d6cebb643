//! Real shells must split each printed command into the words that the parser was given.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

/// Runs `commands` as one script, where each program is a real executable that prints its arguments.
pub(crate) fn assert_split_alike(commands: &[&String]) {
    let shell = agent_help_testkit::words(&std::env::var("TEST_SHELL").unwrap_or("sh".to_owned()));
    let folder = tempfile::tempdir().unwrap();
    let expected: Vec<_> = commands.iter().map(|command| agent_help_testkit::words(command)).collect();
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
