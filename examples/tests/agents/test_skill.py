"""Skills, as the reference library of the Agent Skills specification reads them."""

import json

import skills_ref
from desk import JJ, MEMS, Desk, from_guide


class Skill(Desk):
    def valid_skill(self, *program):
        """Writes the program's skill, validates it, and gives what an agent would load."""
        report = json.loads(self.output("agent-help", "skill", "--json", "--dir", "skills", "--", *program))
        folder = (self.folder / report["path"]).parent
        self.assertEqual(skills_ref.validate(folder), [])
        return skills_ref.read_properties(folder)

    def skill_of_mem_with(self, name, summary):
        catalog = json.loads(self.output("mem-clap", "--agent-catalog"))
        catalog["name"] = name
        catalog["commands"][0]["summary"] = summary
        return self.skill_of(catalog)

    def skill_of(self, catalog):
        (self.folder / "catalog.json").write_text(json.dumps(catalog))
        return self.valid_skill("sh", "-c", "cat catalog.json", "sh")

    def test_every_example_and_jj(self):
        for program in [[name] for name in [*MEMS, "tool", "lines", "shelf", "agent-help"]] + [JJ]:
            with self.subTest(program):
                self.assertEqual(self.valid_skill(*program).name, program[-1])

    def test_any_name(self):
        for name, expected in [
            ("MyTool", "mytool"),
            ("My_Tool.EXE", "my-tool-exe"),
            ('a: "b"\n---', "a-b"),
            ("7z", "7z"),
            ("NULL", "null"),
            ("x" * 2000, "x" * 64),
        ]:
            with self.subTest(name):
                self.assertEqual(self.skill_of_mem_with(name, "project memory").name, expected)
        self.assertIn("工具", self.skill_of_mem_with("工具", "项目记忆").description)

    def test_any_description_is_read_back_word_for_word(self):
        for summary in [
            "say \"hi\", or 'bye'",
            "usage: a: b # c",
            "one\ntwo\r\n\n---\nname: other\n-------",
            "C:\\new\\table {a} [b] &c *d !e |f >g %h @i `j`",
            "naïve 日本語 🦀\u2028next\u0085last\ttab",
        ]:
            with self.subTest(summary):
                skill = self.skill_of_mem_with("mem", summary)
                self.assertEqual(skill.name, "mem")
                self.assertIn(" ".join(summary.split()), skill.description)
        self.assertIn("word ...", self.skill_of_mem_with("mem", "word " * 2000).description)

    def test_the_longest_description_is_within_the_limit(self):
        catalog = json.loads(self.output("mem-clap", "--agent-catalog"))
        root, command = catalog["commands"][0], catalog["commands"][-1]
        catalog["name"], root["summary"] = "x" * 2000, "y" * 2000
        for words in range(60, 80):
            catalog["commands"] = [root, {**command, "summary": "letters " * words}]
            self.skill_of(catalog)

    def test_the_guide_shows_what_is_printed(self):
        skill = ["agent-help", "skill"]
        self.assertEqual(self.output(*skill, "--", "mem-clap"), from_guide("markdown", "name: mem-clap"))
        self.assertEqual(self.output(*skill, "--agents-md", "--", "mem-clap"), from_guide("markdown", "program here"))
