import pytest

from quizgen.grading.response_files.timestamps import parse_timestamps


@pytest.mark.parametrize(
    "text",
    [
        "23 March 2027  2:05 PM",
        "Tuesday, 23 March 2027, 2:05 PM",
        "March 23, 2027 at 2:05pm",
        "23 de marzo de 2027  14:05",
        "23 de març de 2027 14:05",
        "23. März 2027  14:05",
        "mardi 23 mars 2027, 14h05",
        "23 marca 2027 14:05",
        "23. maaliskuuta 2027, 14.05",
        "23 Μαρτίου 2027 2:05 μμ",
        "23 марта 2027 14:05",
        "2027. március 23., 14:05",
        "2027年 03月 23日 14:05",
        "2027년 3월 23일 오후 2:05",
        "23 tháng 3 2027 2:05 CH",
        "2027-03-23 14:05:00 UTC",
        "2027-03-23T14:05:00+01:00",
        "2027-03-23 14:05:00 -0500",
        "2027/03/23 2:05:00 p. m. GMT-3",
        "3/23/27 14:05:00",
        "23/03/2027 14:05",
        "23.03.2027 14:05:00",
        "23-Mar-27 14:05",
        "46469.586805556",
    ],
)
def test_a_timestamp_is_parsed_in_any_language_and_format(text):
    assert parse_timestamps([text]) == {text: "2027-03-23T14:05:00"}


def test_twelve_o_clock_is_midnight_in_the_morning_and_noon_in_the_afternoon():
    parsed = parse_timestamps(["8 January 2027 12:08 AM", "8 January 2027 12:08 PM"])
    assert sorted(parsed.values()) == ["2027-01-08T00:08:00", "2027-01-08T12:08:00"]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["2/1/27", "13/1/27"], "2027-01-02"),
        (["2/1/27", "1/31/27"], "2027-02-01"),
        (["2/1/27", "3/1/27"], "2027-01-02"),
        (["2/1/27", "2/2/27"], "2027-02-01"),
    ],
)
def test_the_other_dates_decide_the_order_of_day_and_month(texts, expected):
    assert parse_timestamps(texts)["2/1/27"] == f"{expected}T00:00:00"


def test_cells_without_a_date_are_omitted():
    assert parse_timestamps(["-", "", "Finished", "12 mins 3 secs", "31/31/2027", "0.25"]) == {}
