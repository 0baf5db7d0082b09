"""Writing the decks into a folder."""

from pathlib import Path

from course_tools.errors import CourseError
from course_tools.model.course import Course
from course_tools.model.sources import read_notebook
from course_tools.publishing.destination import SLIDES_RECORD, read_record, require_apart, update_folder
from course_tools.publishing.frames import lesson_figures, stills
from course_tools.publishing.slides.page import deck_files, shared_files
from course_tools.publishing.slides.source import SLIDES_FOLDER, Deck, deck_file, read_deck


def write_slides(course: Course, folder: Path, lesson: str | None, draw: bool) -> list[str]:
    """Write one lesson's deck, or all for None. Returns the lines to show."""
    require_apart(folder, course.root)
    record, files = read_record(folder / SLIDES_RECORD), shared_files()
    decks = {f"notebooks/{name}.ipynb": read_deck(course.root, name) for name in _chosen(course, lesson)}
    notebooks = {name: read_notebook(course.root / name) for name in decks}
    for name, deck in decks.items():  # so that a fault shows before minutes of drawing
        deck_files(course.root, deck, stills(notebooks[name]))
    for name, figures in lesson_figures(course.root, notebooks, draw, large_labels=True).items():
        files |= deck_files(course.root, decks[name], figures)

    rewritten = {name.split("/")[0] for name in files} | {deck.lesson for deck in decks.values()}
    others = {name for name in (*record.files, *record.unfinished) if name.split("/")[0] not in rewritten}
    changes = update_folder(folder / SLIDES_RECORD, record, files, True, spared=others if lesson else ())
    return [*(_summary(folder, deck) for deck in decks.values()), *changes.describe()]


def _chosen(course: Course, lesson: str | None) -> list[str]:
    names = [name for name in course.plan.lessons if deck_file(course.root, name).is_file()]
    if not names:
        raise CourseError(f"No lesson in course.toml has slides. Write them in {SLIDES_FOLDER}/LESSON.md.")
    if lesson is None:
        return names
    if lesson not in names:
        raise CourseError(f"No lesson {lesson!r} in course.toml has slides. Choose from: {', '.join(names)}.")
    return [lesson]


def _summary(folder: Path, deck: Deck) -> str:
    line = f"{folder / deck.lesson}.html: {len(deck.slides)} slides, {deck.minutes:g} minutes"
    if deck.class_minutes in (None, deck.minutes):
        return f"{line}."
    return f"{line}, but the class has {deck.class_minutes:g}."
