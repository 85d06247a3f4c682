"""Reading the pages of one file: each the right way up, and with the language packs that fit the file."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from litgit.convert.document import MissingProgramError
from litgit.convert.layout.model import Bitmap
from litgit.convert.layout.quality import FAIR_CONFIDENCE
from litgit.convert.ocr import languages
from litgit.convert.ocr.reading import Reading
from litgit.convert.ocr.tesseract import Glance, Tesseract
from litgit.convert.runner import ProgramFailedError

_MOST_PACKS_TRIED = 4
_FAIRLY_SURE_OF_SCRIPT, _SURE_OF_SCRIPT = 2.0, 5.0
_FULL_PAGE = 500  # characters
# A page read with less confidence than this may be in another script, or lying on its side or its head.
_LEGIBLE_CONFIDENCE = 70.0
_SECOND_LOOK = 0.8


class Scanner:
    def __init__(self, tesseract: Tesseract, render: Callable[[int, float], Bitmap], packs: str | None) -> None:
        self._tesseract = tesseract
        self._render = render
        self._glances: dict[int, Glance | None] = {}
        self._readings: dict[tuple[int, str], Reading] = {}
        self.packs = packs or _first_pack(tesseract.packs)
        self.failures: dict[int, str] = {}
        self.advice: str | None = None  # on a pack that would fit better
        self.lacks_script = False

    def name(self) -> str:
        """The engine, its version and the packs in use."""
        return f"{self._tesseract.name()} ({self.packs})"

    def read(self, number: int) -> Reading:
        """The page's reading. If tesseract fails on it, that is empty and the cause is among `failures`."""
        if (number, self.packs) not in self._readings:
            try:
                reading = Reading((), 0, 0) if number in self.failures else self._read_upright(number)
            except ProgramFailedError as error:
                self.failures[number], reading = str(error), Reading((), 0, 0)
            self._readings[number, self.packs] = reading
        return self._readings[number, self.packs]

    def read_again(self, number: int) -> Reading:
        """Another reading, at a lower resolution, which seldom makes the same mistakes as the first."""
        try:
            return self._tesseract.read(self._render(number, _SECOND_LOOK), self.packs, self.read(number).quarters)
        except ProgramFailedError:
            return Reading((), 0, 0)

    def choose_packs(self, samples: Sequence[int]) -> None:
        """Settle on the installed packs that read these pages best."""
        latin = languages.latin_pack(self._tesseract.packs)
        script, page = self._other_script(samples)
        if not script:
            self._fit_language(samples, latin)
            return
        first = self.packs
        trials = {first: self.read(page).confidence}
        for pack in [pack for pack in languages.packs_for(script) if pack in self._tesseract.packs][:_MOST_PACKS_TRIED]:
            self.packs = f"{pack}+{latin}" if latin and latin != pack else pack
            trials[self.packs] = self.read(page).confidence
        self.packs = max(trials, key=trials.__getitem__)
        if trials[self.packs] < FAIR_CONFIDENCE and languages.packs_for(script)[0] not in self._tesseract.packs:
            self._advise(script, page)

    def check_packs(self, samples: Sequence[int]) -> None:
        """Note it if the packs that were asked for are not for the script of these pages."""
        script, page = self._other_script(samples)
        if script and set(self.packs.split("+")).isdisjoint(languages.packs_for(script)):
            self._advise(script, page)

    def _other_script(self, samples: Sequence[int]) -> tuple[str | None, int]:
        """The script of the pages that read badly, unless it is Latin, and the fullest page in it."""
        # Detection is often wrong, so it is not asked about pages that read well.
        unclear = [number for number in samples if self.read(number).confidence < FAIR_CONFIDENCE]
        glances = {n: glance for n in unclear if 2 * len(unclear) >= len(samples) and (glance := self._glance(n))}
        glances = {n: glance for n, glance in glances.items() if _tells_script(glance, self.read(n))}
        votes: Counter[str] = Counter()
        for glance in glances.values():
            votes[glance.script] += round(10 * min(glance.script_confidence, _SURE_OF_SCRIPT))
        script = max(sorted(votes), key=votes.__getitem__, default=languages.LATIN)
        if not languages.packs_for(script):
            return None, 0
        return script, max((n for n in glances if glances[n].script == script), key=lambda n: self.read(n).length)

    def _advise(self, script: str, page: int) -> None:
        fitting = languages.packs_for(script)
        has_none = set(self.packs.split("+")).isdisjoint(fitting)
        self.lacks_script = has_none and self.read(page).confidence < _LEGIBLE_CONFIDENCE
        if fitting[0] in self._tesseract.packs:
            remedy = f"try --lang {fitting[0]}"
        else:
            remedy = f"install a language pack for that, such as {fitting[0]} ({languages.install_command(fitting[0])})"
        self.advice = f"it seems to be in {script} script: {remedy}"

    def _fit_language(self, samples: Sequence[int], latin: str | None) -> None:
        pack = languages.language_of(word.text for number in samples for word in self.read(number).words)
        if not pack or pack == latin:
            return
        if pack in self._tesseract.packs:
            self.packs = f"{pack}+{latin}" if latin else pack
        elif pack != "lat":  # which has no letters of its own
            self.advice = (
                f"its language seems to need tesseract's pack {pack}, without which accented letters are misread"
                f" ({languages.install_command(pack)})"
            )

    def _glance(self, number: int) -> Glance | None:
        if number not in self._glances and number not in self.failures:
            self._glances[number] = self._tesseract.glance(self._render(number, 1))
        return self._glances.get(number)

    def _read_upright(self, number: int) -> Reading:
        bitmap = self._render(number, 1)
        known = self._glances.get(number)
        reading = self._tesseract.read(bitmap, self.packs, known.quarters if known else 0)
        if not reading.words or known:
            return reading
        lying = [word for word in reading.words if word.bottom - word.top > 1.5 * (word.right - word.left)]
        on_its_side = 2 * sum(len(word.text) for word in lying) > reading.length
        if reading.confidence < _LEGIBLE_CONFIDENCE or on_its_side:
            glance = self._glance(number)
            if glance and glance.quarters != reading.quarters:
                turned = self._tesseract.read(bitmap, self.packs, glance.quarters)
                if turned.confidence > reading.confidence - 5:
                    return turned
        return reading


def _tells_script(glance: Glance, reading: Reading) -> bool:
    """Detection is as unsure of Chinese as of handwriting or a drawing, but only print fills a page with letters."""
    return reading.length >= _FULL_PAGE or (bool(reading.words) and glance.script_confidence >= _FAIRLY_SURE_OF_SCRIPT)


def _first_pack(installed: Collection[str]) -> str:
    pack = languages.latin_pack(installed) or next(iter(languages.readable_packs(installed)), None)
    if not pack:
        raise MissingProgramError(f"tesseract has no language pack: {languages.install_command(languages.ENGLISH)}")
    return pack
