import re
import runpy

import pytest
import wieven as wv


def test_the_parameter_page_is_current(root):
    page = runpy.run_path(root / "docs/reference.py")["parameter_page"]()
    assert (root / "docs/parameters.md").read_text() == page, "run ./run docs"


def test_every_link_leads_somewhere(root):
    for page in [root / "README.md", root / "results/README.md", *root.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


@pytest.mark.parametrize("page", ["scenarios.md", "trails.md"])
def test_the_example_scenarios_play(root, page):
    text = re.search(r"```toml\n(.*?)```", (root / "docs" / page).read_text(), re.DOTALL)[1]
    assert (wv.simulate(wv.Scenario.from_toml(text), 20).runs.outcome == "escaped").any()
