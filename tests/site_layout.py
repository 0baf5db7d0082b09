"""What a reader of the website could not read, found in the same way in Chromium and Firefox."""

WIDTHS = {"desktop": 1280, "phone": 360}
A4_TEXT_WIDTH = round((210 - 2 * 16) / 25.4 * 96)

# Markup that should have been rendered, outside code. MathJax paints an unknown command red.
RAW_MARKUP = r"""() => {
    const article = document.querySelector("article").cloneNode(true);
    const errors = [...article.querySelectorAll("mjx-merror, mtext[mathcolor=red]")].map(e => e.textContent);
    article.querySelectorAll("pre, code, script, mjx-container").forEach(e => e.remove());
    const markup = /.{0,30}(\\[a-zA-Z([]|\$(?![\d,.]+[\s.,;)sk])|\*\*\w|`|\]\(|\^\{).{0,30}/g;
    return errors.concat(article.textContent.match(markup) ?? []);
}"""
# Whatever sticks out of the window, unless it lies in a box that scrolls.
OVERFLOW = """() => {
    const edge = document.documentElement.clientWidth + 1;
    const scrolls = e => e.tagName != "ARTICLE"
        && (/auto|scroll/.test(getComputedStyle(e).overflowX) || scrolls(e.parentElement));
    const wide = [...document.querySelectorAll("article *:not(mjx-container *)")].filter(
        e => e.getBoundingClientRect().right > edge && !scrolls(e.parentElement));
    const whole = [document.documentElement, document.querySelector(".bd-article-container")];
    wide.push(...whole.filter(e => e.scrollWidth > e.clientWidth + 1));
    return wide.map(e => e.outerHTML.slice(0, 90));
}"""
# Formulas with a part beyond the edge of a box that hides it, and no words to say that the box scrolls.
CLIPPED_FORMULAS = """() => {
    const hides = e => e.tagName == "ARTICLE" || getComputedStyle(e).overflowX != "visible";
    const clipper = e => hides(e) ? e : clipper(e.parentElement);
    return [...document.querySelectorAll("article mjx-math")].filter(formula => {
        const box = clipper(formula.parentElement), {left, right} = box.getBoundingClientRect();
        const cue = getComputedStyle(box, "::after");
        const parts = [...formula.querySelectorAll(":is(mjx-math, span) > *")]
            .map(part => part.getBoundingClientRect());
        return !(cue.content.includes("Scroll") && cue.display != "none" && box.tabIndex == 0)
            && parts.some(part => part.width && (part.right > right + 1 || part.left < left - 1));
    }).map(formula => formula.parentElement.textContent);
}"""
# Lines that end inside a formula but not with an operator, or between a formula and its punctuation.
BAD_BREAKS = r"""() => [...document.querySelectorAll("article span.math")].filter(formula => {
    const parts = [...formula.querySelectorAll(":is(mjx-math, mjx-math span) > :not(span)")];
    const signs = formula.querySelector("math").children;
    const steps = parts.map((part, at) => [part, /^[=<>≤≥≈+−×⋅,]$/.test(signs[at]?.textContent)]);
    const letter = (text, at) => {
        const range = new Range();
        range.setStart(text, at), range.setEnd(text, at + 1);
        return range;
    };
    const {previousSibling: before, nextSibling: after} = formula;
    if (/[(“]$/.test(before?.data ?? "")) steps.unshift([letter(before, before.length - 1), false]);
    if (/^[),.;:?]/.test(after?.data ?? "")) steps.push([letter(after, 0), true]);
    const boxes = steps.map(([part]) => part.getBoundingClientRect());
    return boxes.slice(1).some((box, at) => box.right < boxes[at].left + 1 && box.top > boxes[at].top + 8
        && !steps[at][1]);
}).map(formula => formula.textContent)"""
CUT_ON_PAPER = """() => [...document.querySelectorAll("pre, .output, .pst-scrollable-table-container")]
    .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent.slice(0, 60))"""
UNFOLD = "document.querySelectorAll('article details').forEach(fold => fold.open = true)"
SETTLE = """async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""

FOLD_AND_INK = """() => {
    const ink = getComputedStyle(document.querySelector("article section > p:not([class])")).color;
    const isOpen = document.querySelector("article details:not(.hide)").open;
    return [isOpen ? "open" : "folded", Math.max(...ink.match(/[0-9]+/g)) < 90 ? "black" : "pale"];
}"""


def visit(page, url, device="desktop"):
    page.evaluate("document.body.hidden = true")  # or the last page would be laid out once more
    page.emulate_media(media="null")
    page.set_viewport_size({"width": WIDTHS[device], "height": 800})
    page.goto(url)
    page.evaluate(SETTLE)


def layout_faults(page):
    """Of the page on show, with every fold open: on a desktop, on a phone and on paper."""
    page.evaluate(UNFOLD)
    faults = [f"shows markup: {text}" for text in page.evaluate(RAW_MARKUP)]
    checks = {"overflows": OVERFLOW, "clips": CLIPPED_FORMULAS, "breaks": BAD_BREAKS}
    for device, width in (WIDTHS | {"sheet": A4_TEXT_WIDTH}).items():
        page.set_viewport_size({"width": width, "height": 800})
        if device == "sheet":
            page.emulate_media(media="print")
            checks["cuts"] = CUT_ON_PAPER
        page.evaluate(SETTLE)
        for verb, check in checks.items():
            faults += [f"{verb} on a {device}: {text}" for text in page.evaluate(check)]
    return faults


def dark_page_in_print(page):
    """The state of a fold and the text's colour: before, while and after the browser makes a PDF."""
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    page.evaluate(f"addEventListener('beforeprint', () => window.onPaper = ({FOLD_AND_INK})())")
    before = page.evaluate(FOLD_AND_INK)
    assert page.pdf(page_ranges="1").startswith(b"%PDF")
    return [before, page.evaluate("onPaper"), page.evaluate(FOLD_AND_INK)]


def is_in_view(page, words):
    return page.evaluate(f"""() => {{
        const passages = [...document.querySelectorAll("article p")];
        const {{top}} = passages.find(p => p.textContent.includes({words!r})).getBoundingClientRect();
        return 0 <= top && top < innerHeight - 50;
    }}""")
