import json
import re
from collections import Counter
from html import unescape
from types import SimpleNamespace

import pytest
from publishing.people import git

from course_tools.authoring.problem import Problem
from course_tools.errors import CourseError
from course_tools.papers.selection import topped_up

EXAM = ("exam", "--through", "02_signs")


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def words(path):
    return " ".join(unescape(re.sub(r"(?s)<style>.*</style>|<[^>]+>", " ", path.read_text())).split())


def sums_in(text):
    return re.findall(r"Subtract (\d+) from (\d+)", text)


def test_each_paper_has_its_own_numbers_and_a_key_that_fits_it(taught):
    taught.course(*EXAM, "--versions", 8, "--seed", 1, "--title", "A <b> test")
    asked, answers = [], []
    for version in range(1, 9):
        paper, key = (words(taught.root / f"papers/exam-{version}{end}.html") for end in ("", "-key"))
        [(b, a)] = [map(int, each) for each in sums_in(paper)]
        sign = "negative" if "What is -" in paper else "positive"
        letter = "abc"[re.findall("positive|negative|zero", paper).index(sign)]
        right, added = (f"{round(value / 3, 2):g}".replace("-", "−") for value in (a - b, a + b))
        assert f"1 {right} 2 ({letter}) Use this key" in key
        assert f"{right} 4 Right." in key and f"{added} 2, with working You added." in key
        assert ("Right. Accept" in key) == bool((a - b) % 3)
        assert re.search(r"\(.\) 0 Look at the sign", key)
        assert re.search(rf"Version {version} · \w{{4}}", paper)[0] in key
        assert "A <b> test" in paper and "carry 6 points" in paper and "Name" in paper
        assert not re.search("Worked|Telltale|Thirds|You added", paper)
        asked += sums_in(paper)
        answers.append(right)
    assert len(set(answers)) == 8
    taught.course("quiz", "01_sums", "--variants", 60, "--seed", 1)
    others = [
        "course_check/drills/01_sums.json",
        *(f"papers/quiz-01_sums-{end}" for end in ("sheet.html", "moodle.xml")),
    ]
    asked += [each for name in others for each in sums_in((taught.root / name).read_text())]
    assert len(set(asked)) == len(asked) == 8 + 6 + 1 + 60


def test_a_final_repeats_no_variant_of_a_midterm(taught):
    def asked(last):
        taught.course(
            "exam", "--through", last, "--problem", "sign", "--versions", 25, "--seed", last, "-o", last
        )
        return {re.search(r"What is (\S+)", words(each))[1] for each in taught.root.glob(f"{last}/*key.html")}

    assert len(asked("02_signs") | asked("03_bars")) == 50


def test_a_mock_gives_away_no_variant_of_an_exam(taught):
    def asked(name, *options):
        taught.course(*EXAM, "--problem", "sign", "--versions", 25, "--seed", name, "-o", name, *options)
        return {re.search(r"What is (\S+)", words(each))[1] for each in taught.root.glob(f"{name}/*key.html")}

    exam = asked("exam")
    assert exam & asked("other") and not exam & asked("mock", "--mock")


def test_a_mock_is_not_the_exam_under_another_title(taught):
    def asked(title):
        taught.course(*EXAM, "--seed", 1, "--title", title, "-o", title)
        return sums_in(words(taught.root / title / "exam-1.html"))

    assert asked("Mock") != asked("Midterm")


def test_a_lesson_may_have_a_dot_in_its_name(taught):
    taught.write_plan(lessons=["0.5_start", "01_sums"])
    assert "01_sums/" in taught.course("exam", "--from", "0.5_start", "--through", "01_sums", "--list")


def test_a_calculation_from_a_figure_has_room_and_partial_credit(taught):
    taught.course("exam", "--through", "03_bars", "--problem", "bars", "--versions", 1)
    assert re.search(r'(?s)<img alt="Bars .+height: 66mm', (taught.root / "papers/exam-1.html").read_text())
    assert "3, with working That is the mean." in words(taught.root / "papers/exam-1-key.html")


def test_the_seed_fixes_the_papers_and_without_one_they_cannot_be_foreseen(taught):
    def written(folder, *options):
        taught.course(*EXAM, "-o", folder, *options)
        return files(taught.root / folder)

    assert written("a") == written("a") != written("b")
    seed = json.loads(files(taught.root / "a")[".exam.papers.json"])["seed"]
    assert written("c", "--seed", seed) == files(taught.root / "a")
    taught.write_plan(lessons=["01_sums", "02_signs", "03_bars"], seed=seed)
    more = written("c", "--versions", 3)
    pages = {name: content for name, content in files(taught.root / "a").items() if name.endswith(".html")}
    assert pages.items() < more.items() and written("d")["exam-1.html"] == pages["exam-1.html"]
    assert not any(seed.encode() in content for content in pages.values())


def test_the_instructor_chooses_the_problems_and_the_length(taught):
    def asked(*options):
        said = taught.course("exam", "--through", "03_bars", "--versions", 1, "--replace", *options)
        return re.findall(r"(?m)^0\w+/(\w+)", said)

    assert asked("--list") == ["thirds", "sign", "bars"] and not (taught.root / "papers").exists()
    assert asked("--problem", "sign", "--problem", "01_sums/thirds") == ["thirds", "sign"]
    assert asked("--from", "02_signs", "--without", "03_bars") == ["sign"]
    assert asked("--problem", "thirds", "--minutes", 8) == ["thirds", "sign"]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (["--problem", "sing"], "The nearest is sign"),
        (["--from", "03_bars"], "comes after"),
        (["--from", "nothing"], "lists no lesson"),
        (["--minutes", 1], "No problem is left"),
        (["--problem", "thirds", "--minutes", 3], "take about 4 minutes"),
        (["--problem", "sign", "--versions", 99], r"02_signs/sign has only \d\d variants"),
    ],
)
def test_an_impossible_exam_is_refused(taught, options, told):
    with pytest.raises(CourseError, match=told):
        taught.course(*EXAM, *options)
    assert not (taught.root / "papers").exists()


@pytest.mark.parametrize("seed", "abc")
def test_the_default_covers_every_lesson_that_fits_and_balances_kinds(seed):
    kinds = {"calculation": 6, "figure": 2, "flaw": 3, "concept": 2}
    problems = [
        Problem(SimpleNamespace(__name__=kind), "", kind, f"{lesson}: Idea", 1, minutes)
        for lesson in "ABCDEFGHIJKL"
        for kind, minutes in kinds.items()
    ]
    assert len({each.lesson for each in topped_up([], problems, 30, seed)}) == 12
    long = topped_up([], problems, 100, seed)
    assert 78 < sum(each.minutes for each in long) <= 80
    for trait in ("lesson", "kind"):
        counts = Counter(getattr(each, trait) for each in long).values()
        assert max(counts) - min(counts) <= 2 and len(counts) == len(
            {getattr(each, trait) for each in problems}
        )


def test_nothing_in_the_folder_is_lost(taught):
    taught.write("papers/exam-notes.txt", "mine")
    taught.course(*EXAM, "--versions", 3, "--seed", 1)
    before = files(taught.root / "papers")
    with pytest.raises(CourseError, match="add --replace"):
        taught.course(*EXAM, "--seed", 2)
    assert files(taught.root / "papers") == before
    taught.course(*EXAM, "--seed", 2, "--replace")
    assert set(before) - set(files(taught.root / "papers")) == {"exam-3.html", "exam-3-key.html"}
    taught.edit("papers/exam-2.html", "Show your working", "No calculators")
    taught.write("own/.gitignore", "mine")
    before = files(taught.root / "papers")
    for folder in ("papers", "own"):
        with pytest.raises(CourseError, match="someone's own or was edited"):
            taught.course(*EXAM, "--seed", 3, "--replace", "-o", folder)
    assert files(taught.root / "papers") == before and files(taught.root / "own") == {".gitignore": b"mine"}


def test_papers_reach_neither_students_nor_git(taught, tmp_path):
    taught.course("handout", tmp_path / "out")
    taught.write("www/.site.json", "{}")
    (tmp_path / "link").symlink_to(tmp_path / "out")
    places = [tmp_path / "out/deep/er", tmp_path / "link", "www/x", "site", "feedback/x", "notebooks/x", "."]
    for place in places:
        for command in (EXAM, ("quiz", "01_sums")):
            with pytest.raises(CourseError, match=r"students get|Choose a folder of its own"):
                taught.course(*command, "-o", place)
    git(taught.root, "init")
    before = git(taught.root, "status", "--short", "--untracked-files")
    taught.course(*EXAM, "-o", "later/mid")
    taught.course("quiz", "01_sums")
    assert git(taught.root, "status", "--short", "--untracked-files") == before
    with pytest.raises(CourseError, match="holds exam or quiz papers"):
        taught.course("handout", "later")
