"""The proof that a lesson's problems are sound, whatever numbers they draw."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, get_args

import numpy as np

from course_tools.authoring.problem import MOST_DRAWS, SEEDS, Kind, Problem, Variant
from course_tools.authoring.problem_bank import Pool, variants
from course_tools.authoring.sections import lesson_sections, review_faults
from course_tools.errors import require_no_faults
from course_tools.model.course import Course

PROOF_DRAWS = MOST_DRAWS // 10  # so that a problem that passes finds numbers for other seeds too
FEWEST_VARIANTS = 60
COMMONEST_SHARE = 0.6  # of the seeds that may have one answer, or it could be learnt by heart
FEWEST_SLIPS = 2


def require_sound(course: Course, problems: Sequence[Problem]) -> None:
    sections = lesson_sections(course) if problems else []
    found = [f"{each.full_name}: {fault}" for each in problems for fault in faults(each, sections)]
    require_no_faults("These problems are not sound:", found)


def sound_variants(problem: Problem, pool: Pool, seed: int | str = 0) -> Iterator[Variant]:
    """The proof cannot try every seed, so each variant that reaches a student is checked itself."""
    return (variant for variant in variants(problem, pool, seed) if not _variant_fault(variant))


def faults(problem: Problem, sections: Sequence[str]) -> Iterator[str]:
    yield from review_faults(problem.review, sections)
    if problem.kind not in get_args(Kind):
        yield f"its kind must be one of {', '.join(get_args(Kind))}."
    if problem.difficulty not in (1, 2, 3):
        yield "its difficulty must be 1, 2 or 3."
    with np.errstate(divide="raise", invalid="raise"):
        drawn = [problem.variant(seed, PROOF_DRAWS) for seed in range(SEEDS)]
    distinct = {variant.identity: (seed, variant) for seed, variant in enumerate(drawn)}
    for seed, variant in distinct.values():
        if fault := _variant_fault(variant):
            yield f"with seed {seed}, {fault}"
            return
    if len(distinct) < FEWEST_VARIANTS:
        yield f"{SEEDS} seeds give only {len(distinct)} variants, and {FEWEST_VARIANTS} are needed."
    [(commonest, count)] = Counter(variant.shown(variant.answer) for variant in drawn).most_common(1)
    if count > COMMONEST_SHARE * SEEDS:
        yield f"{count} of {SEEDS} seeds have the answer {commonest!r}, which could be learnt by heart."


def _variant_fault(variant: Variant) -> str | None:
    answers = [variant.answer, *(slip.answer for slip in variant.slips)]
    if len(variant.slips) < FEWEST_SLIPS:
        return f"it has fewer than {FEWEST_SLIPS} slips."
    if any(isinstance(each, str) != variant.is_choice for each in answers):
        return "its answer and slips must be all numbers or all options."
    if not all(isinstance(each, str) or math.isfinite(each) for each in answers):
        return f"its answer and slips are not all finite: {answers}."
    if not isinstance(variant.answer, str):
        if not variant.decimals and not math.isclose(variant.answer, round(variant.answer), abs_tol=1e-9):
            return f"it asks for a whole number, but its answer is {variant.answer}."
        if variant.shown(variant.answer) not in variant.solution:
            return f"its worked solution does not reach {variant.shown(variant.answer)}."
    try:
        checked = variant.check()
    except Exception as error:
        return f"its independent calculation raises {error!r}."
    defensible = checked if isinstance(checked, set) else [checked]
    agreeing = [_agrees(variant, each) for each in defensible]
    if not any(agreeing):
        return f"its answer is {variant.answer!r}, but the independent calculation gives {checked!r}."
    return None if all(agreeing) else f"it is ambiguous: any of {checked!r} could be defended."


def _agrees(variant: Variant, checked: Any) -> bool:
    if isinstance(variant.answer, str) or isinstance(checked, str):
        return bool(variant.answer == checked)
    return bool(np.size(checked) == 1 and abs(variant.answer - checked) <= max(variant.last_place / 10, 1e-6))
