use std::process::ExitCode;

use bpaf::{OptionParser, Parser, construct, long, positional};
use hosts::Action;

fn cli() -> OptionParser<Action> {
    let from = long("from").help("the first note to list").argument("ID").fallback(0);
    let list = construct!(Action::List { from }).to_options().descr("list notes").command("list");
    let json = long("json").help("print JSON").switch();
    let id = positional("ID").help("the note to show");
    let show = construct!(Action::Show { json, id }).to_options().descr("show one note").command("show");
    construct!([list, show]).to_options().descr("keep notes")
}

#[cfg(not(feature = "bpaf-adapter"))]
fn main() -> ExitCode {
    hosts::print(cli().run())
}

#[cfg(all(feature = "bpaf-adapter", not(feature = "replies")))]
fn main() -> ExitCode {
    hosts::print(agent_help_bpaf::run(cli).0)
}

#[cfg(all(feature = "bpaf-adapter", feature = "replies"))]
fn main() -> ExitCode {
    let (action, out) = agent_help_bpaf::run_with(cli, &hosts::options());
    hosts::reply(action, out)
}
