"""Points, cases, known mistakes and other right answers for `diagnose_runs`."""

from course_tools.authoring import Question

diagnosis = Question(
    "diagnose_runs",
    points=8,
    review="04_gradient_methods: Narrow valleys",
    choices=["step too large", "wrong gradient", "ill-conditioned", "local minimum", "nothing"],
)


@diagnosis.mistake(
    "The squared error is convex, so A has no second valley to be caught in. Look at its units."
)
def blames_a_local_minimum():
    return "local minimum", "wrong gradient", "step too large"


@diagnosis.mistake(
    "A flat curve need not mean arrival: A levels off well above the best J. Look at its units."
)
def trusts_the_plateau():
    return "nothing", "wrong gradient", "step too large"


@diagnosis.mistake(
    "B climbs with the small step too. With the true gradient, a small enough step always lowers J."
)
def blames_the_step_twice():
    return "ill-conditioned", "step too large", "step too large"


@diagnosis.mistake(
    "Look at the dashed curves. A smaller step cures C, so C's gradient is sound. It does not cure B."
)
def climbers_swapped():
    return "ill-conditioned", "step too large", "wrong gradient"
