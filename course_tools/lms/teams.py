"""Telling a team's work from one student's. A download names the team, and only a roster has its members."""

from collections import Counter, defaultdict
from dataclasses import replace

from course_tools.errors import CourseError
from course_tools.gradebook import deliveries
from course_tools.gradebook.access import Gradebook
from course_tools.gradebook.identity import StudentMatcher
from course_tools.gradebook.teams import Team, save_teams, teams_of
from course_tools.lms import canvas, moodle
from course_tools.lms.attempts import Attempt, Download
from course_tools.lms.roster import Roster
from course_tools.model.people import CANVAS, MOODLE, Person
from course_tools.model.text import listed, match_key

ASK_MOODLE = "give this assignment's grading worksheet with --roster"
ASK_CANVAS = "download the group set's CSV under People, and collect again with it as --roster"


class TeamFiler:
    def __init__(self, gradebook: Gradebook, matcher: StudentMatcher, homework: str) -> None:
        self.gradebook, self.matcher, self.homework = gradebook, matcher, homework
        self.recorded = teams_of(gradebook, homework)
        self.members = {name: team.members for name, team in self.recorded.items()}
        self.attempts: dict[str, list[Attempt]] = defaultdict(list)

    def take_from(self, download: Download, roster: Roster | None) -> None:
        """Leaves in `download` only what single students handed in."""
        if roster and download.kind in ("Canvas", "Moodle"):
            self._learn(roster, {attempt.person.name for attempt in download.attempts}, download.kind)
        single = []
        namesakes = Counter(match_key(person.name) for person in {each.person for each in download.attempts})
        for attempt in download.attempts:
            name = match_key(attempt.person.name)
            is_team = name in self.members and download.kind in ("Canvas", "Moodle")
            if doubt := self._doubt(attempt.person, download.kind, is_team, namesakes[name]):
                download.left_out |= dict.fromkeys(attempt.files.values(), doubt)
            elif is_team:
                self.attempts[name].append(attempt)
            else:
                single.append(attempt)
        strangers = [each.person.name for each in single if not self.matcher.has_name(each.person.name)]
        is_unexplained = download.kind == "Moodle" and not (roster and roster.kind == MOODLE)
        if is_unexplained and self.matcher.has_roster and len(strangers) > max(1, len(single) / 2):
            raise CourseError(
                f"No student is called {strangers[0]!r} or {strangers[1]!r}, so these may be teams, and "
                f"nothing was collected. To say who is behind each folder, {ASK_MOODLE}."
            )
        download.attempts = single

    def file(self, single: dict[str, list[Attempt]]) -> dict[str, list[Attempt]]:
        """Every attempt by the student under whom it is filed. The teams are recorded."""
        filed: dict[str, list[Attempt]] = defaultdict(list, single)
        teams: dict[str, Team] = {}
        for student, attempts in single.items():
            if name := attempts[-1].team:  # each member has a copy
                teams.setdefault(name, Team([], student)).members.append(student)
        earlier = {student: name for name, team in self.recorded.items() for student in team.members}
        for name, attempts in self.attempts.items():
            members = self.members[name]
            with_work = [each for each in members if self.matcher.has_work(each, self.homework)]
            ours = [each for each in with_work if earlier.get(each, name) == name]
            holder = [*ours, *(each for each in members if each not in with_work), *members][0]
            teams[name] = Team(members, holder)
            for student in {holder, *with_work}:  # no member is left with an older attempt of their own
                person = Person.of(moodle=self.matcher.participant(student, self.homework))
                filed[student] += [replace(attempt, person=person) for attempt in attempts]
        save_teams(self.gradebook, self.homework, teams, alone=set(single))
        return filed

    def _learn(self, roster: Roster, names: set[str], kind: str) -> None:
        if (kind == "Moodle") != (roster.kind == MOODLE) or not (teams := roster.teams(names)):
            return
        students = self.matcher.identify(roster.people, self.homework, add=False).students
        found = defaultdict(list)
        for person, team in teams.items():
            if person in students and students[person] not in self.matcher.course.excluded_students:
                found[match_key(team)].append(students[person])
        self.members |= found
        for student, team in misfiled(self.gradebook, self.homework, roster).items():
            self.matcher.return_to_team(student, self.homework, found[team])

    def _doubt(self, person: Person, kind: str, is_team: bool, namesakes: int) -> str:
        if kind == "Canvas" and is_team:
            members = (self.matcher.known.get(each) for each in self.members[match_key(person.name)])
            if not any(person.key(CANVAS) in each.values(CANVAS) for each in members if each):
                return f"the roster does not have its sender in that team. To mend that, {ASK_CANVAS}"
        elif is_team and namesakes > 1:
            return "two teams have that name. Rename one, and download both files again"
        elif kind == "Moodle" and not is_team and self.matcher.cannot_be_one(person, self.homework):
            return f"its name and number are no one student's. If it is a team's, {ASK_MOODLE}"
        return ""


def misfiled(gradebook: Gradebook, homework: str, roster: Roster) -> dict[str, str]:
    """Who holds a Moodle team's folder only because it was collected before the teams were known."""
    if roster.kind != MOODLE:
        return {}
    folders = {
        student: match["name"]
        for student, label in deliveries.labels(gradebook, homework).items()
        if (match := moodle.FILE.fullmatch(f"{label}file"))
    }
    unknown = set(map(match_key, roster.teams(set(folders.values())).values()))
    unknown -= teams_of(gradebook, homework).keys()
    return {student: match_key(name) for student, name in folders.items() if match_key(name) in unknown}


def canvas_team_notes(gradebook: Gradebook, matcher: StudentMatcher, homework: str) -> list[str]:
    """Canvas hands in a team's work under the team's name and one member's id."""
    teams, strange = teams_of(gradebook, homework), []
    for student, label in deliveries.labels(gradebook, homework).items():
        name, known = canvas.name_in(label), matcher.known.get(student)
        words = list(filter(None, map(match_key, known.name.split()))) if known else []
        if name and words and name not in teams and not any(word in name for word in words):
            strange.append(f"{student}: {name}")
    return listed(f"Handed in under another name. If these are teams, {ASK_CANVAS}:", strange)
