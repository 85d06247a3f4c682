"""A small library that meets the contract, for tests to break."""

import os

from harness import Place

NAME = "tide-expert"
ROOT = f".agents/skills/{NAME}"
DESCRIPTION = "description: Reasons about tides as two harbour pilots do. Use it for questions on passage planning."
MASTER = f"""---
name: {NAME}
{DESCRIPTION}
---

# Tide expert

## How I read a question

I first ask where the boat is, and when it must arrive.

## Loading depth (host-agent note)

| Trigger | Reference |
|---|---|
| Heights | [Tides](references/reference-holm-tides.md) |
| Streams | [Streams](references/reference-ek-streams.md) |

**Books**: 2
"""
REFERENCE = """# {title} — {author}
**Format**: md | **Pages**: 90 | **Sections**: 4 | **Depth**: study

## Mental Model (read first)

Water moves to a timetable. A pilot reads it before the chart.

## Frameworks & Structure

- **Rule of twelfths**: the level changes by one, two, three, three, two and one twelfths of the range in successive
  hours. Use it between tabulated times, where the curve is regular, and distrust it in estuaries with a double high.

## Worked Example

A boat that draws two metres waits three hours for the bar.

## Decision Rules & Judgment

- When the range is in doubt, assume springs.

## Key Takeaways

1. Read the table.
2. Allow a margin.
3. Leave early.
"""
HOLM, EK = "references/reference-holm-tides.md", "references/reference-ek-streams.md"


class SoundLibrary(Place):
    def __init__(self, path, layout="nested"):
        super().__init__(path)
        self.root = f"{ROOT}/" if layout == "nested" else ""
        shelf = "" if layout == "oldest" else "references/"
        for name, text in {
            "SKILL.md": MASTER,
            HOLM: REFERENCE.format(title="Tides of the North: A Pilot's Guide", author="Karin Holm"),
            EK: REFERENCE.format(title="Streams", author="Åke Ek"),
        }.items():
            self.write(self.root + name.replace("references/", shelf), text.replace("references/", shelf))
        if layout == "published-repo":
            self.publish(NAME)

    def publish(self, name):
        for file in ("AGENTS.md", "README.md", "LICENSE", ".gitignore", "fidelity-ledger/notes.md"):
            self.write(file, "Tides.\n")
        (self / ".agents/skills").mkdir(parents=True)
        os.symlink("../..", self / f".agents/skills/{name}")

    def change(self, name, old, new):
        """`name` is from the skill's root."""
        text = self.read(self.root + name)
        assert old in text
        self.write(self.root + name, text.replace(old, new))

    def append(self, name, text):
        self.write(self.root + name, self.read(self.root + name) + text)
