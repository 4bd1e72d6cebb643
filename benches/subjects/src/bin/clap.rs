use subjects::{Shape, clap_tree};

fn main() -> std::process::ExitCode {
    let (shape, annotated) = (Shape::from_env(), subjects::annotated());
    #[cfg(feature = "adapter")]
    {
        use agent_help_clap::{Annotate, Effect};
        let on_command = annotated.as_ref().is_some_and(|how| how == "attributes");
        let tree = clap_tree(shape, on_command.then_some(|leaf| leaf.effect(Effect::Read).output("Rows")));
        subjects::answer(agent_help_clap::get_matches_with(
            tree,
            &subjects::options(shape, annotated.is_some() && !on_command),
        ))
    }
    #[cfg(not(feature = "adapter"))]
    subjects::print_rows((clap_tree(shape, None).get_matches(), annotated))
}
