"""What axe-core finds on the page as it stands."""

from functools import cache
from pathlib import Path

RUN = """async () => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"], iframes: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map((node) => node.target).join(" | ")}`);
}"""


@cache
def _source():
    return (Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


def add_axe(page):
    """Call it before the page loads. A script given this way is outside the content policy."""
    page.context.add_init_script(_source())
    return page


def serious_findings(page):
    return page.evaluate(RUN)
