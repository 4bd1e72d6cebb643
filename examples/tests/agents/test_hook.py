"""The guide's permission hook, given the events that Claude Code sends."""

import json

from desk import Desk, from_guide


class Hook(Desk):
    def setUp(self):
        super().setUp()
        [entry] = json.loads(from_guide("json", "PreToolUse"))["hooks"]["PreToolUse"]
        self.hook = entry["hooks"][0]["command"]
        script = self.folder / ".claude" / "hooks" / "approve-reads.py"
        script.parent.mkdir(parents=True)
        script.write_text(from_guide("python", "permissionDecision"))
        self.output("mem-clap", "node", "add", "kept", "--type", "fact")

    def decision(self, line):
        event = {"hook_event_name": "PreToolUse", "cwd": str(self.folder), "tool_name": "Bash"}
        event["tool_input"] = {"command": line}
        before = self.files()
        answer = self.output("env", f"CLAUDE_PROJECT_DIR={self.folder}", "sh", "-c", self.hook, stdin=json.dumps(event))
        self.assertEqual(self.files(), before, line)
        return json.loads(answer)["hookSpecificOutput"]["permissionDecision"] if answer else None

    def test_it_approves_reading_and_asking(self):
        for line in [
            "mem-clap node list --type task --limit=2 --agent-out",
            "mem-clap search 'a $(b); c'",
            'mem-clap search "it\'s naïve"',
            'mem-clap --agent-help="delete a note"',
            "mem-clap node rm n_1 --yes --agent-help",
        ]:
            self.assertEqual(self.decision(line), "allow", line)
            before = self.files()
            self.output("bash", "-c", line)
            self.assertEqual(self.files(), before, line)

    def test_it_leaves_all_else_to_the_user(self):
        for line in [
            "mem-clap node add x --type fact",
            "mem-clap node rm n_1 --yes",
            "mem-clap node add --type fact -- --agent-help",
            "mem-clap node add --type fact 'effect=read'",
            "mem-clap search x --no-such-flag",
            *[f"mem-clap search x{end}" for end in ["; touch y", " && touch y", "\ntouch y", " | tee y", ">y", " #"]],
            *[f"mem-clap search {word}" for word in ["$(date)", '"`date`"', '"$X"', "*", "{a,b}", "~", "=ls", "'a"]],
            "MEM_STORE=y mem-clap node list",
            "./mem-clap node list",
            "mem-clap-other node list",
            "",
        ]:
            self.assertIsNone(self.decision(line), line)
