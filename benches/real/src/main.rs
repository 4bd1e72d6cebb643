//! With no arguments, the token report; with a program's name, its row; with arguments after the
//! name, what that program answers to them.

use std::process::{Command, ExitCode};

use real::{PROGRAMS, tokens};

fn main() -> std::io::Result<ExitCode> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let Some((name, words)) = args.split_first() else { return report() };
    let Some(program) = real::find(name) else {
        eprintln!("error: the programs are {}", PROGRAMS.map(|program| program.name).join(", "));
        return Ok(ExitCode::from(2));
    };
    if words.is_empty() {
        println!("{}", tokens::row(&program));
    } else {
        program.run(words).unwrap_or_else(|exit| exit.exit());
        println!("parsed");
    }
    Ok(ExitCode::SUCCESS)
}

fn report() -> std::io::Result<ExitCode> {
    println!("| Program | Commands | `--agent-help` | `--help` | Ratio | `-h` | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for program in &PROGRAMS {
        if !Command::new(std::env::current_exe()?).arg(program.name).status()?.success() {
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}
