//! Each rule of the linter, by an input that breaks it alone.

use std::path::PathBuf;
use std::{env, fs};

use agent_help_read::{Rule, lint};

const DETAIL: &str = "ah2 t run\nuse t run\n";

fn found(text: &str, strict: bool) -> Vec<(usize, Rule)> {
    lint(text, strict).iter().map(|finding| (finding.line, finding.rule)).collect()
}

#[test]
fn mistakes_in_a_detail_page() {
    for (record, rule) in [
        ("flag --n:integer opt :: rows", Rule::UnknownType),
        ("flag --n:enum() opt :: rows", Rule::UnknownType),
        ("flag --n:enum(a||b) opt :: rows", Rule::UnknownType),
        ("flag --n:int opt", Rule::MissingPurpose),
        ("flag n:int opt :: rows", Rule::MalformedRecord),
        ("flag --n:int optional :: rows", Rule::MalformedRecord),
        ("flag --n:str opt default=a b :: rows", Rule::MalformedRecord),
        ("flag --n:str opt default=\"a :: rows", Rule::BadQuote),
        (r#"flag --n:path opt default="C:\dir" :: rows"#, Rule::BadQuote),
        ("arg n req :: rows", Rule::MalformedRecord),
        ("ex", Rule::MalformedRecord),
        ("ex t --agent-help run", Rule::LeadingFlag),
        ("more? t --help", Rule::MalformedRecord),
        ("ex \u{1b}[1mt run", Rule::ControlCharacter),
        ("Options:", Rule::UnknownPrefix),
        ("flg --n:int opt :: rows", Rule::UnknownPrefix),
        ("cmd run :: go", Rule::MisplacedRecord),
        ("ok t", Rule::MisplacedRecord),
    ] {
        assert_eq!(found(&format!("{DETAIL}{record}"), false), [(3, rule)], "{record}");
    }
}

#[test]
fn mistakes_in_a_document() {
    for (text, line, rule) in [
        (" \n", 1, Rule::MissingHeader),
        ("\nUsage: t\n  run", 2, Rule::MissingHeader),
        ("ah1 t :: x\ncmd run :: go", 1, Rule::MissingMore),
        ("ah1 t :: x\nmore? t --agent-help <cmd>", 2, Rule::LeadingFlag),
        ("ah2 t run", 1, Rule::MissingUse),
        ("ah1 t :: x\nuse t <cmd>\nah2 t a\nah2 t b\nuse t b\nmore? t <cmd> --agent-help", 3, Rule::MissingUse),
        ("ah2 t a\nuse t a\nmore? t a --agent-help=all\nah1 t :: x\ncmd b :: _", 4, Rule::MissingMore),
        ("ah2 t a\nah1 t :: x\nuse t <cmd>\nmore? t <cmd> --agent-help", 1, Rule::MissingUse),
        ("ah1 t :: x\nah1 t :: y\nmore? t <cmd> --agent-help", 2, Rule::MisplacedRecord),
        ("ok r truncated=1", 1, Rule::MissingNext),
        ("ok r more=1\nnext \"t --page 2\"", 1, Rule::MissingNext),
        ("ok r more=true", 1, Rule::MalformedRecord),
        ("ok count=1", 1, Rule::MalformedRecord),
        ("err failed msg=no such file", 1, Rule::MalformedRecord),
        ("ok r\nnext t show 1", 2, Rule::MalformedRecord),
        ("ok r\nr: 1\nwarn late", 3, Rule::MisplacedRecord),
        ("ok r\nnext \"t\"\nr: 1", 3, Rule::MisplacedRecord),
        ("ok r\nok r", 2, Rule::MisplacedRecord),
        ("ok r\nDone.", 2, Rule::UnknownPrefix),
        ("ok r count=3\nr[#2]: a,b", 1, Rule::CountMismatch),
        ("ok r count=2 shown=1\nr[#2]: a,b", 1, Rule::CountMismatch),
        ("ok r\nr[#2]{a}:\n  1", 2, Rule::TableLength),
        ("ok r\nr[2]: a,\"b,c\",d", 2, Rule::TableLength),
        ("ok r\nr[1]:\n  - a[2]{x}:\n      1\n    b: 2", 3, Rule::TableLength),
        ("ok r\nr[#1]{a,b{c,d}}:\n  1,2", 3, Rule::TableWidth),
        ("ok r\nr[1:]{a}:\n  k: 1,2", 3, Rule::TableWidth),
        ("ok r\nr[#1]{a}:\n  \"x", 3, Rule::BadQuote),
        ("ok r\nr[#x]{a}:\n  1\n  2", 2, Rule::MalformedBody),
        ("ok r\nr[#99999999999999999999999]{a}:", 2, Rule::MalformedBody),
        ("ok r\nr: 1\n  a: 2", 3, Rule::MalformedBody),
        ("ok r\nr[1]:\n  a,b", 3, Rule::MalformedBody),
    ] {
        assert_eq!(found(text, false), [(line, rule)], "{text}");
    }
}

#[test]
fn version_0_1_passes_strictly() {
    for text in [
        "ah1 t :: x\ncmd run <a> [--color=WHEN] :: 5\" disks\nmore? t <cmd> --agent-help",
        "ah2 t run\nuse t run\nflag --k:enum(a:1|b.c) opt default=\"b.c\" :: _\nex t run --agent-help",
        "ah2 t run\nuse t run\nex t run 'a \"b'",
        "ok deploy\nenv prod\nnext logs \"t logs\"",
        "ok done\r\nstatus done  \r\n",
        "ok r count=1 nomore=1 lists=\"a b\"|c\nr[#1]{a,b}:\n    use it,\"warn\"",
        "ok r more=1\nr[#1]{a}:\n  \"warn\"\nnext \"t --page 2 --agent-out\"",
        "ok r count=9\nr[#1]{key,value}:\n  a,1",
        "err bad flag=--x\nhint say \"why\nuse t run",
    ] {
        assert_eq!(found(text, true), [], "{text}");
    }
}

#[test]
fn extensions_that_the_published_validator_takes_pass_strictly() {
    for text in [
        "ah2 t run effect=write :: go\nuse t run\nuse t run <cmd>\nmore? t run --agent-help=all",
        "ah1 t :: x\nuse t <cmd>\nflag --a:bool opt :: _\ncmd rm effect=destructive :: y\nmore? t <cmd> --agent-help",
        "ah1 t :: x\nah2 t a\nuse t a\nmore? t <cmd> --agent-help :: for flags",
        "ah2 t a\nuse t a\nah1 t :: x\nmore? t <cmd> --agent-help",
        "err failed\ntext[#1]{line}:\n  x\nhint retry",
        "ok r\nrows 0\nhint widen the search",
        "ok r\nrows 0\nnext \"t\" needs=--token",
    ] {
        assert_eq!(found(text, true), [], "{text}");
    }
}

#[test]
fn what_the_published_validator_rejects_fails_only_strictly() {
    let on_detail = [
        ("note a \" alone", "a `note` record"),
        ("flag --yes opt :: _", "a switch without"),
        ("flag --n:int :: _", "`::` after the type"),
        ("flag --n:int\t opt :: _", "a tab and a space"),
        ("flag -l:bool opt :: _", "one dash"),
        ("flag --n:int req repeat :: _", "`repeat` on `flag`"),
        ("flag --n:int opt default=1 env=N :: _", "`env=N` on `flag`"),
        ("arg n:int opt default=1 :: _", "`default=1` on `arg`"),
        ("arg n:int repeat :: _", "`repeat` on `arg`"),
        ("flag --k:enum(only) opt :: _", "an enum of one value"),
        ("flag --k:enum(\"a b\"|c) opt :: _", "an enum value"),
        ("arg k:enum(c++|rust) req :: _", "an enum value"),
        ("flag --größe:int opt :: _", "this name"),
        ("flag --log.level:str opt :: _", "this name"),
        ("arg host:port:str req :: _", "a colon in a name"),
        ("flag --k:str opt default=\"a b\" :: _", "a default"),
        ("flag --k:str opt default= :: _", "a default"),
        ("flag --k:str default=a opt :: _", "`default=a` after the type"),
        ("ex t run --agent-help | head", "a word after"),
        ("ex t run -- u --agent-help go", "a word after"),
    ];
    let documents = [
        ("err failed\nwarn not_json", 2, "`warn` without `ok`"),
        ("err failed\nreason: gone", 2, "the line"),
        ("ok r more=1\nrows 0\nhint run it again with --page 2", 1, "without a `next`"),
        ("ok done", 1, "without a body"),
        ("ok done\nnext \"t list\"", 1, "without a body"),
        ("\u{feff}ok done\nstatus done", 1, "a byte-order mark"),
        ("ok r has-more=1\nrows 0", 1, "without a `next`"),
        ("ok r more=1\nrows 0\nnext \"t --page 2 --agent-out\"\nnext open \"t show 1\"", 4, "without --agent-out"),
        ("ok r more=1\nrows 0\nnext \"t --page 2 --agent-fields a\"", 3, "without --agent-out"),
        ("ok r\nname: x", 2, "the line"),
        ("ok r\nr[#2]: a,b", 2, "the line"),
        ("ok r\nr[1]{a}:\n  1", 2, "the line"),
        ("ok r\nr[#1]{a}: \n  1", 2, "the line"),
        ("ok r\nmy-rows[#1]{a}:\n  1", 2, "the line"),
        ("ok r\nr[#1]{a.b}:\n  1", 2, "the line"),
        ("ok r\nr[#1]{a{b,c}}:\n  1,2", 2, "the line"),
        ("ok r\nr[#1]{a}:\n 1", 3, "the line"),
        ("ok r\nr[#1]{level}:\n  warn", 3, "a row that starts"),
        ("ok r\nr[#1]{a,b}:\n  flag day,1", 3, "a row that starts"),
    ];
    let on_detail = on_detail.map(|(record, cause)| (format!("{DETAIL}{record}"), 3, cause));
    for (text, line, cause) in
        on_detail.into_iter().chain(documents.map(|(text, line, cause)| (text.into(), line, cause)))
    {
        assert_eq!(found(&text, false), [], "{text}");
        assert_eq!(found(&text, true), [(line, Rule::Extension)], "{text}");
        assert!(lint(&text, true)[0].message.contains(cause), "{text}: {}", lint(&text, true)[0]);
    }
}

#[test]
fn the_answer_to_a_question_has_details_and_then_an_index() {
    let answer = r#"ah2 t node rm alias=del cut=1 effect=destructive confirm=--yes preview=--dry-run :: Drop it. ¶ a :: b
use t node rm <TOOL@VERSION> [--set KEY=VALUE] [flags]
note :: It reads "stdin.
arg tool:str req as=TOOL@VERSION cut=1 :: Which one.
note heading=Dangerous
flag --set:kv repeat as=KEY=VALUE alias=--put|--with :: _
note --mode fast :: Skips the checks.
note exit=3 :: Not found.
note inherited=--a|--b
note before=node flags=--store
note --region:str req before=rm :: Where.
note flags=--c|--d :: also accepted
more? t node rm --agent-help=all :: for the whole text
ah2 t node add :: Add it.
use t node add
ah1 t :: Notes.
use t [--store path] <cmd>
flag --store:path opt :: The file.
cmd node list [flags] out=1 :: List them ...
note cmd="node list" :: It never returns.
cmd <a|b|c> :: _
note unlisted=40 :: ask for them
more? t <cmd> --agent-help :: for flags; or ask: t --agent-help="what you want to do"
"#;
    assert_eq!(found(answer, false), []);
}

#[test]
fn replies_that_use_the_extensions_pass() {
    for text in [
        "ok r more=1\nr[#1]{a}:\n  1\nhint run your command again with --cursor n_8",
        "ok r count=9 shown=1 truncated=1\nr[#1]{a}:\n  1\nnext \"t list --agent-rows 2-\"",
        "ok r shown=1\nwarn large bytes=9000 columns=a|b :: narrow it\nwarn unknown_field field=x valid=a|b\nr[#1]: 1",
        "ok r count=0 more=0\nrows 0",
        "ok done\nstatus done",
        "ok check cmd=\"node rm\" effect=_\nran nothing",
        "err confirmation_required\nhint add --yes\nnext preview \"t rm --dry-run --agent-out\"",
    ] {
        assert_eq!(found(text, false), [], "{text}");
    }
}

#[test]
fn a_message_shows_what_cannot_be_seen() {
    assert_eq!(lint(&format!("{DETAIL}ex\u{a0}t run"), false)[0].message, r"`ex\u{a0}t` is not a record");
}

#[test]
fn deep_nesting_needs_no_stack() {
    let body: String = (0..2_000).map(|depth| format!("{}a:\n", " ".repeat(depth))).collect();
    assert_eq!(found(&format!("ok r\n{body}"), false), []);
}

#[test]
fn a_flood_of_findings_is_cut_and_says_so() {
    let findings = found(&format!("{DETAIL}{}", "x\n".repeat(5_000)), false);
    assert_eq!((findings.len(), findings.last()), (1_001, Some(&(1_003, Rule::TooManyFindings))));
}

#[test]
#[ignore = "needs CONFORMANCE_DIR"]
fn the_published_documents_get_their_verdicts() {
    let folder = PathBuf::from(env::var_os("CONFORMANCE_DIR").expect("CONFORMANCE_DIR is not set")).join("ahf");
    for (name, expected) in [
        ("valid/agent-out-paginated", None),
        ("valid/ah1-basic", None),
        ("valid/ah2-basic", None),
        ("invalid/agent-out-missing-next", Some(Rule::MissingNext)),
        ("invalid/ah1-missing-more", Some(Rule::MissingMore)),
        ("invalid/ah2-missing-use", Some(Rule::MissingUse)),
        ("invalid/bad-leading-agent-help", Some(Rule::LeadingFlag)),
        ("invalid/bad-scalar", Some(Rule::UnknownType)),
    ] {
        let text = fs::read_to_string(folder.join(name).with_extension("ahf")).unwrap();
        for strict in [false, true] {
            let mut rules: Vec<_> = lint(&text, strict).iter().map(|finding| finding.rule).collect();
            // This document also promises three rows and has one.
            rules.retain(|&rule| (expected, rule) != (Some(Rule::MissingNext), Rule::TableLength));
            assert_eq!(rules, Vec::from_iter(expected), "{name}");
        }
    }
}
