"""Worker processes. Each case runs in a new interpreter, which has no thread or start method."""

import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from quizgen.parallel import map_in_order

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The cases need fork and signals.")

TIMEOUT_SECONDS = 60
START_METHODS = ["fork", "forkserver", "spawn"]
CASES_MODULE = """
import multiprocessing, os, signal, threading, time
from functools import partial
from itertools import count
from quizgen import parallel
from quizgen.errors import BankError, Location

def create_function(function):
    return function

def run_map(function, items, problems_per_item=10, workers=3):
    factory = partial(create_function, function)
    return parallel.map_in_order(
        factory, items, problems_per_item=problems_per_item, workers=workers
    )

def get_pid(item):
    return os.getpid()

def get_process_class(item):
    return type(multiprocessing.current_process()).__name__

def raise_error(item):
    if item == 70:
        raise BankError("Invalid.", code="test-code", location=Location("bank.yaml", 3, ("a", 1)))

def kill_self(item):
    if item == 70:
        os.kill(os.getpid(), signal.SIGKILL)

def block_after_start(item):
    time.sleep(600 * (item > 10))

def build_large_result(item):
    return bytes(3_000_000)
"""


@pytest.fixture
def start_script(tmp_path):
    """Start a script in a new process group, with warnings as errors."""
    (tmp_path / "cases.py").write_text(CASES_MODULE, "utf-8")
    processes = []

    def start_process(body, start_method=None):
        setup = f"multiprocessing.set_start_method({start_method!r})\n" if start_method else ""
        main = textwrap.indent(setup + textwrap.dedent(body), "    ")
        script = tmp_path / "script.py"
        script.write_text(f'from cases import *\nif __name__ == "__main__":\n{main}', "utf-8")
        process = subprocess.Popen(
            [sys.executable, "-W", "error", script],
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            process_group=0,
        )
        processes.append(process)
        return process

    yield start_process
    for process in processes:
        if not process.stdout.closed:
            os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


def assert_clean_exit(process, expected_status=0):
    """Workers inherit the script's pipes, so this also waits for every worker to exit."""
    _, errors = process.communicate(timeout=TIMEOUT_SECONDS)
    assert (process.returncode, errors) == (expected_status, "")


def test_one_worker_runs_in_this_process():
    results = map_in_order(lambda: lambda _: os.getpid(), range(99), problems_per_item=9, workers=1)
    assert set(results) == {os.getpid()}


def test_results_are_in_order_for_every_batch_size(start_script):
    body = """
        for item_count in (0, 1, 2, 3, 4, 13, 14, 500):
            for size in (1, 10, 1000):
                expected = list(map(str, range(item_count)))
                assert list(run_map(str, range(item_count), size)) == expected
    """
    assert_clean_exit(start_script(body))


@pytest.mark.parametrize("start_method", START_METHODS)
def test_a_large_job_uses_the_configured_start_method(start_script, start_method):
    body = f"""
        names = list(run_map(get_process_class, range(100), workers=2))
        assert {{name.lower() for name in names[1:]}} == {{"{start_method}process"}}
        assert set(run_map(get_pid, range(5), workers=2)) == {{os.getpid()}}
    """
    assert_clean_exit(start_script(body, start_method))


@pytest.mark.parametrize("start_method", START_METHODS)
def test_workers_generate_the_same_set_as_one_process(start_script, start_method):
    body = """
        from quizgen.bank import load_banks
        from quizgen.generation.sets import add_versions, generate_set

        bank = load_banks(["entropy", "cart"], "choice")
        child_counts = set()
        def count_children(problem_count):
            child_counts.add(len(multiprocessing.active_children()))
        actual = generate_set(bank, "5", [None] * 8, workers=2, advance=count_children).quizset
        assert max(child_counts) == 2
        assert actual == generate_set(bank, "5", [None] * 8, workers=1).quizset
        added = [add_versions(actual, [None] * 8, workers=workers) for workers in (1, 2)]
        assert added[0] == added[1]
    """
    assert_clean_exit(start_script(body, start_method))


def test_no_process_is_forked_while_another_thread_runs(start_script):
    body = """
        assert list(run_map(get_process_class, range(100)))[-1] == "ForkProcess"
        threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
        assert list(run_map(get_process_class, range(100), workers=2))[-1] == "SpawnProcess"
        assert set(run_map(get_pid, range(100), workers=None)) == {os.getpid()}
    """
    assert_clean_exit(start_script(body))


def test_items_and_results_may_be_larger_than_a_pipe(start_script):
    body = """
        items = (bytes([index]) * 3_000_000 for index in range(20))
        assert [result[-1] for result in run_map(bytes, items, 1000)] == list(range(20))
    """
    assert_clean_exit(start_script(body))


def test_items_are_read_a_bounded_distance_ahead(start_script):
    body = """
        items = iter(range(100_000))
        results = run_map(str, items)
        assert [next(results) for _ in range(50)][-1] == "49"
        assert next(items) < 400
        results.close()
    """
    assert_clean_exit(start_script(body))


def test_results_are_not_withheld_while_items_are_slow(start_script):
    body = """
        items = (time.sleep(0.05) or index for index in count())
        results = run_map(str, items, 1000)
        assert [next(results) for _ in range(3)] == ["0", "1", "2"]
        assert next(items) < 3 * parallel._BATCHES_AHEAD
        results.close()
    """
    assert_clean_exit(start_script(body))


@pytest.mark.parametrize("start_method", START_METHODS)
def test_an_error_keeps_its_class_and_diagnostics(start_script, start_method):
    body = """
        import pytest

        with pytest.raises(BankError, match="^bank.yaml:3: Invalid.") as caught:
            list(run_map(raise_error, range(200)))
        (diagnostic,) = caught.value.diagnostics
        assert (diagnostic.code, diagnostic.key_path) == ("test-code", ("a", 1))
    """
    assert_clean_exit(start_script(body, start_method))


@pytest.mark.parametrize("start_method", START_METHODS)
def test_a_killed_worker_is_an_error_and_not_a_short_result(start_script, start_method):
    body = """
        import pytest

        with pytest.raises(OSError, match="worker process was stopped"):
            list(run_map(kill_self, range(2000)))
    """
    assert_clean_exit(start_script(body, start_method))


@pytest.mark.parametrize("function", ["block_after_start", "build_large_result"])
@pytest.mark.parametrize("send_signal", [os.kill, os.killpg], ids=["parent", "group"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_an_interrupt_ends_workers_that_are_computing_or_sending(
    start_script, function, send_signal, number
):
    body = f"""
        for number in parallel.STOP_SIGNALS:
            signal.signal(number, signal.default_int_handler)
        try:
            for index, _ in enumerate(run_map({function}, count(), 1000, workers=2)):
                if index == 9:
                    print("started", flush=True)
        except KeyboardInterrupt:
            raise SystemExit(130)
    """
    process = start_script(body)
    assert process.stdout.readline() == "started\n"
    send_signal(process.pid, number)
    assert_clean_exit(process, 130)


@pytest.mark.parametrize("start_method", START_METHODS)
def test_workers_exit_when_the_parent_is_killed(start_script, start_method):
    body = """
        results = run_map(block_after_start, count(), 1000)
        for _ in range(10):
            next(results)
        os.kill(os.getpid(), signal.SIGKILL)
    """
    process = start_script(body, start_method)
    process.communicate(timeout=TIMEOUT_SECONDS)  # returns when no worker holds the pipes
    assert process.returncode == -signal.SIGKILL
