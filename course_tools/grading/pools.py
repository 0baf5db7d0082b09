"""Where submissions are graded: on this machine's cores, or on a Dask cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from course_tools.errors import CourseError
from course_tools.grading.grader import Job, grade_submission
from course_tools.model.result import Result
from course_tools.sandbox.launcher import close_launchers, launcher_for, require_support

Tag = TypeVar("Tag")
Files = dict[str, bytes]


@dataclass(frozen=True)
class Graders:
    submit: Callable[[Job, Files], "Future[Result]"]
    count: int

    def map(self, job: Job, work: Iterable[tuple[Tag, Files]]) -> Iterator[list[tuple[Tag, Result]]]:
        """Each time, the results that have come since the last. Only a few submissions are in memory."""
        pending: dict[Future[Result], Tag] = {}

        def finished() -> list[tuple[Tag, Result]]:
            done = wait(pending, return_when=FIRST_COMPLETED).done
            return [(pending.pop(future), _result_of(future)) for future in done]

        for tag, files in work:
            pending[self.submit(job, files)] = tag
            if len(pending) >= 3 * self.count:
                yield finished()
        while pending:
            yield finished()


def _result_of(future: "Future[Result]") -> Result:
    error = future.exception()  # such as a cluster losing every worker that tried it
    return Result.failed(error) if error else future.result()


@contextmanager
def local_graders(job: Job, count: int | None) -> Iterator[Graders]:
    """Threads suffice: each spends its time waiting for a student's process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    launcher_for(job.sandbox)
    executor = ThreadPoolExecutor(count or cores + 1)
    try:
        yield Graders(lambda *work: executor.submit(grade_submission, *work), count or cores + 1)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        close_launchers()


@contextmanager
def cluster_graders(job: Job, address: str) -> Iterator[Graders]:
    try:
        from distributed import Client
    except ImportError:
        raise CourseError(
            '--scheduler needs Dask. In the course folder, run: pip install ".[cluster]"'
        ) from None
    try:
        client: Any = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CourseError(f"No Dask scheduler answers at {address}. Check the address. ({error})") from None
    with client:
        if not client.nthreads():
            raise CourseError(
                f"The scheduler at {address} has no workers. Start some with `dask worker {address}`."
            )
        if job.sandbox.sealed:
            client.run(require_support)
        executor = client.get_executor(pure=False, retries=2)
        yield Graders(lambda *work: executor.submit(grade_submission, *work), sum(client.nthreads().values()))
