"""The optional programs that some files need."""

import shutil
import sys
from dataclasses import dataclass

from litgit.convert.document import MissingProgramError

# What each is for, and its package for apt, Homebrew and winget.
_PROGRAMS = {
    "tesseract": ("OCR of scans", "tesseract-ocr", "tesseract", "UB-Mannheim.TesseractOCR"),
    "djvused": ("DjVu documents", "djvulibre-bin", "djvulibre", "DjVuLibre.DjView"),
    "ebook-convert": ("MOBI and AZW books", "calibre", "--cask calibre", "calibre.calibre"),
}


@dataclass(frozen=True)
class Program:
    name: str
    purpose: str
    present: bool
    install: str


def find_program(name: str) -> Program:
    purpose, apt, brew, winget = _PROGRAMS[name]
    commands = {"darwin": f"brew install {brew}", "win32": f"winget install {winget}"}
    return Program(name, purpose, shutil.which(name) is not None, commands.get(sys.platform, f"sudo apt install {apt}"))


def optional_programs() -> list[Program]:
    return [find_program(name) for name in _PROGRAMS]


def require_program(name: str) -> None:
    program = find_program(name)
    if not program.present:
        raise MissingProgramError(f"needs the program {name}, which is not installed: {program.install}")
