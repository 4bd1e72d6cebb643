//! Random programs, with every setting that their parser has.

use agent_help_core::Effect::{Destructive, Read, Write};
use agent_help_differential::Setting::*;
use agent_help_differential::Trait::*;
use agent_help_differential::{Arg, Cmd, Parser, Setting, Trait};
use fastrand::Rng;

/// Each command's name, alias and letter.
const COMMANDS: [(&str, &str, char); 7] = [
    ("list", "ls", 'L'),
    ("remove", "rm", 'R'),
    ("start", "up", 'S'),
    ("status", "st", 'T'),
    ("add", "new", 'A'),
    ("node", "nd", 'N'),
    ("exec", "run", 'E'),
];
const SWITCHES: [(&str, &str, char); 4] = [
    ("--all", "--every", 'a'),
    ("--verbose", "--loud", 'v'),
    ("--fix", "--mend", 'x'),
    ("--force-local", "--here", 'f'),
];
const OPTIONS: [(&str, &str, char); 5] = [
    ("--db", "--store", 'd'),
    ("--limit", "--max", 'l'),
    ("--name", "--title", 'n'),
    ("--tag", "--label", 't'),
    ("--pass", "--phrase", 'p'),
];
/// A switch and an option that have only letters.
const LETTERS: [(&str, &str); 2] = [("-q", "-w"), ("-k", "-j")];
const POSITIONALS: [&str; 3] = ["first", "second", "third"];

/// The traits of a flag's value, and how many in a hundred have each.
const OF_OPTIONS: &[(Trait, u8)] = &[
    (Required, 12),
    (Repeat, 20),
    (Int, 12),
    (Choices, 12),
    (HideChoices, 5),
    (RequireEquals, 12),
    (OptionalValue, 12),
    (TwoValues, 6),
    (ManyValues, 10),
    (AnyValues, 4),
    (UpToTwoValues, 4),
    (DefaultMissing, 30),
    (IgnoreCase, 30),
    (Delimiter, 8),
    (Terminator, 6),
    (HyphenValues, 10),
    (NegativeNumbers, 10),
    // Cargo sets this for every test.
    (Env("CARGO_PKG_NAME"), 3),
    (Default("host=db password=SENTINEL"), 5),
];
const OF_SWITCHES: &[(Trait, u8)] = &[(Repeat, 15), (BoolValue, 8), (Raises(Write), 10), (Raises(Destructive), 15)];
const OF_FLAGS: &[(Trait, u8)] = &[(Global, 30), (Hidden, 5), (Exclusive, 2)];
const OF_POSITIONALS: &[(Trait, u8)] = &[
    (Int, 8),
    (Choices, 5),
    (HyphenValues, 10),
    (NegativeNumbers, 10),
    (TwoValues, 4),
    (ManyValues, 8),
    (Terminator, 6),
    (Delimiter, 5),
    (UpToTwoValues, 3),
    (Catch, 50),
    (NotAfterEscape, 6),
];
const OF_LAST_POSITIONALS: &[(Trait, u8)] = &[(Repeat, 40), (AfterEscape, 15), (Trailing, 20)];
const OF_COMMANDS: &[(Setting, u8)] = &[
    (MissingPositional, 15),
    (InferFlags, 10),
    (LastFlagWins, 8),
    (Indexed, 20),
    (NoHelpWord, 15),
    (HelpWhenBare, 5),
    (NoHelpFlag, 5),
    (Versioned, 5),
    (Grouped(false), 4),
    (Grouped(true), 4),
    (WholeTrailingValues, 5),
];
const OF_GROUPS: &[(Setting, u8)] = &[
    (RunsAlone, 35),
    (External, 10),
    (ArgsExcludeCommands, 8),
    (CommandsWaiveRequired, 10),
    (CommandsEndValues, 15),
    (InferCommands, 15),
    (Chained, 20),
];
const OF_ROOTS: &[(Setting, u8)] = &[(IgnoreErrors, 3), (Multicall, 15), (NoBinaryName, 3)];

pub(crate) fn program(parser: Parser, rng: &mut Rng) -> Cmd {
    let mut root = command(parser, rng, "tool", 0);
    root.settings.extend(some(rng, OF_ROOTS).into_iter().filter(|&it| parser.has_setting(it)));
    if root.children.is_empty() {
        root.settings.retain(|it| !matches!(it, Multicall | NoBinaryName));
    }
    if root.is(Multicall) && !root.is(NoBinaryName) {
        root.args.clear();
        root.settings.retain(|it| !matches!(it, Confirm(_) | Preview(_)));
    } else {
        root.settings.retain(|&it| it != Multicall);
    }
    root
}

pub(crate) fn chance(rng: &mut Rng, percent: u8) -> bool {
    rng.u8(..100) < percent
}

fn some<T: Copy>(rng: &mut Rng, table: &[(T, u8)]) -> Vec<T> {
    table.iter().filter(|(_, percent)| chance(rng, *percent)).map(|(it, _)| *it).collect()
}

fn command(parser: Parser, rng: &mut Rng, name: &'static str, depth: usize) -> Cmd {
    let mut built = Cmd::new(name, &some(rng, OF_COMMANDS));
    if chance(rng, [75, 20, 0][depth]) {
        built.settings.extend(some(rng, OF_GROUPS));
        let count = rng.usize(1..=3);
        for (name, alias, letter) in rng.choose_multiple(COMMANDS, count) {
            let mut child = command(parser, rng, name, depth + 1);
            let names = some(rng, &[(Aliased(alias), 35), (Letter(letter), 15), (AsFlag(letter), 10), (Unlisted, 4)]);
            child.settings.extend(names.into_iter().filter(|&it| parser.has_setting(it)));
            if parser == Parser::Bpaf && child.is(Unlisted) {
                undeclare(&mut child);
            }
            built.children.push(child);
        }
    }
    built.settings.retain(|&it| parser.has_setting(it));
    add_flags(parser, &mut built, rng);
    // A program on pico-args looks for its subcommand in the first word that is left.
    if built.children.is_empty() || parser != Parser::Pico && chance(rng, 20) {
        add_positionals(parser, &mut built, rng);
    }
    // bpaf would mix a hidden flag with another of the same name, and reveals nothing of that.
    if parser == Parser::Bpaf {
        for (arg, name) in built
            .args
            .iter_mut()
            .filter(|arg| arg.is(Hidden) && !arg.is(Required))
            .zip(["--odd", "--rare", "--old", "--beta"])
        {
            arg.name = name;
            arg.traits.retain(|it| !matches!(it, Short(_) | Alias(_)));
        }
    }
    add_effect(&mut built, rng);
    for arg in &mut built.args {
        let whole = arg.clone();
        arg.traits.retain(|&it| parser.has_trait(&whole, it) && is_coherent(parser, &whole, it));
    }
    built
}

/// bpaf does not reveal a hidden command, so nothing can be declared of it.
fn undeclare(command: &mut Cmd) {
    command.settings.retain(|it| !matches!(it, Does(_) | Confirm(_) | Preview(_)));
    command.args.retain(|arg| arg.name != "--pass");
    command.args.iter_mut().for_each(|arg| arg.traits.retain(|it| !matches!(it, Raises(_) | Secret(_) | Default(_))));
    command.children.iter_mut().for_each(undeclare);
}

/// Whether an author could mean this trait together with the argument's others.
fn is_coherent(parser: Parser, arg: &Arg, it: Trait) -> bool {
    let any = |others: &[Trait]| others.iter().any(|&other| arg.is(other));
    match it {
        Choices => !arg.is(Int),
        HideChoices | IgnoreCase => arg.is(Choices),
        DefaultMissing => any(&[OptionalValue, AnyValues]) && !arg.is(Int),
        AnyValues | UpToTwoValues => !any(&[OptionalValue, RequireEquals, TwoValues, ManyValues, Trailing]),
        Catch => any(&[Int, Choices]),
        Default(_) | Env(_) => {
            !any(&[Int, Choices, Required, TwoValues]) && (parser == Parser::Clap || !arg.is(Hidden))
        }
        OptionalValue | RequireEquals => !any(&[TwoValues, ManyValues]),
        TwoValues => !any(&[ManyValues, Trailing]),
        // bpaf takes such a flag for a switch, and cannot split a word whose letter is an option's too.
        Short(_) => parser != Parser::Bpaf || !arg.is(TwoValues),
        BoolValue => !arg.is(Repeat),
        Global | Hidden => !arg.is(Required),
        AfterEscape => !arg.is(Trailing) && (parser == Parser::Clap || !arg.is(HyphenValues)),
        Terminator => any(&[ManyValues, Repeat]),
        CommandHint | ChildCommand(_) => arg.is(Trailing) && parser.has_trait(arg, Trailing),
        // bpaf does not reveal a hidden flag, so nothing can be declared of it.
        Raises(_) | Secret(_) => parser != Parser::Bpaf || !arg.is(Hidden),
        _ => true,
    }
}

fn add_flags(parser: Parser, command: &mut Cmd, rng: &mut Rng) {
    for (pool, table, takes_value) in [(&SWITCHES[..], OF_SWITCHES, false), (&OPTIONS[..], OF_OPTIONS, true)] {
        let count = rng.usize(..3);
        for &(name, alias, letter) in rng.choose_multiple(pool, count) {
            let mut traits =
                [some(rng, table), some(rng, OF_FLAGS), some(rng, &[(Short(letter), 60), (Alias(alias), 20)])];
            if takes_value {
                traits[0].push(Value);
                traits[0].extend(chance(rng, 20).then_some(Secret(true)));
            }
            command.args.push(Arg { name, traits: traits.concat() });
        }
    }
    // Every flag of argh has a long name.
    for (at, (name, alias)) in LETTERS.into_iter().enumerate().filter(|_| parser != Parser::Argh) {
        let traits =
            [some(rng, [OF_SWITCHES, OF_OPTIONS][at]), some(rng, &[(Alias(alias), 30), (Global, 30)]), vec![Value; at]];
        command.args.extend(chance(rng, 12).then(|| Arg { name, traits: traits.concat() }));
    }
    rng.shuffle(&mut command.args);
    if let [one, other, ..] = &mut command.args[..] {
        let are_switches = !one.takes_value() && !other.takes_value() && !one.is(Repeat) && !other.is(Repeat);
        let are_free =
            [&one, &other].iter().all(|arg| ![Required, Global, Hidden, Repeat].iter().any(|&it| arg.is(it)));
        match rng.u8(..12) {
            0 | 1 if are_free => one.traits.push(ConflictsWith(other.name)),
            2 if are_free => one.traits.push(OverridesWith(other.name)),
            3 if are_free => one.traits.push(Requires(other.name)),
            8 if are_free && one.takes_value() => one.traits.push(RequiredUnless(other.name)),
            4..8 if are_free && are_switches => one.traits.push(ImpliedBy(other.name)),
            _ => {}
        }
    }
}

fn add_positionals(parser: Parser, command: &mut Cmd, rng: &mut Rng) {
    let count = rng.usize(..=3);
    let required = rng.usize(..=count).max(if parser == Parser::Argh { count.saturating_sub(1) } else { 0 });
    // clap lets the last but one be optional or many, if the last is required.
    let has_required_end = parser == Parser::Clap && count > 1 && chance(rng, 30);
    for (at, name) in POSITIONALS.into_iter().enumerate().take(count) {
        let mut traits = some(rng, OF_POSITIONALS);
        if at + 1 == count && !has_required_end {
            traits.extend(some(rng, OF_LAST_POSITIONALS));
        }
        if traits.contains(&Trailing) {
            traits.push(Repeat);
            traits.extend(
                rng.choice([None, Some(CommandHint), Some(ChildCommand(true)), Some(ChildCommand(false))]).flatten(),
            );
        }
        let is_loose = has_required_end && at + 2 == count;
        if is_loose && !command.is(MissingPositional) {
            traits.extend([Required, Repeat]);
        } else if !is_loose
            && (at < required || has_required_end)
            && (parser != Parser::Argh || !traits.contains(&Repeat))
        {
            traits.push(Required);
        }
        traits.extend(chance(rng, 25).then_some(Secret(true)));
        command.args.push(Arg { name, traits });
    }
}

fn add_effect(command: &mut Cmd, rng: &mut Rng) {
    let effect = match rng.u8(..10) {
        _ if !command.is_runnable() => chance(rng, 15).then_some(Destructive),
        0..4 => Some(Read),
        4 => Some(Write),
        5 => None,
        _ => Some(Destructive),
    };
    command.settings.extend(effect.map(Does));
    let is_raised = command.args.iter().any(|arg| arg.is(Raises(Destructive)));
    if effect != Some(Destructive) && !is_raised {
        return;
    }
    if chance(rng, 15) {
        command.settings.push(Confirm("--agent-yes"));
    } else {
        command.settings.push(Confirm("--yes"));
        let mut traits = some(rng, &[(Short('y'), 60), (Global, 40), (BoolValue, 10), (OverridesWith("--no"), 25)]);
        if traits.contains(&OverridesWith("--no")) {
            traits.retain(|&it| it != Global);
            command.args.push(Arg { name: "--no", traits: vec![OverridesWith("--yes")] });
        }
        command.args.push(Arg { name: "--yes", traits });
    }
    if command.children.is_empty() && chance(rng, 50) {
        command.settings.push(Preview("--dry-run"));
        let is_lone = command.args.iter().any(|arg| arg.name == "--yes" && arg.traits.is_empty());
        let traits = some(rng, &[(Short('r'), 50), (BoolValue, 10), (ConflictsWith("--yes"), 50 * u8::from(is_lone))]);
        command.args.push(Arg { name: "--dry-run", traits });
    }
}
