"""Fixtures for testing generated pages in Chromium, offline."""

from pathlib import Path

import pytest

import quizgen

PHONE_VIEWPORT = {"width": 360, "height": 740}

# The fixed figures were worked out apart from quizgen: 2,0|1,2 has a gain of 0.419973, or 0.5118
# with an unweighted mean; 4,1|2,3 has entropies 0.970951, 0.721928 and 0.970951.
BANK = """
title: Week 3 <b>& more</b>
exercises:
  - {id: lecture, kind: gain, split: [[2, 0], [1, 2]]}
  - {id: drawn, kind: gain, branches: 2, classes: 2, counts: 1..9, answer: 0.05..0.9}
  - {id: steps, kind: gain-steps, split: [[4, 1], [2, 3]]}
  - {id: picked, kind: gain, split: [[4, 0], [0, 4]], style: choice}
  - {id: ranked, kind: rank}
"""


@pytest.fixture
def visit(browser):
    """Opens a file at a phone's width. A script error or a request for anything fails the test."""
    context = browser.new_context(viewport=PHONE_VIEWPORT, offline=True)
    context.set_default_timeout(20_000)
    errors, allowed_urls = [], set()
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on("request", lambda r: r.url.partition("#")[0] in allowed_urls or errors.append(r.url))

    def open_file(path: Path, problem: str = "", init_script: str = ""):
        page = context.new_page()
        if init_script:
            page.add_init_script(init_script)
        allowed_urls.add(path.as_uri())
        page.goto(path.as_uri() + (f"#{problem}" if problem else ""))
        page.wait_for_selector("#loading", state="detached")
        return page

    yield open_file
    context.close()
    assert errors == []


@pytest.fixture(scope="package")
def bank(tmp_path_factory):
    path = tmp_path_factory.mktemp("bank") / "week3.yaml"
    path.write_text(BANK, encoding="utf-8")
    return path


@pytest.fixture(scope="package")
def week3(bank):
    return quizgen.generate(bank, formats="practice", versions=6, seed=1, out=bank.parent / "set")


@pytest.fixture(scope="package")
def practice(week3):
    return week3.folder / "practice.html"


@pytest.fixture(scope="package")
def builtin_sets(tmp_path_factory):
    """One version of every built-in bank together, written and as choices."""
    names, directory = [bank.name for bank in quizgen.banks()], tmp_path_factory.mktemp("builtin")
    formats = {"formats": "practice,html", "reveal": True}
    return [
        quizgen.generate(*names, style=style, seed=2, out=directory / str(style), **formats)
        for style in (None, "choice")
    ]
