from decimal import Decimal
from itertools import pairwise
from random import Random

from quizgen.generation.distractors import DistractorSampler, compute_distractor_range
from quizgen.kinds.kind import Bounds, Slip
from quizgen.maths.seeded_random import SeededRandom


def test_any_key_and_bounds_give_distinct_options_outside_the_tolerance():
    random = Random(0)
    for seed in range(4000):
        places, option_count = random.randint(0, 8), random.randint(2, 8)
        size = random.choice([0.001, 1, 1, 1, 50, 1e6])
        key = size * random.choice([0, 1, -1, 0.5, random.randint(1, 30) / 12, random.random()])
        low, high = (random.choice([None, 0, size / 50, size]) for _ in range(2))
        bounds = Bounds(None if low is None else key - low, None if high is None else key + high)
        tolerance = random.choice([0, 0, 0, 0.02])
        results = [key / 2, 1 - key, -key, key + 1, key**2, 0.0, float("inf"), float("nan")]
        results += [key + size * random.uniform(-1, 1) for _ in range(4)]
        slips = [Slip((f"m{i}",), result) for i, result in enumerate(random.sample(results, 5))]
        is_listed = random.random() < 0.2
        option_range = compute_distractor_range(key, bounds, places, tolerance, option_count)
        sampler = DistractorSampler(
            key, option_range, option_count, places, SeededRandom(seed), is_listed=is_listed
        )
        options = sampler.sample_options(slips, tuple)

        unit = Decimal(1).scaleb(-places)
        values = sorted([option_range.key * unit, *(Decimal(text) for text, _ in options)])
        assert len(values) == option_count
        assert all(upper - lower > Decimal(str(tolerance)) for lower, upper in pairwise(values))
        if not is_listed and bounds.low is not None:
            assert values[0] >= Decimal(bounds.low) - unit
        for text, mistake in options:
            if mistake:
                result = slips[int(mistake[1:])].answer
                assert abs(float(text) - result) <= 0.51 * float(unit) + 1e-14 * abs(result)


def test_mistakes_that_are_always_below_one_do_not_identify_a_key_above_one():
    random, problem_count, score = Random(0), 1000, 0
    for seed in range(problem_count):
        key = random.uniform(1.2, 1.55)
        slips = [Slip((f"m{index}",), random.uniform(0.1, 0.9)) for index in range(8)]
        option_range = compute_distractor_range(key, Bounds(0, 1.585), 4, 0, 4)
        sampler = DistractorSampler(key, option_range, 4, 4, SeededRandom(seed), is_listed=False)
        options = sampler.sample_options(slips, tuple)
        score += 1 / (1 + sum(float(text) > 1 for text, _ in options))

    assert score / problem_count < 0.4
