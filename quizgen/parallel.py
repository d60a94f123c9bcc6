"""Spread independent work over worker processes, with the same results in the same order."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from itertools import batched, chain, islice
from pathlib import Path
from typing import Any
lazy import multiprocessing
lazy from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

STOP_SIGNALS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]
MIN_PROBLEMS = 120  # below this, starting a worker costs more than it saves
BATCH_PROBLEMS = 40
MAX_WORKERS = 8
_BATCHES_AHEAD = 16  # per worker, so that none waits while this process produces items
_EXIT_DELAY_SECONDS = 0.25


class _Worker:
    """The state of a worker process. It is unused in the parent."""

    function: Callable[[Any], Any]
    is_terminating = False

    @classmethod
    def initialize_process(cls, create_function: Callable[[], Callable[[Any], Any]]) -> None:
        # The terminal signals the whole process group, but only the parent decides when to stop.
        # The executor ends its workers with SIGTERM, so that signal cannot be ignored.
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
        threading.Thread(target=_watch_parent, daemon=True).start()
        cls.function = create_function()

    @classmethod
    def process_batch(cls, batch: tuple[Any, ...]) -> list[Any]:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if cls.is_terminating:
            os._exit(1)
        try:
            return list(map(cls.function, batch))
        finally:
            signal.signal(signal.SIGTERM, cls.schedule_exit)

    @classmethod
    def schedule_exit(cls, *_: object) -> None:
        """Handle SIGTERM between batches. A half-sent result would block the parent for ever."""
        cls.is_terminating = True
        timer = threading.Timer(_EXIT_DELAY_SECONDS, os._exit, (1,))
        timer.daemon = True
        timer.start()


def _watch_parent() -> None:
    """Exit when the parent process does, even if it is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def count_cores() -> int:
    """Return the number of worker processes that suits this machine."""
    return min(os.process_cpu_count() or 1, MAX_WORKERS)


def _can_fork() -> bool:
    """Return whether this is Linux and the process has one thread, native threads included."""
    with suppress(OSError):
        return sys.platform == "linux" and len(list(Path("/proc/self/task").iterdir())) == 1
    return False


def _select_start_method(workers: int | None) -> str | None:
    """Return the start method, or None if the work must stay in this process.

    Every method but `fork` imports the caller's main script again, which only a guarded script
    survives. So those need an explicit `workers`, or a start method that the caller has set.
    """
    if multiprocessing.current_process().daemon or hasattr(_Worker, "function"):
        return None
    if (configured := multiprocessing.get_start_method(allow_none=True)) not in (None, "fork"):
        return configured
    if _can_fork():
        return "fork"
    return "spawn" if workers or configured else None


def map_in_order[Input, Output](
    create_function: Callable[[], Callable[[Input], Output]],
    items: Iterable[Input],
    *,
    problems_per_item: int,
    workers: int | None,
) -> Generator[Output]:
    """Yield `create_function()(item)` for each item, from worker processes if the job is large.

    `create_function` builds the state that items share, once in each process. It, the items and
    the results must be picklable. `items` is read only a bounded distance ahead of the results.
    `workers` is the number of processes; None means every core, where that is safe.

    An error in a worker is raised here, and a killed worker raises OSError. Any error, and closing
    the generator, ends the workers.
    """
    function, items = create_function(), iter(items)
    worker_count, item_size = workers or count_cores(), max(1, problems_per_item)
    head = list(islice(items, max(worker_count + 1, MIN_PROBLEMS // item_size + 1)))
    worker_count = min(worker_count, len(head) - 1) if len(head) * item_size >= MIN_PROBLEMS else 1
    yield from map(function, head[:1])  # fills the caches that forked workers inherit
    remaining = chain(head[1:], items)
    if worker_count <= 1 or not (method := _select_start_method(workers)):
        yield from map(function, remaining)
        return
    factory = (lambda: function) if method == "fork" else create_function
    context = multiprocessing.get_context(method)
    with ProcessPoolExecutor(
        worker_count, context, _Worker.initialize_process, (factory,)
    ) as executor:
        pending: deque[Future[list[Output]]] = deque()
        try:
            for batch in batched(remaining, max(1, BATCH_PROBLEMS // item_size), strict=False):
                pending.append(executor.submit(_Worker.process_batch, batch))
                # Where items are slow to produce, withheld results would stall the progress bar.
                if len(pending) > _BATCHES_AHEAD * worker_count or pending[0].done():
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BrokenExecutor:
            raise OSError("A worker process was stopped, perhaps for lack of memory") from None
        except BaseException:
            executor.terminate_workers()
            raise
