// What the theme lacks on a phone, at the keyboard and on paper.

const PUNCTUATION = 20; // pixels, for what stays beside a formula
const all = (selector) => [...document.querySelectorAll(selector)];

// MathJax names each sign by its code point.
const signs = (part) =>
  [...part.innerHTML.matchAll(/mjx-c([\dA-F]+)\b/g)].map(([, code]) => String.fromCodePoint(`0x${code}`)).join("");

// A line ends after an operator, as in TeX. That lies outside brackets, unless the phrase is wider than the line.
function groupTerms(formula) {
  if (formula.querySelector("span")) return;
  const boxIn = (parent) => parent.appendChild(document.createElement("span"));
  let phrase, term;
  let depth = 0;
  for (const part of [...formula.children]) {
    phrase ??= boxIn(formula);
    term ??= boxIn(phrase);
    term.append(part);
    const text = signs(part);
    depth += text.split(/[([{]/).length - text.split(/[)\]}]/).length;
    // A minus that only gives a sign starts its term, or has no space before it.
    const joins = /^[=≠<>≤≥≈→←+−×⋅]$/.test(text) && part.hasAttribute("space") && part.previousSibling;
    if (joins || text == ",") [phrase, term] = [depth > 0 ? phrase : null, null];
  }
}

// A formula that is too wide breaks, then shrinks, then scrolls. Each step measures all before it changes any.
function fitFormulas() {
  const inline = all("article :is(p, li) span.math:not(:is(td, th) *)");
  const displayed = all("article div.math:has(mjx-math)");
  const width = (box) => box.querySelector("mjx-math")?.offsetWidth ?? 0;
  for (const box of [...inline, ...displayed]) {
    box.classList.remove("broken");
    box.style.removeProperty("--ems");
  }
  const long = inline.filter((box) => width(box) > box.closest("p, li").clientWidth - PUNCTUATION);
  const wide = displayed.filter((box) => 0.9 * width(box) > box.clientWidth);
  for (const box of long) groupTerms(box.querySelector("mjx-math"));
  for (const box of [...long, ...wide]) box.classList.add("broken");

  const ems = displayed.map((box) => width(box) / parseFloat(getComputedStyle(box.querySelector("mjx-math")).fontSize));
  displayed.forEach((box, at) => ems[at] && box.style.setProperty("--ems", ems[at] + 0.3));

  const boxes = all("article div.math > mjx-container, article .pst-scrollable-table-container");
  const scrolls = boxes.map((box) => box.scrollWidth > box.clientWidth + 1);
  boxes.forEach((box, at) => {
    box.classList.toggle("scrolls", scrolls[at]);
    if (scrolls[at]) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  });
}

function offerToEnlarge(picture) {
  const frame = Object.assign(document.createElement("div"), { className: "picture" });
  const button = Object.assign(document.createElement("button"), { className: "enlarge", textContent: "Enlarge" });
  picture.before(frame);
  frame.append(picture);
  frame.after(button);
  button.onclick = picture.onclick = () => {
    if (!button.offsetParent) return; // the screen is wide enough
    const isLarge = frame.classList.toggle("enlarged");
    frame.tabIndex = isLarge ? 0 : -1;
    button.textContent = isLarge ? "Fit to the screen" : "Enlarge";
  };
}

// The Contents come after the article, and so after every link and fold in it.
function offerToSkipTo(contents) {
  const link = Object.assign(document.createElement("a"), { className: "to-contents", href: `#${contents.id}` });
  link.textContent = "Skip to this page’s contents";
  document.getElementById("pst-skip-link").append(link);
}

addEventListener("DOMContentLoaded", () => {
  all("#pst-page-toc-nav").forEach(offerToSkipTo);
  all(".course-figure img").forEach(offerToEnlarge);
  document.getElementById("pst-secondary-sidebar-modal")?.addEventListener("click", ({ target, currentTarget }) => {
    if (target.closest("a")) currentTarget.close();
  });
});

addEventListener("load", async () => {
  let hasMoved = false;
  for (const kind of ["wheel", "touchmove", "keydown", "pointerdown"]) addEventListener(kind, () => (hasMoved = true));
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  fitFormulas();
  let fitted = innerWidth; // a phone's height changes as it scrolls
  addEventListener("resize", () => {
    if (fitted != innerWidth) fitFormulas();
    fitted = innerWidth;
  });
  let pending; // many folds may open at once
  const afterToggle = () => (cancelAnimationFrame(pending), (pending = requestAnimationFrame(fitFormulas)));
  document.addEventListener("toggle", afterToggle, true);
  // The formulas have changed the page's length since the browser went to the anchor.
  const isFresh = performance.getEntriesByType("navigation")[0]?.type == "navigate";
  if (isFresh && !hasMoved) document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
});

// Paper is white, and cannot be unfolded.
addEventListener("beforeprint", () => {
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  const folds = all("article details:not([open], .hide)");
  dataset.theme = "light";
  folds.forEach((fold) => (fold.open = true));
  all("img").forEach((picture) => (picture.loading = "eager"));
  fitFormulas();
  const restore = () => {
    dataset.theme = theme;
    folds.forEach((fold) => (fold.open = false));
  };
  addEventListener("afterprint", restore, { once: true });
});
