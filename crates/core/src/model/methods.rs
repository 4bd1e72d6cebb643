/// Defines the annotation methods on a type or trait that has `annotate(self, Annotation) -> Self`.
///
/// A macro, because an adapter cannot implement a trait of this crate for its parser's types.
#[doc(hidden)]
#[macro_export]
macro_rules! annotation_methods {
    ($($vis:ident)?) => {
        /// What running the command does. A subcommand that declares none inherits only `Destructive`.
        #[must_use]
        $($vis)? fn effect(self, effect: $crate::Effect) -> Self {
            self.annotate($crate::adapter::Fact::Effect.of(&[effect.word()]))
        }

        /// With `true`, declares the effect destructive. `false` declares nothing.
        #[must_use]
        $($vis)? fn destructive(self, yes: bool) -> Self {
            if yes { self.effect($crate::Effect::Destructive) } else { self }
        }

        /// The flag that confirms a destructive command. Under `--agent-out` the command is refused
        /// without it. Where nothing else is declared destructive, this declares the command so.
        /// On a group, it serves each command under it that is declared destructive.
        ///
        /// A command that has no such flag names `"--agent-yes"`, which this library then takes.
        #[must_use]
        $($vis)? fn confirm_with(self, flag: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::ConfirmWith.of(&[&flag.into()]))
        }

        /// The flag that makes a dry run, which changes nothing and needs no confirmation. On a group,
        /// it serves each command under it that accepts the flag.
        #[must_use]
        $($vis)? fn preview_with(self, flag: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::PreviewWith.of(&[&flag.into()]))
        }

        /// Adds what an agent must know and no page may drop, such as that the command reads stdin.
        /// `{program}` in it stands for the program's name.
        #[must_use]
        $($vis)? fn note(self, text: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::Note.of(&[&text.into()]))
        }

        /// Says whether the words of a trailing positional are another program's command line. If they
        /// are, an agent flag among them is passed on; if not, it is answered.
        #[must_use]
        $($vis)? fn child_command(self, name: impl Into<String>, yes: bool) -> Self {
            self.annotate($crate::adapter::Fact::ChildCommand.of(&[&name.into(), if yes { "yes" } else { "" }]))
        }

        /// Whether the command needs credentials.
        #[must_use]
        $($vis)? fn requires_auth(self, yes: bool) -> Self {
            self.annotate($crate::adapter::Fact::RequiresAuth.of(&[if yes { "yes" } else { "" }]))
        }

        /// The command needs a person at a terminal. Under `--agent-out` it is refused.
        #[must_use]
        $($vis)? fn interactive(self, yes: bool) -> Self {
            self.annotate($crate::adapter::Fact::Interactive.of(&[if yes { "yes" } else { "" }]))
        }

        /// Whether a command that has subcommands also runs without one.
        #[must_use]
        $($vis)? fn subcommand_optional(self, yes: bool) -> Self {
            self.annotate($crate::adapter::Fact::SubcommandOptional.of(&[if yes { "yes" } else { "" }]))
        }

        /// Says that the command replies to `--agent-out`, and names the shape of its result.
        #[must_use]
        $($vis)? fn output(self, shape: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::Output.of(&[&shape.into()]))
        }

        /// Adds a command line that works as written. The program's name may be left off.
        #[must_use]
        $($vis)? fn example(self, line: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::Example.of(&[&line.into()]))
        }

        /// Says what an exit code means.
        #[must_use]
        $($vis)? fn exit_code(self, code: i32, meaning: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::ExitCode.of(&[&code.to_string(), &meaning.into()]))
        }

        /// This command, and each one under it that has this `flag`, prints JSON or JSON Lines when
        /// given it: `"--json"`, or `"--format json"`. `--agent-out` then runs the program again
        /// with that flag and answers with a reply. Code before the parse call runs twice.
        ///
        /// Needs the `bridge` feature.
        #[must_use]
        $($vis)? fn bridge_json(self, flag: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::BridgeJson.of(&[&flag.into()]))
        }

        /// With `true`, `--agent-out` runs the program again and wraps the text that this command,
        /// or any under it, prints. `false` takes the command out of a bridge declared above it.
        ///
        /// Needs the `bridge` feature.
        #[must_use]
        $($vis)? fn bridge_text(self, yes: bool) -> Self {
            self.annotate($crate::adapter::Fact::BridgeText.of(&[if yes { "yes" } else { "" }]))
        }

        /// Keeps an optional flag or argument on an index that has no room for them all.
        #[must_use]
        $($vis)? fn key_flag(self, name: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::KeyFlag.of(&[&name.into()]))
        }

        /// The argument's default and given value must show nowhere.
        #[must_use]
        $($vis)? fn secret(self, name: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::Secret.of(&[&name.into(), "yes"]))
        }

        /// The argument is no secret, although its name suggests one.
        #[must_use]
        $($vis)? fn not_secret(self, name: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::Secret.of(&[&name.into(), ""]))
        }

        /// A finer type than the parser knows, such as an id or a duration.
        #[must_use]
        $($vis)? fn value_type(self, name: impl Into<String>, ty: $crate::Type) -> Self {
            self.annotate($crate::adapter::Fact::ValueType.of(&[&name.into(), ty.word()]))
        }

        /// The values that an argument accepts, where the parser does not reveal them.
        #[must_use]
        $($vis)? fn value_choices(
            self,
            name: impl Into<String>,
            choices: impl IntoIterator<Item: Into<String>>,
        ) -> Self {
            let annotation = $crate::adapter::Fact::ValueChoices.of(&[&name.into()]);
            self.annotate(annotation.with_each(choices))
        }

        /// An argument's default, where the parser does not reveal it.
        #[must_use]
        $($vis)? fn value_default(self, name: impl Into<String>, value: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::ValueDefault.of(&[&name.into(), &value.into()]))
        }

        /// The environment variable that the program reads when the argument is not given.
        #[must_use]
        $($vis)? fn value_env(self, name: impl Into<String>, variable: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::ValueEnv.of(&[&name.into(), &variable.into()]))
        }

        /// A flag that raises the command's effect, like `--fix` on a linter. It never lowers it.
        #[must_use]
        $($vis)? fn flag_effect(self, flag: impl Into<String>, effect: $crate::Effect) -> Self {
            self.annotate($crate::adapter::Fact::FlagEffect.of(&[&flag.into(), effect.word()]))
        }

        /// The parser accepts `flag` only together with `other`.
        #[must_use]
        $($vis)? fn flag_needs(self, flag: impl Into<String>, other: impl Into<String>) -> Self {
            self.annotate($crate::adapter::Fact::FlagNeeds.of(&[&flag.into(), &other.into()]))
        }

        /// The parser requires at least one of these arguments, by a rule that it does not reveal.
        #[must_use]
        $($vis)? fn require_one_of(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
            self.annotate($crate::adapter::Fact::RequireOneOf.of(&[]).with_each(names))
        }
    };
}
