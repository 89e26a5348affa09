import doctest
import re

import pytest

from tests.docs.pages import PAGES, ROOT, examples, prose, read


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in read(page)])
def test_the_examples_give_what_they_show(page):
    source = "\n".join(examples(page, r"\w*"))
    test = doctest.DocTestParser().get_doctest(source, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried) == (0, read(page).count(">>> "))


def anchors(file):
    headings = re.findall(r"(?m)^#+ (.*)", prose(file))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    file = (ROOT / page).parent / path if path else ROOT / page
    return file.exists() and (not anchor or anchor in anchors(file))


@pytest.mark.parametrize("page", PAGES)
def test_the_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src="|href=")(?!\w+:)([^)"\s]+)', prose(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_steps_to_publish_name_a_workflow_that_can_be_run_by_hand():
    workflow = read(".github/workflows/pages.yml")
    name = re.search(r"(?m)^name: (.*)", workflow)[1]
    assert re.findall(r"\*\*([\w ]+)\*\*, [\w ]+ \*\*Run workflow", read("README.md")) == [name] * 2
    assert "\n  workflow_dispatch:" in workflow
