"""Grading on a real Dask scheduler with two worker processes."""

import json
import subprocess
import time

import pytest
from courses import BIN, Folder, code, worked
from distributed import Client

from course_tools.errors import CourseError

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path_factory):
    home = tmp_path_factory.mktemp("cluster")

    def start(*arguments):
        command = [BIN / "dask", *arguments, *LOCAL, "--scheduler-file", "address.json"]
        return subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL)

    processes = [
        start("scheduler", "--port", "0"),
        *(start("worker", "--nthreads", "1", "--no-nanny") for _ in "ab"),
    ]
    try:
        with Client(scheduler_file=home / "address.json", timeout=90) as client:
            client.wait_for_workers(2, timeout=90)
        yield json.loads((home / "address.json").read_text())["address"], processes[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_losing_a_worker_changes_no_grade(tmp_path, cluster):
    address, worker = cluster
    folders = [Folder.plain(tmp_path / name) for name in ("local", "cluster")]
    for folder in folders:
        for number in range(24):
            own = code(f"import time; time.sleep(0.1)\nopen('{folder.root}/source/hw/hw.ipynb')")
            folder.submit(f"s{number:02}", [own, *worked(double=f"double = lambda x: {number % 3} * x")])
    local, remote = folders
    local.course("grade")
    with subprocess.Popen([BIN / "course", "grade", "--scheduler", address], cwd=remote.root) as grader:
        while len(list(remote.root.glob("autograded/*"))) < 6:
            assert grader.poll() is None
            time.sleep(0.01)
        worker.kill()
    assert grader.returncode == 0
    assert remote.grades() == local.grades()
    assert all("PermissionError" in remote.feedback(student) for student in remote.grades())


def test_a_wrong_address_is_named(tmp_path):
    folder = Folder.plain(tmp_path)
    folder.submit("s1", worked())
    with pytest.raises(CourseError, match="No Dask scheduler answers at nonsense://x"):
        folder.course("grade", "--scheduler", "nonsense://x")
