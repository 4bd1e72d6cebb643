//! The programs, each behind the adapter for its parser.

use std::sync::OnceLock;

use agent_help_core::{Exit, Options};
use clap::CommandFactory;

/// A published program whose parser is public.
#[derive(Clone, Copy)]
pub struct Program {
    pub name: &'static str,
    pub parser: Parser,
}

#[derive(Clone, Copy)]
pub enum Parser {
    Clap(fn() -> clap::Command),
    /// cargo-show-asm.
    Bpaf,
    /// schemaui-cli, which publishes its info value and not its type.
    Argh,
}

pub const PROGRAMS: [Program; 10] = [
    Program { name: "ls", parser: Parser::Clap(|| localized("ls", uu_ls::uu_app)) },
    Program { name: "sort", parser: Parser::Clap(|| localized("sort", uu_sort::uu_app)) },
    Program { name: "timeout", parser: Parser::Clap(|| localized("timeout", uu_timeout::uu_app)) },
    Program { name: "sqlx", parser: Parser::Clap(sqlx_cli::Opt::command) },
    Program { name: "jj", parser: Parser::Clap(jj_cli::commands::default_app) },
    Program { name: "pueue", parser: Parser::Clap(pueue::client::cli::CliArguments::command) },
    Program { name: "uv", parser: Parser::Clap(uv_cli::Cli::command) },
    Program { name: "shpool", parser: Parser::Clap(libshpool::Args::command) },
    Program { name: "cargo-asm", parser: Parser::Bpaf },
    Program { name: "schemaui", parser: Parser::Argh },
];

/// uutils keeps one utility's messages for the life of the process, and would give any other
/// utility bare message ids as its help. So each is measured and tested in a process of its own.
pub fn localized(name: &'static str, build: fn() -> clap::Command) -> clap::Command {
    static LOADED: OnceLock<&str> = OnceLock::new();
    assert_eq!(*LOADED.get_or_init(|| name), name, "one process can load only one of the uutils");
    uucore::locale::setup_localization(name).expect("uutils embeds its English messages");
    build().bin_name(name)
}

/// The program called `name`.
pub fn find(name: &str) -> Option<Program> {
    PROGRAMS.into_iter().find(|program| program.name == name)
}

impl Program {
    /// Parses `words` through the adapter, with human help left as the parser prints it. No handler runs.
    pub fn run<S: AsRef<str>>(&self, words: &[S]) -> Result<(), Exit> {
        self.run_with(words, &Options::new().breadcrumb(false))
    }

    /// Parses `words` through the adapter. No handler runs.
    pub fn run_with<S: AsRef<str>>(&self, words: &[S], options: &Options) -> Result<(), Exit> {
        let argv = [self.name].into_iter().chain(words.iter().map(AsRef::as_ref));
        match self.parser {
            Parser::Clap(build) => {
                // The width that clap uses on a pipe, so that no count depends on the terminal.
                agent_help_clap::try_get_matches_from(build().term_width(100), argv, options).map(drop)
            }
            Parser::Bpaf => agent_help_bpaf::try_run_from(cargo_show_asm::opts::options, argv, options).map(drop),
            Parser::Argh => {
                let parse = |name: &[&str], args: &[&str]| {
                    schemaui_cli::cli::Cli::try_parse_from(name.iter().chain(args).map(|word| (*word).to_owned()))
                };
                agent_help_argh::try_from_info(schemaui_cli::cli::command_info, parse, argv, options).map(drop)
            }
        }
    }

    /// What the command at `path` prints on stdout for `flag`, if it answers it.
    pub fn page(&self, path: &[String], flag: &str) -> Option<String> {
        let words: Vec<_> = path.iter().map(String::as_str).chain([flag]).collect();
        self.run(&words).err().filter(|exit| exit.code() == 0).map(|exit| exit.stdout())
    }

    /// The built parser of a clap program.
    pub fn clap(&self) -> Option<clap::Command> {
        let Parser::Clap(build) = self.parser else { return None };
        let mut root = build();
        root.build();
        Some(root)
    }

    /// Every visible command, the root first, by the parser's own account.
    pub fn commands(&self) -> Vec<Node> {
        let mut nodes = Vec::new();
        match self.parser {
            Parser::Clap(_) => push_clap(&mut nodes, &self.clap().expect("it is on clap"), Vec::new()),
            Parser::Bpaf => nodes.push(Node { path: Vec::new(), is_leaf: true, clap: None }),
            Parser::Argh => {
                nodes.push(Node { path: Vec::new(), is_leaf: false, clap: None });
                let children = schemaui_cli::cli::command_info().commands.into_iter();
                nodes.extend(children.map(|child| Node {
                    path: vec![child.name.to_owned()],
                    is_leaf: true,
                    clap: None,
                }));
            }
        }
        nodes
    }
}

/// One command of a program.
pub struct Node {
    pub path: Vec<String>,
    pub is_leaf: bool,
    /// The built command, for a clap program.
    pub clap: Option<clap::Command>,
}

fn push_clap(nodes: &mut Vec<Node>, command: &clap::Command, path: Vec<String>) {
    let is_generated = |child: &clap::Command| child.get_name() == "help" && !command.is_disable_help_subcommand_set();
    let children: Vec<_> =
        command.get_subcommands().filter(|child| !child.is_hide_set() && !is_generated(child)).collect();
    nodes.push(Node { path: path.clone(), is_leaf: children.is_empty(), clap: Some(command.clone()) });
    for child in children {
        push_clap(nodes, child, [&path[..], &[child.get_name().to_owned()]].concat());
    }
}
