import pytest


@pytest.fixture(scope="module")
def phone(browser):
    with browser.new_page(viewport={"width": 320, "height": 640}) as page:
        yield page


@pytest.mark.parametrize("layout", ["worksheet", "check", "lesson"])
@pytest.mark.parametrize("name", ["worksheet", "key"])
def test_a_page_is_accessible_fits_a_phone_and_loads_nothing(
    write_sheets, phone, axe, layout, name
):
    directory = write_sheets("html", versions=2, layout=layout, introduction="## Aims\n\n- Learn")
    url, requests = (directory / f"{name}.html").as_uri(), []
    phone.on("request", lambda request: requests.append(request.url))
    phone.goto(url)
    assert requests == [url]
    widths = phone.eval_on_selector_all("html, .sheet", "all => all.map(e => e.scrollWidth)")
    assert set(widths) == {320}
    phone.add_script_tag(path=axe)
    violations = phone.evaluate("axe.run()")["violations"]
    assert [(violation["id"], violation["nodes"][0]["html"]) for violation in violations] == []
