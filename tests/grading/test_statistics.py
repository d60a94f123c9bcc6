import pytest
from scipy import stats


def test_a_small_class_gets_no_statistics_that_would_be_noise(exam):
    statistics = exam.grade(exam.header, f"Ann,A,{exam.correct_cells}", "Bo,B,9", "Cy,A").statistics
    assert (statistics.marked, statistics.mean, statistics.deviation, statistics.reliability) == (
        2,
        *[None] * 3,
    )
    assert [(e.share, e.discrimination) for e in statistics.exercises] == [(0.5, None)] * 3
    assert exam.read_text("report.html").count("Left out.") == 2


@pytest.mark.parametrize("correct_count", [3, 4, 5, 9])
def test_versions_are_compared_as_a_t_test_would(exam, correct_count):
    a, b = [1] * 9 + [0] * 3, [1] * correct_count + [0] * (12 - correct_count)
    rows = [f"S{n},{'AB'[n // 12]},{0.1245 if score else 9}" for n, score in enumerate(a + b)]
    first, second = exam.grade("student,version,1", *rows).statistics.versions
    test = stats.ttest_ind(a, b)
    assert (first.mean, second.mean) == pytest.approx((9 / 96, correct_count / 96))
    assert second.stands_out == (test.pvalue < 0.05)
    low, high = test.confidence_interval()
    assert first.margin * 8 == pytest.approx((high - low) / 2 / 2**0.5, rel=1e-3)


def test_statistics_leave_out_provisional_scores_and_keep_their_mistakes(make_exam):
    rows = [f"S{n},0.1245,0.42" for n in range(5)]
    statistics = make_exam().grade("student,1,2", *rows, "Ann,0.0863,?").statistics
    assert (statistics.marked, statistics.mean) == (5, pytest.approx(3 / 8))
    assert [(m.id, m.students) for m in statistics.mistakes] == [("natural-log", ("Ann",))]
