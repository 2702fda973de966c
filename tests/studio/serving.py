"""A real `cpmaze studio`, and what its processes are doing."""

import json
import signal
import subprocess
from contextlib import contextmanager, suppress
from typing import NamedTuple

import httpx
import psutil
from support import COMMAND, wait_until

SKETCH = {
    "rows": 10, "cols": 10, "route": [], "holes": [], "pins": [],
    "colors": "", "pattern": "", "tiles": "", "pictures": [], "level": 10,
}  # fmt: skip
SHEET = {"title": "", "rule": "", "lang": "", "theme": "", "paper": "", "name_line": False}


class Studio(NamedTuple):
    address: httpx.URL
    process: subprocess.Popen
    client: httpx.Client

    def url(self, job):
        return self.address.copy_with(path=f"/jobs/{job}")

    def ask(self, job, **request):
        """The job's last message."""
        return json.loads(self.client.post(self.url(job), json=request).text.splitlines()[-1])

    def seconds_used(self):
        """Processor time so far, for each process that the server has started."""
        used = {}
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                used[child] = sum(child.cpu_times()[:2])
        return used

    def hard_worker(self):
        """Wait until one process has done another half second of work."""
        before, found = self.seconds_used(), []

        def busy():
            now = self.seconds_used()
            found[:] = [one for one in now if now[one] > before.get(one, 0) + 0.5]
            return found

        wait_until(busy)
        return found[0]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def running_studio():
    command = [*COMMAND, "studio", "--no-open", "--port", "0"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process,
        httpx.Client(timeout=None, trust_env=False) as client,
    ):
        try:
            yield Studio(httpx.URL(process.stdout.readline().strip()), process, client)
        finally:
            process.send_signal(signal.SIGTERM)
