//! What argh reveals, what the derive recovers, and argh's own syntax in what we print.

use std::path::PathBuf;

use agent_help_argh::{Annotations, ArgTypes, Call, Facts, More, Options, Reply, try_cargo_from_args, try_from_args};
use agent_help_testkit::{answer, transcript, words, written};
// For a dynamic variant, the `ArgsInfo` derive needs the two info types in scope.
use argh::{
    ArgsInfo, CommandInfo, CommandInfoWithArgs, DynamicSubCommand, EarlyExit, FromArgValue, FromArgs, SubCommandInfo,
};

type Count = u32;

#[derive(ArgTypes, Debug, FromArgValue)]
enum Mode {
    DryRun,
    #[argh(name = "go")]
    Real,
}

/// Build things
#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
#[argh(example = "Twice over:\n$ {command_name} --jobs 2", note = "See {command_name} run.", error_code(3, "broken"))]
#[expect(dead_code, reason = "only parsed")]
struct Cli {
    /// how many at once
    #[argh(option, short = 'j', default = "4")]
    jobs: Count,
    /// how far to go
    #[argh(option, default = "Mode::DryRun")]
    mode: Mode,
    /// where to write
    #[argh(option, default = "PathBuf::from(\"out\")")]
    out_dir: PathBuf,
    /// weights
    #[argh(option)]
    weight: Vec<f32>,
    /// a size
    #[argh(option, from_str_fn(size), default = "1024")]
    size: u64,
    /// a login
    #[argh(option)]
    token: Option<String>,
    /// internal
    #[argh(switch, hidden_help)]
    zz_debug: bool,
    #[argh(subcommand)]
    command: Option<Command>,
}

fn size(text: &str) -> Result<u64, String> {
    assert!(text.ends_with("KB"), "a value parser saw a made-up value");
    text.trim_end_matches("KB").parse().map_err(|_| "not a size".to_owned())
}

#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
#[argh(subcommand)]
enum Command {
    Run(Run),
    #[argh(dynamic)]
    Plugin(Plugin),
}

/// Run a program
#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
#[argh(subcommand, name = "run", short = 'r')]
struct Run {
    /// the program and its arguments
    #[argh(positional, greedy)]
    words: Vec<String>,
}

#[derive(Debug)]
struct Plugin;

impl DynamicSubCommand for Plugin {
    fn commands() -> &'static [&'static CommandInfo] {
        &[&CommandInfo { name: "plugin", short: &'\0', description: "Found at run time" }]
    }

    fn try_redact_arg_values(_: &[&str], _: &[&str]) -> Option<Result<Vec<String>, EarlyExit>> {
        Some(Ok(Vec::new()))
    }

    fn try_from_args(_: &[&str], _: &[&str]) -> Option<Result<Self, EarlyExit>> {
        Some(Ok(Self))
    }
}

fn typed() -> Options {
    Options::new().annotations(Cli::arg_types)
}

#[test]
fn pages_and_errors() {
    let lines = [
        "make --agent-help",
        "make --agent-help=all",
        "make r --agent-help",
        "make plugin --agent-help",
        "make --jobs=2 --agent-out",
        "make -j2 --agent-out",
        "make --mode fast --agent-out",
        "make --size xKB --agent-out",
        "make -j 1 --jobs 2 --agent-out",
        "make run --jobs 2 --agent-out",
        "make --agent-out --token=SENTINEL",
        "make --agent-out --token SENTINEL --token SENTINEL",
        "make --agent-out --jobs",
    ];
    insta::assert_snapshot!(transcript(|argv| try_from_args::<Cli>(argv, &typed()), &lines));
}

#[test]
fn without_the_derive_no_type_is_guessed() {
    assert!(answer(try_from_args::<Cli>(["make", "--agent-help"], &Options::new())).contains("flag --jobs:str opt ::"));
}

#[test]
fn our_word_is_data_as_a_value_and_in_a_child_command() {
    let options = typed().annotations(|| Annotations::new().command("run", Facts::new().child_command("words", true)));
    let (cli, out) = try_from_args::<Cli>(words("make --token --agent-out run child --agent-help"), &options).unwrap();
    assert!(!out.is_agent());
    assert_eq!(cli.token.as_deref(), Some("--agent-out"));
    assert!(matches!(cli.command, Some(Command::Run(run)) if run.words == ["child", "--agent-help"]));
}

#[test]
fn printed_commands_use_arghs_syntax() {
    let (_, out) = try_from_args::<Cli>(words("make --agent-out"), &typed()).unwrap();
    let reply = Reply::done("built").more(More::option("--weight", -1)).next("ask", Call::new("run").arg("help"));
    let expected = "ok built more=1\nstatus done\nnext \"make --weight -1 --agent-out\"\nnext ask \"make run --agent-out -- help\"\n";
    assert_eq!(written(&out, reply), expected);
}

#[test]
fn a_cargo_plugin_is_named_as_it_is_typed() {
    let run = |line| try_cargo_from_args::<Cli>(words(line), &typed());
    assert!(answer(run("cargo-make make run --agent-help")).starts_with("ah2 cargo make run ::"));
    assert!(run("cargo-make make --bogus").unwrap_err().stderr().ends_with("\nRun --help for more information.\n"));
}

#[test]
fn verify_runs_no_value_parser() {
    agent_help_argh::verify::<Cli>(&typed()).unwrap();
}

#[test]
fn a_switch_takes_no_value_and_a_bool_option_does() {
    /// Convert
    #[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
    #[expect(dead_code, reason = "only parsed")]
    struct Convert {
        /// on one line
        #[argh(switch)]
        compact: bool,
        /// check the mesh
        #[argh(option, default = "true")]
        mesh: bool,
        #[argh(positional)]
        files: Vec<String>,
    }
    let said = |line| answer(try_from_args::<Convert>(words(line), &Options::new().annotations(Convert::arg_types)));
    assert!(said("x --agent-help").contains("flag --mesh:enum(true|false) opt default=true"));
    let error = said("x a --compact=false --agent-out");
    assert!(error.starts_with("err invalid_value flag=--compact") && !error.contains("retry"), "{error}");
}

#[test]
fn help_teaches_asking_once_the_program_outgrows_a_page() {
    /// Four groups of seven commands, and so many more commands beside them.
    fn info<const MORE: usize>() -> CommandInfoWithArgs {
        let with = |children: Vec<_>| CommandInfoWithArgs {
            commands: children.into_iter().map(|command| SubCommandInfo { name: "sub", command }).collect(),
            flags: &[argh::FlagInfo {
                kind: argh::FlagInfoKind::Switch,
                optionality: argh::Optionality::Optional,
                long: "--help",
                short: None,
                description: "",
                hidden: false,
            }],
            ..Default::default()
        };
        let leaves = |count| vec![with(Vec::new()); count];
        with([vec![with(leaves(7)); 4], leaves(MORE)].concat())
    }
    let teaches = |info| {
        let help = |_: &[&str], _: &[&str]| Err::<(), _>(EarlyExit { output: "Usage".to_owned(), status: Ok(()) });
        let exit = agent_help_argh::try_from_info(info, help, ["tool", "--help"], &Options::new()).unwrap_err();
        exit.stdout().contains("\nAsk in words")
    };
    assert_eq!([info::<0>, info::<1>, info::<100>].map(teaches), [false, true, true]);
}
