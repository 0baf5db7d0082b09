"""Teams. A team's work is filed, graded and marked once, under one member, and counts for all of them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from nbgrader.api import Gradebook
from sqlalchemy import select

from course_tools.gradebook import rows
from course_tools.gradebook.tables import members


@dataclass
class Team:
    members: list[str] = field(default_factory=list)
    holder: str = ""  # the member under whom the work is filed


def teams_of(gradebook: Gradebook, homework: str) -> dict[str, Team]:
    found: dict[str, Team] = defaultdict(Team)
    for row in gradebook.db.execute(select(members).filter_by(homework=homework).order_by(members.c.id)):
        found[row.team].members.append(row.student)
        if row.is_holder:
            found[row.team].holder = row.student
    return dict(found)


def holders(gradebook: Gradebook, homework: str) -> dict[str, str]:
    """For each member of a team, the one who holds its work."""
    teams = teams_of(gradebook, homework).values()
    return {student: team.holder for team in teams for student in team.members}


def save_teams(gradebook: Gradebook, homework: str, changed: Mapping[str, Team], alone: set[str]) -> None:
    """Whoever has joined one of these teams, or has now handed in `alone`, leaves the team they were in."""
    leaving = alone.union(*(team.members for team in changed.values()))
    teams = {
        name: Team([each for each in team.members if each not in leaving], team.holder)
        for name, team in teams_of(gradebook, homework).items()
        if team.holder not in leaving
    }
    listed = [
        {"student": student, "team": name, "is_holder": student == team.holder}
        for name, team in {**teams, **changed}.items()
        for student in team.members
    ]
    rows.replace(gradebook, members, {"homework": homework}, listed)
    gradebook.db.commit()
