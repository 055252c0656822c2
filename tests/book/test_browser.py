"""Every page, opened from disk in a real browser at a phone's width."""

import os
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from gran.report import style

INSPECT = r"""async () => {
    if (window.MathJax?.startup) await MathJax.startup.promise;
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const all = selector => [...document.querySelectorAll(selector)];
    const left = e => e.getBoundingClientRect().left;
    const cutOff = all("article :is(table, div.math)")
        .map(e => e.matches("table") ? e.parentElement : e)
        .filter(e => e.scrollWidth > e.clientWidth + 2);
    const unreadable = [
        ...cutOff.filter(e => !e.previousElementSibling?.matches(".scroll-cue:not([hidden])"))
            .map(e => "cut off with no cue " + e.textContent.slice(0, 60)),
        ...all("div.math mjx-math").filter(m => left(m) < left(m.closest("div.math")) - 1)
            .map(m => "left side hidden " + m.parentElement.textContent),
        ...all("article img").filter(i => !i.closest(".enlarge")).map(i => "no tap " + i.alt),
        ...all("details a[id], details img, .cell details table").map(e => "in a fold " + e.outerHTML),
    ];
    all("details").forEach(d => d.open = true);
    const ids = all("[id]").map(e => e.id), links = all("a[href]").map(a => a.href);
    const faults = [
        ...unreadable,
        ...all("article img").filter(i => !i.naturalWidth || i.alt.length < 20 || /[0-9a-f]{16}/.test(i.alt)).map(i => "image " + i.src.slice(0, 99)),
        ...all(".math").filter(m => !m.querySelector("mjx-container")).map(m => "maths " + m.textContent),
        ...all("mjx-merror, .problematic, .system-message").map(e => "markup " + e.textContent),
    ];
    const width = document.documentElement.scrollWidth;
    if (width > innerWidth) faults.push("scrolls sideways to " + width);
    all("pre, code, .math, script").forEach(e => e.remove());
    const raw = document.querySelector("article").textContent.match(/\$|\{\w+\}|:::|\]\(#|\*\*|\\\w/);
    all("article a").forEach(e => e.remove());
    const cited = document.querySelector("article").textContent.match(/\([34]\.[1-9]\d?\)/);
    if (cited) faults.push("equation with no link " + cited.input.substr(cited.index - 30, 40));
    if (raw) faults.push("raw markup " + raw.input.substr(raw.index, 40));
    return {ids, links, faults};
}"""


def test_every_page_is_whole_and_offline(book, tab):
    faults, seen = [], {}
    tab.on(
        "request",
        lambda r: r.url.startswith(("file:", "data:")) or faults.append(f"outside: {r.url}"),
    )
    tab.on("requestfailed", lambda r: faults.append(f"failed: {r.url}"))
    tab.on("pageerror", lambda error: faults.append(f"{tab.url}: {error}"))
    tab.on("console", lambda m: m.type == "error" and faults.append(f"{tab.url}: {m.text}"))
    pages = [*(book / "html/book").rglob("*.html"), *(book / "html/notebooks").rglob("*.html")]
    for path in [*pages, book / "html/search.html"]:
        tab.goto(path.as_uri())
        seen[str(path)] = found = (
            tab.evaluate(INSPECT)
            if path.stem != "search"
            else {"ids": [], "links": [], "faults": []}
        )
        faults += [f"{path.name}: {fault}" for fault in found["faults"]]
    for page, found in seen.items():
        for link in (urlsplit(href) for href in found["links"] if href.startswith("file:")):
            target = unquote(link.path)
            if not os.access(target, os.F_OK) or (
                link.fragment and link.fragment not in seen[target]["ids"]
            ):
                faults.append(f"{page}: broken link {link.geturl()}")
    assert len(seen) > 40
    assert not faults, "\n".join(faults[:40])


def test_the_top_address_leads_to_the_front_page(book, tab):
    tab.goto((book / "html/index.html").as_uri(), wait_until="commit")
    tab.wait_for_url((book / "html/book/index.html").as_uri())


def test_a_figure_enlarges_until_its_text_can_be_read(book, tab):
    tab.goto((book / "html/notebooks/granularity/g1.html").as_uri())
    figure = tab.locator(".enlarge").first
    assert figure.locator(".cue").is_visible()
    for press in (figure.click, lambda: figure.press("Enter")):
        press()
        enlarged = tab.locator("dialog[open] img")
        assert enlarged.get_attribute("alt") == figure.locator("img").get_attribute("alt")
        pixels_per_point = enlarged.bounding_box()["width"] / (72 * style.WIDTH)
        assert 7 * pixels_per_point >= 11  # the smallest lettering in any figure
        tab.keyboard.press("Escape")
        assert not enlarged.count()


def test_an_enlarged_figure_opens_at_its_left_edge(book, tab):
    tab.goto((book / "html/notebooks/granularity/g1.html").as_uri())
    for figure in tab.locator(".enlarge").all()[:2]:
        figure.click()
        assert tab.locator("dialog[open] img").bounding_box()["x"] == pytest.approx(0, abs=1)
        tab.locator("dialog[open] div").evaluate("frame => frame.scrollTo(300, 0)")
        tab.keyboard.press("Escape")


def test_the_drawer_closes_after_a_choice(book, tab):
    tab.goto((book / "html/notebooks/granularity/g1.html").as_uri())
    tab.locator(".secondary-toggle:visible").click()
    tab.locator("dialog[open] a[href='#exercises']").click()
    expect(tab.locator("dialog[open]")).to_have_count(0)
    expect(tab.locator("#exercises h2")).to_be_in_viewport()


def test_the_names_of_a_wide_tables_rows_stay_in_view(book, tab):
    tab.goto((book / "html/notebooks/granularity/auto_mpg.html").as_uri())
    frame = tab.locator(".scroll-cue:not([hidden]) + :has(table)").first
    name = frame.locator("td").first
    before = name.bounding_box()["x"]
    assert frame.evaluate("frame => { frame.scrollTo(9999, 0); return frame.scrollLeft; }") > 20
    assert name.bounding_box()["x"] == pytest.approx(before, abs=2)


def test_a_solution_is_folded_until_it_is_asked_for(book, tab):
    tab.goto((book / "html/notebooks/granularity/introduction.html").as_uri())
    solution = tab.locator(".solution").first
    for part, summary in {".cell_output": "> summary", ".cell_input": ".hide summary"}.items():
        assert not solution.locator(part).is_visible()
        solution.locator(summary).click()
        assert solution.locator(part).is_visible()


def test_a_report_opens_alone_on_a_phone_and_prints_without_its_code(tab, cli, tmp_path):
    rows = "".join(f"{i % 17},{i % 5},{i % 17 + i % 5 > 9}\n" for i in range(80))
    (tmp_path / "t.csv").write_text(f"a_rather_long_name_of_a_column,b,y\n{rows}")
    cli("complexity", "t.csv", "--target", "y", "--report", "report")
    mailed = (tmp_path / "report/html/index.html").rename(tmp_path / "mailed.html")
    tab.goto(mailed.as_uri())
    assert tab.evaluate("[...document.images].filter(i => i.naturalWidth && i.alt).length") == 4
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert "import " not in tab.inner_text("body")
    tab.emulate_media(media="print")
    assert not tab.is_visible("summary")
    tab.emulate_media(media="screen")
