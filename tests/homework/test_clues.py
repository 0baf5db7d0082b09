"""What the general rules say about wrong answers to exercises that list no mistakes."""

import ast
import linecache
import re

import numpy as np
import pytest

from course_check.calls import call_all
from course_check.clues.candidates import candidate_edits
from course_check.clues.code import Code, called
from course_check.clues.errors import TRANSLATIONS, translation
from course_check.compare import difference
from course_check.source import listings
from course_check.verdicts import examine, judge
from course_tools.authoring import Case, Exercise
from course_tools.authoring.checks import make_check


def scaled_totals(table, a):
    return table.sum(axis=1) / (2 * a)


TABLES = [
    [[1, 2, 4], [8, 5, 771]],
    [[1.5, 2], [-3, 7], [771, 0.5], [2, 9]],
    [[3, 1, 771], [1, 1, 2], [5, 0, 2]],
]
CASES = [Case(np.array(table), a) for table, a in zip(TABLES, [3, 7, 5])]


def check_of(secret=False):
    return make_check(Exercise("f", "", CASES, None), scaled_totals, CASES, secret)


def answer(body):
    """A function typed into a cell. Its body starts in line 2, and ` ; ` starts a new line."""
    source = "def f(table, a):\n" + "".join(f"    {line}\n" for line in body.split(" ; "))
    name = f"<cell {len(linecache.cache)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    variables = {"np": np, "example": np.ones((2, 3)), "results": []}
    exec(compile(source, name, "exec"), variables)
    return variables["f"]


RIGHT = "table.sum(axis=1) / (2 * a)"
ROWS = "out = [] ; for row in table: ;     "
READ = [
    ("t = list(table) ; for row in t: ;     t.pop() ; return np.sum(t, axis=1) / a", "shrinking list", 4),
    (f"t = {RIGHT} ; return t * (a > 0 & (a < 4)) + 1", "precedence", 3),
    ("return table.sum(axis=1) / 6", "unused parameter", None),
    (f"a = 3 ; return {RIGHT}", "unused parameter", 2),
    ("return example.sum(axis=1) / (2 * a)", "notebook variable", 2),
    ("for row in table: ;     results.append(sum(row) / (2 * a)) ; return results", "notebook variable", 3),
    ("return table[:, :2].sum(axis=1) / (2 * a)", "copied number", 2),
    (ROWS + "out.append(sum(row) / (2 * a)) ;     return out", "return in loop", 5),
    ("t = 0 ; " + ROWS + "for x in row: t += x ;     out.append(t / (2 * a)) ; return out", "never reset", 2),
    (ROWS + "t = 0 ;     for x in row: t = x ;     out.append(t / (2 * a)) ; return out", "overwritten", 5),
    (
        "for row in table: ;     out = [] ;     out.append(sum(row) / (2 * a)) ; return out",
        "reset in loop",
        3,
    ),
    ("low = np.inf ; for r in table: ;     if r[0] < low: best = r ; return best / a", "never updated", 4),
    ("t = table.sum(axis=1) ; t / (2 * a) ; return t", "thrown away", 3),
    ("t = table.sum(axis=1) ; for x in t: x = x / (2 * a) ; return t", "thrown away", 3),
    (ROWS + "out = out.append(sum(row) / (2 * a)) ; return out", "none kept", 4),
    ("t = 0 ; for a in table.T: t = t + a ; return t / (2 * a)", "hidden parameter", 3),
    ("return table.sum(axis=1) / 2 * a", "precedence", 2),
    ("return table.sum(axis=1) / (4 * a * a) ** 1/2", "precedence", 2),
    ("return table.sum(axis=1) * a / (2 * a^2)", "caret", 2),
    ("t = 0 ; for column in table.T: ;     t =+ column ; return t / (2 * a)", "operator", 4),
    (
        "t = [[0]] * len(table) ; for i, r in enumerate(table): t[i][0] += sum(r) / a ; return t",
        "shared rows",
        2,
    ),
    ("t, n = 0, 0 ; " + ROWS + "for x in row: t += x ;     out.append(t / a) ; return out", "never reset", 2),
    ("t = table[:, 0] / a ; for c in table.T: ;     t[0] = c[0] ; return t", "overwritten", 4),
    ("b = 9 ; for r in table: ;     if a and r[0] < b: best = r ; return best", "never updated", 4),
    (f"return -1**2 * {RIGHT}", "precedence", 2),
    ("i = 0 ; " + ROWS + "out.append(sum(table[i]) / (2 * a)) ; return out", "never updated", 2),
]
RUN_AGAIN = [
    (f"t = {RIGHT} ; return [t[0]] + t[1:]", "not joined", 3),
    (
        "out = [] ; for i in range(len(table)): ;     out.append(sum(table[0]) / (2 * a)) ; return out",
        "edit",
        4,
    ),
    ("t = 0 ; for c in table.T: ;     b = c / (2 * a) ; t = t + b ; return t", "overwritten", None),
    ("for c in table.T: ;     s = table[:, 0] + c ;     t = s / (2 * a) ; return t", "overwritten", None),
    ("t = 0 ; for c in table.T: ;     b = c / (2 * a) ;     b = b + 0 ; t = t + b ; return t", "edit", 6),
    ("u = table[:, :1].mean(1) ; v = table[:, 1:].mean(1) ; u = u + v ; return u / (2 * a)", "edit", 3),
    ("t = table[:, 0].copy() ; t[:] = " + RIGHT + " ; return t", "truncated", 2),
    ("first = table[:, :1] ; t = first + table[:, 1:].sum(axis=1) ; return t[0] / (2 * a)", "broadcast", 3),
    (f"t = {RIGHT} ; table[0, 0] = 0 ; return t", "modified", 3),
    ("b = 2 * a ; t = table.sum(axis=0) ; return t / b", "edit", 3),
    ("b = 2 * a ; t = table[:, 1:].sum(axis=1) ; return t / b", "edit", 3),
]


def first_clue(verdict):
    rule, _, line, _ = verdict.clues[0]
    return rule, int(re.search(r"\d+", line)[0]) if line else None


@pytest.mark.parametrize(("body", "rule", "line"), READ)
def test_the_code_is_read_even_outside_the_student_s_process(body, rule, line):
    check = check_of()
    assert first_clue(judge(check, call_all(answer(body), check["cases"], []))) == (rule, line)


@pytest.mark.parametrize(("body", "rule", "line"), RUN_AGAIN)
def test_running_it_again_finds_the_line(body, rule, line):
    assert first_clue(examine(check_of(), answer(body))) == (rule, line)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return table.sum(axis=1) / sqrt(4 * a * a)", "`sqrt`, which needs `np.` in front"),
        ("t = table[:, 0] * 1.0 ; for c in table.T: t += c ; return t / (2 * a)", "what `t` starts from"),
        (
            "u = table.sum(axis=0) / 4 ; v = table.sum(axis=0) / 4 ; return (u + v) / a",
            "the axis along which `sum` works, here and where you repeat it",
        ),
        ("t = table.sum(axis=1) / 2 ; return t if a else 0", "a factor that is missing"),
        ("return (table.sum(axis=1) - table[0, 0] + table[:, 0]) / (2 * a)", "Look at its"),
        ("return table[np.arange(len(table) - 1)].sum(axis=1) / (2 * a)", "the number 1"),
    ],
)
def test_the_edit_that_is_named_is_the_natural_one(body, words):
    assert words in examine(check_of(), answer(body)).message


@pytest.mark.parametrize(
    "body",
    [
        "u = table[:, :1].T.sum(axis=1) ; v = table[:, 1:].T.sum(axis=1) ; return (u + v) / (2 * a)",
        "t = table.sum(axis=1) ; b = a ; return t / b / 7",
        "t = -table.std(axis=1) / a ; t = np.log(t) ; return t",
    ],
)
def test_no_line_is_guessed(body):
    verdict = examine(check_of(), answer(body))
    assert not verdict.passed and not any(clue.line for clue in verdict.clues)


def total_and_peak(table, a):
    return table.sum() / a, table.max() / a


def two_part_check(*mistakes):
    exercise = Exercise("f", "", CASES, None)
    for mistake in mistakes:
        exercise.mistake("That is the spread.")(mistake)
    return make_check(exercise, total_and_peak, CASES, secret=False)


def spread_for_peak(table, a):
    return table.sum() / a, table.std() / a


@pytest.mark.parametrize(("mistakes", "rules"), [([], []), ([spread_for_peak], ["partly known"])])
def test_of_two_faults_only_a_known_one_is_named(mistakes, rules):
    verdict = examine(two_part_check(*mistakes), answer("t = table.mean() / a ; return t, table.std() / a"))
    assert [clue.rule for clue in verdict.clues if clue.rule != "factor"] == rules
    assert "line 2" not in verdict.message
    assert ("the spread" in verdict.message) == bool(mistakes)


def test_each_of_the_mistakes_that_share_a_hint_can_be_named_beside_another_fault():
    def half_spread_for_peak(table, a):
        return table.sum() / a, table.std() / a / 2

    check = two_part_check(spread_for_peak, half_spread_for_peak)
    assert "the spread" in examine(check, answer("t = table.mean() / a ; return t, table.std() / a")).message


def knowing(mistake):
    exercise = Exercise("f", "", CASES, None)
    exercise.mistake("A hint.")(mistake)
    return make_check(exercise, scaled_totals, CASES, secret=False)


def undivided(table, a):
    return table.sum(axis=1)


def spreads(table, a):
    return table.std(axis=1) / (2 * a)


def multiplied(table, a):
    return table.sum(axis=1) * (2 * a)


@pytest.mark.parametrize(
    ("mistake", "body", "is_named"),
    [
        (multiplied, "t = table.sum(axis=0) ; return t * (2 * a)", True),
        (spreads, "t = table.std(axis=0) ; return t / (2 * a)", False),
    ],
)
def test_a_known_mistake_that_an_edit_leaves_is_named_only_if_a_second_mends_it(mistake, body, is_named):
    verdict = examine(knowing(mistake), answer(body))
    assert ("A hint" in verdict.message) == is_named
    assert not any(clue.line for clue in verdict.clues)


def test_of_two_faults_the_one_that_more_cases_wait_for_is_found():
    body = "b = 2 * a ; t = table.sum(axis=0) ; return np.floor(t * 10) // 10 / b"  # which spoils one case
    assert first_clue(examine(check_of(), answer(body))) == ("partial edit", 3)


def test_an_edit_that_cuts_the_faulty_line_off_is_not_blamed():
    body = "b = np.cos(a) ; t = table.sum(axis=1) ; return t / b"
    clues = examine(knowing(undivided), answer(body)).clues
    assert not any(clue.line or clue.rule == "mistake left" for clue in clues)


def test_an_edit_that_spoils_a_right_number_is_not_blamed():
    def mean_and_spread(table, a):
        return table.mean() / a, table.std() / a

    body = "t = table.sum() / a ; return t, table.std() / a"  # a mean in line 2 would give the known mistake
    clues = examine(two_part_check(mean_and_spread), answer(body)).clues
    assert not any(clue.line or clue.rule == "mistake left" for clue in clues)


@pytest.mark.parametrize(("factor", "is_named"), [("len(table)", True), ("1.7", False)])
def test_a_known_mistake_is_named_beside_a_size_that_multiplies_it(factor, is_named):
    check = knowing(spreads)
    outcomes = call_all(answer(f"return table.std(axis=1) / (2 * a) * {factor}"), check["cases"], [])
    assert ("A hint" in judge(check, outcomes).message) == is_named


def test_steps_end_the_search_and_its_endless_loops_without_a_clock(monkeypatch):
    monkeypatch.setattr("course_check.clues.experiments.SLOW_SECONDS", np.inf)
    function = answer("i = 0 ; while i < 3: i += 1 ; return table[:, 1:].sum(axis=1) / (2 * a)")
    assert first_clue(examine(check_of(), function)) == ("edit", 4)
    monkeypatch.setattr("course_check.clues.repairs.SEARCH_STEPS", 500)
    assert not any(clue.line for clue in examine(check_of(), function).clues)


def test_a_total_that_is_returned_too_soon_is_not_also_said_to_need_a_reset():
    body = "t = 0 ; for c in table.T: ;     for x in c: t += x ;     return np.full(len(table), t / a)"
    assert [clue.rule for clue in examine(check_of(), answer(body)).clues] == ["return in loop"]


def test_a_count_that_is_compared_with_a_fraction_is_taken_for_a_length():
    cases = [Case(np.array([0.1, 0.2]), 0.5), Case(np.array([3.0, 4.0]), 2.5)]
    check = make_check(Exercise("f", "", cases, None), lambda table, a: np.hypot(*table) < a, cases, False)
    assert first_clue(examine(check, answer("return len(table) < a"))) == ("len for length", 2)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return (table / a).T", "is transposed"),
        ("t = table / a ; t[0] = 1 ; return t", "wrong only in its first row"),
        ("t = table / a ; t[:, -1] = 1 ; return t", "wrong only in its last column"),
    ],
)
def test_a_table_is_compared(body, words):
    check = make_check(Exercise("f", "", CASES, None), lambda table, a: table / a, CASES, secret=True)
    assert words in examine(check, answer(body)).message


def test_a_number_that_follows_from_a_choice_does_not_name_a_known_mistake():
    def worst_row(table, a):
        return int(table.std(axis=1).argmax()), table.std(axis=1).max() / a

    def best_row(table, a):
        return int(table.std(axis=1).argmin()), table.std(axis=1).min() / a

    exercise = Exercise("f", "", CASES, None)
    exercise.mistake("A hint.")(best_row)
    check = make_check(exercise, worst_row, CASES, secret=True)
    assert "A hint" not in examine(check, answer("return 7, table.std(axis=1).min() / a")).message


@pytest.mark.parametrize("otherwise", ["table[:, 0]", "table[99]"])
def test_shapes_that_meet_in_one_case_only_are_not_blamed(otherwise):
    body = f"t = table[:, :1] if a == 3 else {otherwise} ; u = t + np.cos(table[:, 1]) ; return u / a"
    assert "broadcast" not in [clue.rule for clue in examine(check_of(), answer(body)).clues]


def test_a_label_is_not_blamed_when_further_cases_fail_without_it():
    check = check_of() | {"labels": ["", "an entry is negative", ""]}
    function = answer("return np.abs(np.fabs(table)).sum(axis=1) / (2 * a)")
    assert "except when an entry is negative" in examine(check, function).message
    tall = make_check(Exercise("f", "", [], None), scaled_totals, [Case(-np.ones((5, 2)), 2)], secret=False)
    check["extra_cases"] = {"cases": tall["cases"], "expected": tall["expected"], "labels": [""]}
    assert "except" not in examine(check, function).message


def test_the_search_for_an_edit_changes_nothing_and_gives_nothing_away(capfd):
    function = answer("i = 0 ; while i < 1: i += 1 ; print(i) ; return table.sum(axis=0) / (2 * a)")
    code, variables = function.__code__, dict(function.__globals__)
    message = examine(check_of(), function).message
    assert "the axis along which `sum` works" in message
    assert not re.search("axis=-?1", message)
    assert (function.__code__, function.__globals__, capfd.readouterr().out) == (code, variables, "")


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("-t", "has the wrong sign"),
        ("-t * len(table)", "is −n times the expected one, where n is the number of rows of table"),
        ("t * a * a", "is n² times the expected one, where n is a"),
        ("t * 2", "is 2 times"),
        ("t + 1", "is too large by 1"),
        ("t[::-1]", "reverse order"),
        ("np.roll(t, 1)", "shifted by one"),
        ("t.astype(int)", "lost its fractions"),
        ("np.append(0, t[1:])", "wrong only in its first entry"),
        ("t[:-1]", "lacks its last entry"),
        ("t[:, None]", "only its shape"),
        ("np.outer(t, t)", "square table where a vector belongs"),
    ],
)
def test_the_result_is_compared(result, words):
    check = check_of()
    outcomes = call_all(answer(f"t = {RIGHT} ; return {result}"), check["cases"], [])
    assert words in judge(check, outcomes).message


@pytest.mark.parametrize(
    "body", [each[0] for each in READ + RUN_AGAIN] + [f"return {RIGHT} * 771", f"return {RIGHT} + 771"]
)
def test_a_hidden_check_repeats_nothing_that_the_answer_s_process_wrote(body):
    check = check_of(secret=True)
    outcomes = call_all(answer(body), check["cases"], [])
    outcomes[0]["code"] = [{"first": 771, "text": "def f771(x771): return 771 ^ 2", "notebook_data": {}}]
    outcomes[0] |= {"line": "771", "inside": "771", "shapes": "771", "message": "771"}
    assert "771" not in judge(check, outcomes).message


@pytest.mark.parametrize(
    "code", [7, [{}], [{"first": 10**12, "text": ""}], [{"first": 1, "text": "(" * 5000}]]
)
def test_forged_code_does_not_disturb_the_verdict(code):
    check = check_of()
    outcomes = call_all(answer("return table[:, 0] * a"), check["cases"], [])
    outcomes[0]["code"] = code
    assert judge(check, outcomes).cause == "value"


@pytest.mark.parametrize("secret", [False, True])
def test_failing_cases_are_named_by_their_labels(secret):
    check = check_of(secret) | {"labels": ["", "an entry is negative", ""]}
    outcomes = call_all(answer("return abs(table).sum(axis=1) / (2 * a)"), check["cases"], [])
    assert "right, except when an entry is negative." in judge(check, outcomes).message
    assert "except" not in judge(check | {"labels": ["x", "x", ""]}, outcomes).message


@pytest.mark.parametrize(
    ("labels", "named"),
    [
        (["", "a is large", "the table is square"], []),
        (["", "a is large", "a is large and the table is square"], ["a is large"]),
        (["a is large and odd", "a is large", "a is large"], []),
    ],
)
def test_only_a_condition_that_all_failing_cases_share_is_named(labels, named):
    check = check_of() | {"labels": labels}
    outcomes = call_all(answer("return table.sum(axis=1) / (2 * min(a, 3.5))"), check["cases"], [])
    assert re.findall(r"except when (.*)\.", judge(check, outcomes).message) == named


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("if table > 0: pass", "One True or False"),
        ("np.ones((2, 3)) + np.ones(2)", "lines their shapes up"),
        ("np.ones((2, 3)) @ np.ones(2)", "matrix product"),
        ("np.dot(np.ones((2, 3)), np.ones(2))", "matrix product"),
        ("np.ones(2) ^ 2", "not a power"),
        ("np.ones(2) > 1 & np.ones(2)", "other than True, False"),
        ("table[2 / 2]", "whole number"),
        ("[1, 2][2 / 2]", "whole number"),
        ("range(a / 2)", "whole number"),
        ("table[0, 0, 0]", "fewer axes"),
        ("table[99]", "past the end"),
        ("[1][0, 0]", "one index at a time"),
        ("np.zeros(2, 3)", "expects a `dtype`"),
        ("x = np.arange(2) ; x += 0.5", "holds whole numbers"),
        ("np.concatenate(np.ones(2), np.ones(2))", "where one whole number"),
        ("np.max(0, table)", "where one whole number"),
        ("2(a)", "call a function"),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_real_exceptions_are_translated(body, words):
    [outcome] = call_all(answer(body), check_of()["cases"][:1], [])
    assert words in translation(outcome)
    assert translation(outcome) in TRANSLATIONS.values()


def test_an_error_shows_the_shapes_in_its_line():
    message = examine(check_of(), answer("t = table.sum(axis=1) ; return table / t / a")).message
    assert "table (2, 3),  t (2,)" in message


def test_no_edit_puts_a_list_into_itself():
    body = (
        "out = [] ; for row in table: ;     out.append(row) ;     out.append(out[0]) ; return np.array(out)"
    )
    code = Code(listings(answer(body))[0])
    stored = {node.args[0] for node in code.nodes if called(node) == "append"}
    tried = [edit for edit, _ in candidate_edits(code) if edit.node in stored]
    assert tried
    for _, _, value in [change for edit in tried for change in edit.changes]:
        assert "out" not in (value if isinstance(value, str) else [ast.unparse(each) for each in value])


def test_a_running_value_that_fades_is_not_said_to_need_a_reset():
    body = "v = 0 ; " + ROWS + "for x in row: v = 0.9 * v + x ;     out.append(v / a) ; return out"
    assert "never reset" not in [clue.rule for clue in examine(check_of(), answer(body)).clues]


def test_rounding_noise_is_not_called_a_factor():
    assert not examine(check_of(), answer(f"return {RIGHT} * 1e-16 * np.pi")).clues


def test_one_wrong_matrix_in_a_list_is_named_though_the_right_ones_have_one_shape():
    found = difference([np.eye(2), np.ones((2, 3))], [np.eye(2), np.eye(2)], 1e-6, 0)
    assert found.detail == "Item [1] of your result has shape (2, 3); it should have shape (2, 2)."


def shown_a(message):
    return int(re.search(r"(?m)^  a +(\d)$", message)[1])


@pytest.mark.parametrize(
    ("body", "rule", "a"),
    [
        (f"t = {RIGHT} ; if a == 7: table[0, 0] = 0 ; return t + 1", "modified", 7),
        (
            f"t = np.zeros(len(table), int if a == 7 else float) ; t[:] = {RIGHT} ; return t + 1",
            "truncated",
            7,
        ),
        ("t = table.sum(axis=0) / (2 * a) ; return t * np.cos(a != 5)", "partial edit", 5),
    ],
)
def test_the_case_that_is_shown_is_one_in_which_the_clue_can_be_seen(body, rule, a):
    verdict = examine(check_of(), answer(body))
    assert (verdict.clues[0].rule, shown_a(verdict.message)) == (rule, a)


def test_the_case_that_is_shown_has_the_wrong_item_and_a_clue_to_other_cases_is_left_out():
    body = "return table.sum() / a * (2 if a > 3 else 1), table.max() / a + (0 if a > 3 else np.pi)"
    check = two_part_check()
    verdict = judge(check, call_all(answer(body), check["cases"], []))
    assert [clue.text for clue in verdict.clues] == [
        "The first item of your result is 2 times the expected one."
    ]
    assert shown_a(verdict.message) > 3


def names_a_mistake(result, expected, table, a):
    return "undivided" if a == 7 else "Something else is wrong."


def test_the_case_that_is_shown_is_one_in_which_the_judge_named_the_mistake():
    exercise = Exercise("f", "", CASES, None, judge=names_a_mistake)
    exercise.mistake("A hint.")(undivided)
    message = examine(make_check(exercise, scaled_totals, CASES, False), answer("return table / a")).message
    assert message.startswith("A hint.") and shown_a(message) == 7


def test_a_clue_that_only_the_extra_cases_bear_out_is_not_given():
    check = check_of()
    tall = make_check(Exercise("f", "", [], None), scaled_totals, [Case(np.ones((5, 2)), 9)], secret=False)
    check["extra_cases"] = {"cases": tall["cases"], "expected": tall["expected"], "labels": [""]}
    verdict = examine(check, answer(f"t = {RIGHT} ; return t - 1 if a == 9 else np.cos(a)"))
    assert not verdict.passed and not verdict.clues
