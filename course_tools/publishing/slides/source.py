"""Reading a deck: Markdown in which a heading starts a slide and a line in square brackets is a direction."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from course_tools.errors import CourseError

SLIDES_FOLDER = "sources/slides"
HEADING = re.compile(r"(##?)\s+(\S.*)")
DIRECTION = re.compile(r"\[([A-Za-z]+)(?:\s*:\s*(.*?))?\s*\]")
MINUTES = re.compile(r"(\d{1,3}(?:\.\d+)?)\s*min")
FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
DIRECTIONS = (
    "[step], [left], [right], [below], [figure: FIRST WORDS], [slider: LABEL = STOP], [poll], "
    "[notes: N min], [class: N min]"
)


@dataclass
class Block:
    kind: Literal["text", "figure", "poll"]
    text: str  # Markdown, or the start of a figure's description
    area: str  # top, left, right or below
    step: int  # 0 shows from the start
    line: int
    starts: dict[str, str] = field(default_factory=dict)  # where a figure's sliders start, by their labels


@dataclass
class Slide:
    headline: str
    is_title: bool
    blocks: list[Block] = field(default_factory=list)
    notes: str = ""
    minutes: float | None = None


@dataclass
class Deck:
    lesson: str
    slides: list[Slide] = field(default_factory=list)
    class_minutes: float | None = None

    @property
    def minutes(self) -> float:
        return round(sum(slide.minutes or 0 for slide in self.slides), 6)

    def fault(self, line: int, message: str) -> CourseError:
        return CourseError(f"{SLIDES_FOLDER}/{self.lesson}.md, line {line}: {message}")


def deck_file(root: Path, lesson: str) -> Path:
    return root / SLIDES_FOLDER / f"{lesson}.md"


def read_deck(root: Path, lesson: str) -> Deck:
    try:
        return parse_deck(lesson, deck_file(root, lesson).read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise CourseError(f"{SLIDES_FOLDER}/{lesson}.md is not in UTF-8. Save it in that encoding.") from None


def parse_deck(lesson: str, source: str) -> Deck:
    reader = _Reader(Deck(lesson))
    for line in source.split("\n"):
        reader.read(line)
    reader.require_closed()
    if not reader.deck.slides:
        raise reader.deck.fault(1, "start the deck with its title, as `# Title`.")
    return reader.deck


class _Reader:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.line = self.step = self.opened_at = 0
        self.area = "top"
        self.opener = ""  # of the code or formula that this line is inside

    @property
    def slide(self) -> Slide:
        if not self.deck.slides:
            raise self.deck.fault(self.line, "start the deck with its title, as `# Title`.")
        return self.deck.slides[-1]

    def read(self, line: str) -> None:
        self.line += 1
        bare = line.strip()
        if self.opener and self.opener != "$$":
            if bare.startswith(self.opener) and FENCE.fullmatch(bare):
                self.opener = ""
            self.add_text(line)
        elif heading := HEADING.fullmatch(line.rstrip()):
            self.require_closed()
            self.deck.slides.append(Slide(heading[2], is_title=heading[1] == "#"))
            self.area, self.step = "top", 0
        elif self.opener and bare == "[step]" and self.slide.minutes is None:
            self.step += 1
            self.slide.blocks[-1].text += rf"\class{{step-{self.step}}}{{}}"  # deck.js finds this mark's row
        elif direction := DIRECTION.fullmatch(bare):
            self.require_closed()
            self.follow(direction[1].lower(), direction[2])
        elif bare or self.deck.slides:
            if fence := FENCE.match(bare):
                self.opener, self.opened_at = fence[0], self.line
            elif bare.count("$$") % 2:
                self.opener, self.opened_at = "" if self.opener else "$$", self.line
            self.add_text(line)

    def require_closed(self) -> None:
        if self.opener:
            raise self.deck.fault(self.opened_at, f"this {self.opener} is never closed.")

    def follow(self, name: str, detail: str | None) -> None:
        if self.slide.minutes is not None:
            raise self.deck.fault(self.line, f"[{name}] follows the notes, which must end their slide.")
        minutes = MINUTES.fullmatch(detail or "")
        match name, detail:
            case "step", None:
                self.step += 1
            case "left" | "right" | "below", None:
                self.area = name
            case "figure", str(start) if start:
                self.slide.blocks.append(Block("figure", start, self.area, self.step, self.line))
            case "slider", str(setting) if "=" in setting:
                if not self.slide.blocks or self.slide.blocks[-1].kind != "figure":
                    raise self.deck.fault(self.line, "put [slider] straight after its [figure].")
                label, _, stop = setting.rpartition("=")
                self.slide.blocks[-1].starts[label.strip()] = stop.strip()
            case "poll", None:
                self.slide.blocks.append(Block("poll", "", self.area, self.step, self.line))
                self.step += 1  # its answer
            case "notes", _ if minutes:
                self.slide.minutes = float(minutes[1])
            case "class", _ if minutes:
                self.deck.class_minutes = float(minutes[1])
            case _:
                raise self.deck.fault(self.line, f"a line in square brackets must be one of {DIRECTIONS}.")

    def add_text(self, line: str) -> None:
        blocks = self.slide.blocks
        if self.slide.minutes is not None:
            self.slide.notes += f"{line}\n"
        elif blocks and blocks[-1].kind == "text" and self.continues(blocks[-1]):
            blocks[-1].text += f"{line}\n"
        elif line.strip():
            blocks.append(Block("text", f"{line}\n", self.area, self.step, self.line))

    def continues(self, block: Block) -> bool:
        """Steps inside a formula do not end its block."""
        same_step = block.step == self.step or rf"\class{{step-{self.step}}}" in block.text
        return block.area == self.area and same_step
