use bpaf::{OptionParser, Parser, construct, long, positional};
use subjects::{COMMAND, FLAGS, GROUP, Shape, TARGET, name};

fn cli(shape: Shape) -> OptionParser<()> {
    let leaves = move || bpaf::choice((0..shape.commands).map(|n| leaf().command(name(n)).boxed()));
    let group = move |n| leaves().to_options().descr(GROUP).command(name(n)).boxed();
    match shape.groups {
        0 => leaves().to_options().descr(GROUP),
        groups => bpaf::choice((0..groups).map(group)).to_options().descr(GROUP),
    }
}

fn leaf() -> OptionParser<()> {
    let named = |n: usize| long(&FLAGS[n].0[2..]).help(FLAGS[n].1);
    let [a, b, c] = [0, 1, 2].map(|n| named(n).argument::<String>("VALUE").optional());
    let [d, e, f] = [3, 4, 5].map(|n| named(n).switch());
    let target = positional::<String>("TARGET").help(TARGET);
    construct!(a, b, c, d, e, f, target).map(|parsed| drop(std::hint::black_box(parsed))).to_options().descr(COMMAND)
}

fn main() -> std::process::ExitCode {
    let (shape, annotated) = (Shape::from_env(), subjects::annotated());
    #[cfg(feature = "adapter")]
    return subjects::answer(agent_help_bpaf::run_with(|| cli(shape), &subjects::options(shape, annotated.is_some())));
    #[cfg(not(feature = "adapter"))]
    subjects::print_rows((cli(shape).run(), annotated))
}
