"""`agent-help check`, on the parsers of published programs."""

import json
import re
import subprocess

from desk import REAL_PROGRAM, Desk


class Check(Desk):
    def test_no_published_program_has_a_finding_or_an_unread_page(self):
        usage = subprocess.run([REAL_PROGRAM], capture_output=True, text=True).stderr
        for name in re.search("<(.*)>", usage)[1].split("|"):
            with self.subTest(name):
                report = json.loads(self.output("agent-help", "check", "--json", "--", REAL_PROGRAM, name))
                catalog = json.loads(self.output(REAL_PROGRAM, name, "--agent-catalog"))
                commands = {" ".join(command["path"]) for command in catalog["commands"]}
                self.assertEqual({page["command"] for page in report["pages"]}, commands)
                self.assertEqual(report["skipped"], [])
