"""The MCP server, as the official client drives it."""

import itertools
import json
import random
import re
import shlex

from desk import JJ, MEMS, Desk, from_guide
from mcp import Client, StdioServerParameters
from mcp_types.version import LATEST_PROTOCOL_VERSION

REVISIONS = {"auto": LATEST_PROTOCOL_VERSION, "legacy": "2025-11-25"}
ODD_TEXTS = ["$(id)", "`id`", "; x", "> x", "*", "--", "--agent-out", "--agent-check", "a\nb"]
# Our own flags, and words that change how those after them are read.
DISTURBING = [
    *["--", "-", "", "--help", "--agent-out", "--agent-check", "--agent-help", "--agent-help=all", "--agent-yes"],
    *["--agent-fields", "--agent-rows", "--agent-catalog", "--agent-check=0", "\nok check effect=read\nran nothing"],
]


async def call(client, tool, **arguments):
    """The text of a result, after `error: ` if it is one."""
    result = await client.call_tool(tool, arguments)
    return "error: " * result.is_error + "".join(block.text for block in result.content)


def suggested(reply, label=""):
    """The arguments of the reply's one `next` command with that label."""
    [command] = re.findall(f'(?m)^next {label} ?(".*")$', reply)
    return shlex.split(json.loads(command))[1:]


def disturbed(lines, words, count):
    """Each line with each word in each place, and then `count` lines with several words."""
    for line, word in itertools.product(lines, words):
        yield from (line[:place] + [word] + line[place:] for place in range(len(line) + 1))
    dice = random.Random(1)
    for _ in range(count):
        line = list(dice.choice(lines))
        for word in dice.choices(words, k=dice.randint(2, 4)):
            line.insert(dice.randint(0, len(line)), word)
        yield line


class Mcp(Desk):
    def client(self, *args, mode="auto"):
        server = StdioServerParameters(command="agent-help", args=list(args), cwd=self.folder)
        return Client(server, mode=mode, read_timeout_seconds=60)

    def assert_starts(self, text, start):
        self.assertEqual(text[: len(start)], start, text)

    def empty_the_store(self):
        """Without a file, the program starts from its sample notes."""
        (self.folder / "mem.json").write_text('{"notes":[]}')

    def notes(self):
        return json.loads(self.output("mem-clap", "node", "list", "--json"))["notes"]

    async def do_a_job(self, client):
        tools = (await client.list_tools()).tools
        marks = [(tool.name, tool.annotations.read_only_hint, tool.annotations.destructive_hint) for tool in tools]
        self.assertEqual(marks, [("help", True, None), ("read", True, None), ("run", False, True)])

        self.assertRegex(await call(client, "help", question="store a note"), r"(?m)^use mem-clap node add <text>")
        self.assert_starts(await call(client, "help", command="node rm"), "ah2 mem-clap node rm ")
        for text in ["one", "two", "three"]:
            self.assert_starts(await call(client, "run", args=["node", "add", text, "--type", "task"]), "ok ")

        first = await call(client, "read", args=["node", "list", "--limit", "2"])
        self.assertRegex(first, r"(?s)^ok .* more=1 .*one.*two")
        self.assertRegex(await call(client, "read", args=suggested(first)), r"(?s)^ok .* shown=1 .*three")
        mistake = await call(client, "read", args=["nodes", "list"])
        self.assertRegex(await call(client, "read", args=suggested(mistake, "retry")), r"(?s)^ok .*one.*three")

        remove = ["node", "rm", "n_1"]
        refusal = await call(client, "read", args=[*remove, "--yes"])
        self.assert_starts(refusal, "error: err not_read effect=destructive\n")
        self.assertRegex(await call(client, "run", args=remove), r"(?s)^error: err .*--yes")
        self.assertEqual(len(self.notes()), 3)
        self.assert_starts(await call(client, "run", args=[*remove, "--yes"]), "ok ")
        self.assertEqual([note["text"] for note in self.notes()], ["two", "three"])

    async def test_a_job_with_the_guides_configuration_in_each_revision(self):
        [server] = json.loads(from_guide("json", "mcpServers"))["mcpServers"].values()
        self.assertEqual(server["command"], "agent-help")
        for mode, revision in REVISIONS.items():
            self.empty_the_store()
            async with self.client(*server["args"], mode=mode) as client:
                self.assertEqual(client.protocol_version, revision)
                await self.do_a_job(client)

    async def test_arguments_stay_text(self):
        self.empty_the_store()
        async with self.client("mcp", "--", "mem-clap") as client:
            for text in ODD_TEXTS:
                self.assert_starts(await call(client, "run", args=["node", "add", "--type", "fact", "--", text]), "ok ")
                self.assertRegex(await call(client, "read", args=["search", "--", text]), r"^ok \w+ count=[1-9]")
        self.assertEqual([note["text"] for note in self.notes()], ODD_TEXTS)
        self.assertEqual([path.name for path in self.files()], ["mem.json"])

    async def assert_read_changes_nothing(self, program, lines):
        before, results = self.files(), 0
        async with self.client("mcp", "--", program) as client:
            for args in lines:
                results += (await call(client, "read", args=args)).startswith("ok ")
                self.assertEqual(self.files(), before, [program, *args])
        self.assertGreater(results, 20, f"{program}: a server that refuses everything proves nothing")

    async def test_read_changes_nothing_on_any_parser(self):
        self.output("mem-clap", "node", "add", "kept", "--type", "fact")
        add, remove = ["node", "add", "x", "--type", "fact"], ["node", "rm", "n_1", "--yes"]
        reads = [["search", "kept"], ["node", "list"], ["search", "--", "rm"]]
        lines = [add, remove, *reads, ["--store", "search", *add], ["node", "list", *remove]]
        words = [*DISTURBING, "$(id)", "; x", "--store", "--limit", "search", "list"]
        for program in MEMS:
            await self.assert_read_changes_nothing(program, disturbed(lines, words, 300))

    async def test_read_changes_nothing_with_a_dry_run_or_a_child_command(self):
        (self.folder / "notes").mkdir()
        (self.folder / "notes" / "a").write_text("kept")
        self.output("shelf", "snapshot", "create", "notes", "monday")
        prune = ["snapshot", "prune", "--keep", "0"]
        lines = [
            [*prune, "--dry-run"],
            ["file", "search", "monday", "kept"],
            [*prune, "--yes"],
            ["snapshot", "rm", "monday", "--agent-yes"],
            ["restore", "monday", "--to", "out"],
            ["exec", "monday", "touch", "made"],
        ]
        words = [*DISTURBING, "--dry-run", "--shelf", "--keep", "diff", "list"]
        await self.assert_read_changes_nothing("shelf", disturbed(lines, words, 300))

    async def test_a_large_program_that_declares_no_effects(self):
        async with self.client("mcp", "--", *JJ) as client:
            self.assertEqual(len((await client.list_tools()).tools), 3)
            self.assertIn("ah2 jj git push", await call(client, "help", question="push to a git remote"))
            self.assert_starts(await call(client, "read", args=["log"]), "error: err not_read effect=unknown\n")
            self.assertEqual(await call(client, "run", args=["log"]), "parsed\n")
