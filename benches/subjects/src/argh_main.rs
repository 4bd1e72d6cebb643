fn main() -> std::process::ExitCode {
    let (shape, annotated) = (subjects::Shape::from_env(), subjects::annotated());
    #[cfg(feature = "adapter")]
    return subjects::answer(agent_help_argh::from_env_with::<Cli>(&subjects::options(shape, annotated.is_some())));
    #[cfg(not(feature = "adapter"))]
    subjects::print_rows((argh::from_env::<Cli>(), shape, annotated))
}
