// What the keys do. Every button presses a key.

const undoable = [];
const current = () => steps[view.at][0];
let lastMarked = null;
let typingIn = null; // all that is typed in one visit to a field is undone together

function change(changes, field = null) {
  const step = steps[view.at];
  const { question } = step[0];
  const mark = { ...markOf(step[0]), ...changes };
  const score = scoreOf(question, mark);
  if (score < 0 || score > question.maximum) {
    view.message = `That would make ${score} points, outside 0 to ${question.maximum}. It was not taken.`;
    return;
  }
  if (!field || field !== typingIn) undoable.push(step.map((answer) => [answer, markOf(answer)]));
  typingIn = field;
  for (const answer of step) setMark(answer, mark);
}

function tickAll(isEarned) {
  const { items, maximum } = current().question;
  const ticks = items.length ? Object.fromEntries(items.map((item) => [item.name, isEarned])) : null;
  change({ ticks, points: ticks ? null : isEarned * maximum });
}

function pressNumber(number) {
  const { items } = current().question;
  const mark = markOf(current());
  if (view.comments) {
    const comment = view.comments[number - 1];
    if (comment) change({ comment: `${mark.comment}\n\n${comment}`.trim() });
  } else if (!items.length) {
    change({ points: number });
  } else if (number <= items.length) {
    const tick = (item, at) => [item.name, Boolean(mark.ticks?.[item.name]) !== (at === number - 1)];
    change({ ticks: Object.fromEntries(items.map(tick)), points: mark.ticks ? mark.points : null });
  }
}

function goTo(at) {
  if (isMarked(current())) lastMarked = current();
  view.at = (at + steps.length) % steps.length;
}

function next() {
  if (!isMarked(current()) && !markOf(current()).flag) {
    view.message = "This answer has no mark. Press 0 to give nothing, or → to come back to it.";
    return;
  }
  if (!isDone(current())) change({}); // agreeing with the mark that is there
  const later = steps.findIndex(([answer], at) => at > view.at && !isDone(answer));
  const at = later < 0 ? steps.findIndex(([answer]) => !isDone(answer)) : later;
  if (at < 0) view.message = "All are done. Press S to save them to a file.";
  else goTo(at);
}

function undo() {
  const marks = undoable.pop();
  if (!marks) return;
  for (const [answer, mark] of marks) setMark(answer, mark);
  regroup(marks[0][0]);
}

function regroup(answer) {
  makeSteps();
  view.at = steps.findIndex((step) => step.includes(answer));
}

function ditto() {
  if (lastMarked?.question === current().question) change({ ...markOf(lastMarked), flag: markOf(current()).flag });
}

function commonComments() {
  const counts = new Map();
  for (const answer of current().question.groups.flat()) {
    const comments = markOf(answer).comment.split("\n\n").filter((text) => text.trim());
    for (const text of comments) counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  const newestFirst = [...counts.keys()].reverse();
  return newestFirst.sort((one, other) => counts.get(other) - counts.get(one));
}

function openQuestion(index) {
  const question = data.questions[index % data.questions.length];
  const open = steps.findIndex(([answer]) => answer.question === question && !isDone(answer));
  goTo(open < 0 ? steps.findIndex(([answer]) => answer.question === question) : open);
}

const actions = {
  Enter: next,
  ArrowRight: () => goTo(view.at + 1),
  ArrowLeft: () => goTo(view.at - 1),
  ArrowDown: () => byId("answer").scrollBy(0, 200),
  ArrowUp: () => byId("answer").scrollBy(0, -200),
  0: () => tickAll(false),
  f: () => tickAll(true),
  d: ditto,
  u: undo,
  c: () => byId("comment").focus(),
  a: () => byId("points").select(),
  "!": () => {
    if (!markOf(current()).flag) change({ flag: "Please look at this." });
    show();
    byId("flag").select();
  },
  r: () => {
    view.comments = commonComments();
    if (!view.comments.length) view.message = "There is no comment on this question yet.";
  },
  q: () => openQuestion(byId("question").selectedIndex + 1),
  n: () => (view.showsNames = !view.showsNames),
  x: () => {
    current().isSplit = true;
    regroup(current());
  },
  s: () => {
    const next = data.marker === "instructor" ? `give it to “course mark ${data.homework} --from”` : "send it to the instructor";
    view.message = `Look for ${saveToFile()} in your downloads, and ${next}.`;
  },
  Escape: () => {},
};

function press(key) {
  const action = /^[1-9]\d*$/.test(key) ? () => pressNumber(Number(key)) : actions[key];
  if (!action) return false;
  view.message = "";
  action();
  if (key !== "r" || !view.comments.length) view.comments = null;
  show();
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const { key, target } = event;
  if (target.matches("input, textarea")) {
    if (key === "Escape" || (key === "Enter" && !event.shiftKey)) {
      event.preventDefault();
      target.blur();
    }
  } else if (!target.matches("select") && !(key === "Enter" && target.matches("button, summary, a"))) {
    if (press(key.length === 1 ? key.toLowerCase() : key)) event.preventDefault();
  }
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, summary, a");
  if (event.detail) control?.blur(); // after the mouse, Enter moves on again
  if (control?.dataset.key) press(control.dataset.key);
});

for (const name of ["comment", "points", "flag"]) {
  byId(name).addEventListener("input", ({ target }) => {
    view.message = "";
    const number = target.value === "" ? null : Number(target.value);
    change({ [name]: name === "points" ? number : target.value }, name);
    // While 15 is typed it passes through 1, which must not stay as the mark.
    if (view.message) {
      const { message } = view;
      change({ points: typingIn === name ? undoable.at(-1)[0][1].points : markOf(current()).points }, name);
      view.message = message;
    }
    show();
  });
  byId(name).addEventListener("blur", () => {
    typingIn = null;
    show();
  });
}

byId("question").append(...data.questions.map((question) => element("option", question.cell)));
byId("question").addEventListener("change", ({ target }) => {
  openQuestion(target.selectedIndex);
  target.blur();
  show();
});
addEventListener("storage", () => {
  load();
  regroup(current());
  show();
});
addEventListener("beforeunload", (event) => {
  if (!storageWorks && unsavedKeys().length) event.preventDefault();
});

makeSteps();
view.at = Math.max(0, steps.findIndex(([answer]) => !isDone(answer)));
show();
