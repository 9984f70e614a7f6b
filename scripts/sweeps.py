"""Sweep exp, tanh and sigmoid, and write reports/sweeps.md. It needs Playwright, and Chromium on the PATH."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import msgspec
from playwright.sync_api import Browser, sync_playwright
from screenshot import find_chromium, launch

from opconform.report import sweep_wording as words
from opconform.report.html.sweep import sweep_html
from opconform.report.markup import escaped, fenced, page, table
from opconform.report.sweep_text import overview_tables
from opconform.report.writing import write_together
from opconform.results.sweep import Sweep

REPORTS = Path(__file__).resolve().parents[1] / "reports"
BACKENDS = "--backend mnn --backend nnacl --backend nd4j"
# By the folder that each writes.
SWEEPS = {
    "exp-float32": f"exp --route expr.exp/NCHW --route ExpFp32 --route Exp {BACKENDS}",
    "tanh-float32": f"tanh --route expr.tanh/NCHW --route Tanh --route tanh {BACKENDS}",
    "sigmoid-float32": f"sigmoid --route expr.sigmoid/NCHW --route Sigmoid --route sigmoid {BACKENDS}",
    "exp-float32-range": "exp --range 88.3 88.8 --length 3 --route ExpFp32 --backend nnacl",
}
OPENING = """\
<!-- Written by scripts/sweeps.py. Edits will be lost. -->

# Sweeps

exp, tanh and sigmoid on all 2³² float32 bit patterns.
[The manual](../docs/guides/sweep.md) defines the measures.

Each backend is swept on one route. Its other routes, which differ in layout or API, are not swept.
Long calls run a kernel's vector body, so the last section shows a scalar tail that behaves otherwise.

A plot shows the worst error in ULP in each bin of inputs. The solid line is the strict bound, and
the dashed one the approximate bound, each at its widest in the bin.
A red strip marks the finite inputs that fail. Inputs stand in order, stretched between the
magnitudes 1/32 and 128. No error is drawn where the true result overflows or is subnormal."""
EVERYDAY = (0.03, 30)
WIDTH = 1240
# The page's plots side by side, as a picture that carries its own styles.
PICTURE = """() => {
    const rules = new Map();
    const properties = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "font-size"];
    let [left, height, body] = [0, 0, ""];
    for (const plot of document.querySelectorAll(".plot")) {
        const picture = plot.querySelector("div > svg");
        for (const each of picture.querySelectorAll(".bin")) each.remove();
        for (const each of picture.children) {
            const style = getComputedStyle(each);
            const selector = [each.tagName, ...each.classList].join(".");
            const settings = properties.map((name) => `${name}:${style.getPropertyValue(name)}`);
            rules.set(selector, settings.join(";"));
        }
        const name = plot.querySelector("figcaption").textContent;
        const shapes = picture.innerHTML.replace(/(\\d+\\.\\d)\\d+/g, "$1");
        const title = `<text x="46" y="-8" class="name">${name}</text>`;
        body += `<g transform="translate(${left},26)">${title}${shapes}</g>\\n`;
        [left, height] = [left + picture.clientWidth, picture.clientHeight + 26];
    }
    const styles = [...rules].map(([selector, rule]) => `${selector}{${rule}}`).join("\\n");
    return `<svg xmlns="http://www.w3.org/2000/svg" width="${left}" height="${height}">
<style>svg{font-family:sans-serif}\\n${styles}\\ntext.name{font-size:14px;font-weight:600}</style>
<rect width="100%" height="100%" fill="white"/>\\n${body}</svg>\\n`;
}"""


def picture_of(sweep: Sweep, browser: Browser) -> str:
    with TemporaryDirectory() as folder:
        (report := Path(folder) / "report.html").write_text(sweep_html(sweep), encoding="utf-8")
        tab = browser.new_page(viewport={"width": WIDTH, "height": WIDTH}, color_scheme="light")
        tab.goto(report.as_uri())
        tab.locator(".plot:last-child .bin").first.wait_for(state="attached")
        return str(tab.evaluate(PICTURE))


def everyday_text(sweep: Sweep) -> str:
    """The worst errors of all often lie where a result all but underflows, and say little of the rest."""
    least, most = EVERYDAY
    ends = enumerate(zip(sweep.bins.low, sweep.bins.high, strict=True))
    bins = [
        i for i, (low, high) in ends if low * high > 0 and all(least <= abs(x) <= most for x in (low, high))
    ]
    worst = (f"{r.backend} {words.brief(max(float(r.errors[i] or 0) for i in bins))}" for r in sweep.routes)
    return f"Worst ULP in the bins that lie within {least} ≤ \\|x\\| ≤ {most}: {', '.join(worst)}."


def section(sweep: Sweep, picture: Path | None) -> list[str]:
    ranges = [[route.backend, *row[:-1]] for route in sweep.routes for row in words.range_rows(route)]
    return [
        f"## {escaped(words.title(sweep))}",
        escaped(f"{words.setting_text(sweep)} {words.tally_text(sweep)}."),
        fenced(sweep.command, "sh"),
        f"![The worst errors of {sweep.op}]({picture.name})" if picture else "",
        *overview_tables(sweep),
        everyday_text(sweep) if picture else "",
        table(ranges, ["backend", *words.RANGE_HEADERS[:-1]]) if ranges else "",
    ]


@click.command(help=__doc__)
@click.option("--saved", type=click.Path(path_type=Path), help="Only read the sweeps in this --out folder.")
def main(saved: Path | None) -> None:
    if not find_chromium():
        raise click.ClickException("chromium is not on the PATH")
    for arguments in () if saved else SWEEPS.values():
        command = [sys.executable, "-m", "opconform", "sweep", *arguments.split(), "--out", str(REPORTS)]
        if status := subprocess.run([*command, "--no-settings"], check=False).returncode:
            sys.exit(status)
    blocks, files = [OPENING], dict[Path, str]()
    with sync_playwright() as playwright, launch(playwright) as browser:
        for name in SWEEPS:
            file = (saved or REPORTS) / "sweeps" / name / "sweep.json"
            sweep = msgspec.json.decode(file.read_bytes(), type=Sweep)
            picture = None if name.endswith("-range") else REPORTS / f"sweep-{sweep.op}.svg"
            files |= {picture: picture_of(sweep, browser)} if picture else {}
            blocks += section(sweep, picture)
    write_together({**files, REPORTS / "sweeps.md": page(blocks)})


if __name__ == "__main__":
    main()
