use std::process::ExitCode;

use pico_args::{Arguments, Error};
use subjects::{FLAGS, Shape, name};

fn parse(args: &mut Arguments, shape: Shape) -> Result<impl Sized + use<>, Error> {
    let mut path = Vec::new();
    for count in [shape.groups, shape.commands].into_iter().filter(|&count| count > 0) {
        let word = args.subcommand()?.ok_or(Error::MissingArgument)?;
        path.push((0..count).position(|n| name(n) == word).ok_or(Error::MissingArgument)?);
    }
    let mut values: Vec<Option<String>> = Vec::new();
    for (flag, _, takes_value) in FLAGS {
        values.push(if takes_value { args.opt_value_from_str(flag)? } else { args.contains(flag).then(String::new) });
    }
    Ok((path, values, args.free_from_str::<String>()?))
}

#[cfg(feature = "adapter")]
fn describe(shape: Shape) -> agent_help_manual::Description {
    use agent_help_manual::{Arg, Command, Description, Type};
    let flag = |(flag, about, takes_value)| {
        if takes_value { Arg::option(flag, Type::Str) } else { Arg::switch(flag) }.about(about)
    };
    let leaf = |n| {
        let target = Arg::positional("target", Type::Str).required(true).about(subjects::TARGET);
        FLAGS.map(flag).into_iter().fold(Command::new(name(n)).about(subjects::COMMAND).arg(target), Command::arg)
    };
    let parent = |name| Command::new(name).about(subjects::GROUP);
    Description::pico_args(match shape.groups {
        0 => parent("tool").subcommands((0..shape.commands).map(leaf)),
        groups => {
            parent("tool").subcommands((0..groups).map(|n| parent(name(n)).subcommands((0..shape.commands).map(leaf))))
        }
    })
}

#[cfg(feature = "adapter")]
fn main() -> ExitCode {
    let shape = Shape::from_env();
    let options = subjects::options(shape, subjects::annotated().is_some());
    let (args, out) = agent_help_manual::intercept_with(|| describe(shape), &options);
    let mut args = Arguments::from_vec(args);
    if args.contains("--help") {
        agent_help_manual::help(|| describe(shape), std::env::args_os(), &options).exit();
    }
    let parsed = parse(&mut args, shape).unwrap_or_else(|error| agent_help_manual::refuse(&out, error).exit());
    subjects::answer((parsed, out))
}

#[cfg(not(feature = "adapter"))]
fn main() -> ExitCode {
    let (shape, annotated) = (Shape::from_env(), subjects::annotated());
    let mut args = Arguments::from_env();
    if args.contains("--help") {
        println!("{}", subjects::GROUP);
        return ExitCode::SUCCESS;
    }
    match parse(&mut args, shape) {
        Ok(parsed) => subjects::print_rows((parsed, annotated)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
