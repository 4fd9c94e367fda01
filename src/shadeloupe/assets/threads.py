"""Shares work among the cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def mapped_ahead(work: Callable[[T], R], items: Iterable[T], most: int) -> Iterator[R]:
    """In order. Unlike `Executor.map`, it takes only a few items ahead, so memory does not grow with their number."""
    workers = max(min(cores(), most), 1)
    with ThreadPoolExecutor(workers) as threads:
        running: deque[Future[R]] = deque()
        for item in items:
            running.append(threads.submit(work, item))
            if len(running) > workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
