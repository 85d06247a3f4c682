"""A small finished library, and the steps of its evaluation, in this process."""

import json
from dataclasses import dataclass

from scripted_examinee import examinee

from litgit.libraries.layout import SUITE, nested_library
from litgit.libraries.manifest import BookEntry, Manifest, save_manifest
from litgit.libraries.markdown import to_write
from litgit.libraries.suite import freeze_suite
from litgit.models.model import Reply
from litgit.skill.evaluating.grading import grade_answers, plan_grades
from litgit.skill.evaluating.predicting import answer_suite, plan_answers
from litgit.skill.evaluating.report import evaluation_report
from litgit.skill.evaluating.suites import make_suite

TIDES = "references/reference-holm-tides.md"
BOOK = BookEntry(slug="holm-tides", reference=TIDES, title="Tides of the North")
PURPOSE = "Plan coastal passages"
MASTER_TEXT = f"---\nname: pilot\n---\nI read the water first.\n\n## Loading depth\n[Tides]({TIDES})\n"
REFERENCE_TEXT = """# Tides of the North

## Mental Model
Water lags the moon.

## Frameworks & Structure
### Twelfths
Half the range runs in two hours.
### Overfalls
Wind against tide heaps the sea.

## Decision Rules & Judgment
Never on a falling tide.
"""


@dataclass
class Scripted:
    """A model with no server. Its script may raise."""

    script: object = examinee
    name: str = "examinee"
    context_tokens: int = 32_000
    settings: str = "temperature 0"

    def __post_init__(self):
        self.asked = []

    def chat(self, messages, *, max_tokens, wants_json=False):
        self.asked.append(list(messages))
        said = self.script(messages)
        return Reply(said if isinstance(said, str) else json.dumps(said))


def library_in(folder, *, written=True):
    library = nested_library(folder / "pilot", "pilot")
    library.write(library.in_root("SKILL.md"), MASTER_TEXT)
    library.write(library.in_root(TIDES), to_write("all of it"))
    library.write(SUITE, make_suite(PURPOSE, [BOOK], None))
    save_manifest(library, Manifest(purpose=PURPOSE, books=[BOOK]))
    freeze_suite(library)
    if written:
        library.write(library.in_root(TIDES), REFERENCE_TEXT)
    return library


def edit_json(file, change):
    value = json.loads(file.read_bytes())
    change(value)
    file.write_text(json.dumps(value, indent=1))


def answered(library, model=None, *, give_up=False, **options):
    return answer_suite(plan_answers(library, model or Scripted(), **options), give_up=give_up)


def graded(library, model=None, **options):
    grade_answers(plan_grades(library, model or Scripted(name="judge"), **options))
    return evaluation_report(library)


def evaluated(library, model=None, **options):
    answered(library, model, **options)
    return graded(library)
