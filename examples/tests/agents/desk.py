"""What the tests share. `.ci/agents` runs them, with the built programs on PATH."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

MEMS = ["mem-clap", "mem-argh", "mem-bpaf", "mem-pico"]
REAL_PROGRAM = os.environ["REAL_PROGRAM"]
JJ = [REAL_PROGRAM, "jj"]
GUIDE = Path(__file__).parents[3] / "docs" / "REACHING_AGENTS.md"


def from_guide(language, word):
    """The one block of the guide that is in `language` and holds `word`."""
    blocks = re.findall(f"```{language}\n(.*?)```", GUIDE.read_text(), re.DOTALL)
    [block] = [block for block in blocks if word in block]
    return block


class Desk(unittest.IsolatedAsyncioTestCase):
    """A test in a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def output(self, *words, stdin=""):
        """The stdout of a command that has to succeed."""
        done = subprocess.run(words, cwd=self.folder, input=stdin, capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, 0, done)
        return done.stdout

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
