"""The entry point: it turns errors and signals into exit codes.

It imports little, so that it is in charge of Ctrl-C before the libraries load.
"""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from cpmaze.cli.exits import Exit

SIGNALS = {signal.SIGINT: Exit.INTERRUPTED, signal.SIGTERM: Exit.TERMINATED}


class Stop:
    """A signal handler. Once work has `begun`, it lets that work save itself and clean up."""

    def __init__(self) -> None:
        self.begun = False
        self.usual_hook = sys.unraisablehook
        self.code: Exit | None = None

    def __call__(self, number: int, _: object) -> None:
        self.code = SIGNALS[signal.Signals(number)]
        if not self.begun:
            os._exit(self.code)
        raise KeyboardInterrupt

    def repeat_if_lost(self, unraisable: sys.UnraisableHookArgs) -> None:
        """Python drops an exception that is raised while an object is being freed."""
        if self.code and issubclass(unraisable.exc_type, KeyboardInterrupt):
            from threading import Timer

            number = next(number for number, code in SIGNALS.items() if code == self.code)
            again = Timer(0.05, os.kill, [os.getpid(), number])
            again.daemon = True
            again.start()
        else:
            self.usual_hook(unraisable)


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        # The libraries load many objects and drop none; looking through them is time lost.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy starts threads that only spin
    with _stopping() as stop, ExitStack() as stack:
        from cpmaze.cli.streams import OutputLost, guarded_streams

        stack.enter_context(guarded_streams())
        try:
            code = _run(arguments, stop)
            sys.stdout.flush()
        except KeyboardInterrupt:
            code = Exit.INTERRUPTED
        except Exception as error:
            # An interrupted import, for one, comes back as some other error.
            code = stop.code or _explain(error)
            with suppress(OutputLost):
                sys.stdout.flush()
    return stop.code if stop.code and code == Exit.INTERRUPTED else code


def _run(arguments: Sequence[str] | None, stop: Stop) -> int:
    from cpmaze.cli.app import make_app

    words = sys.argv[1:] if arguments is None else arguments
    app = make_app(words[0] if words else None)
    stop.begun = True
    try:
        with _told_warnings():
            # On Windows, Click would take --wall "*" for file names, and expand %NAME% in a title.
            app(arguments, prog_name="cpmaze", windows_expand_args=False)
    except SystemExit as done:
        return done.code if isinstance(done.code, int) else Exit.DONE
    return Exit.DONE


def _explain(error: Exception) -> Exit:
    from cpmaze.cli.console import tell
    from cpmaze.cli.streams import OutputLost
    from cpmaze.errors import CpmazeError, InternalError

    if isinstance(error, OutputLost) and error.is_pipe:
        return Exit.PIPE_CLOSED
    if isinstance(error, CpmazeError | OutputLost | OSError):
        tell(f"Error: {error}")
        return Exit.BAD_INPUT
    if isinstance(error, MemoryError):
        tell("Error: there is not enough memory")
        return Exit.LIMIT
    if not isinstance(error, InternalError):
        sys.excepthook(type(error), error, error.__traceback__)
    tell(f"INTERNAL ERROR: {error}. Nothing was saved. Please report it, with your command.")
    return Exit.INTERNAL


@contextmanager
def _stopping() -> Iterator[Stop]:
    stop, before = Stop(), {}
    with suppress(ValueError):  # only the main thread gets signals
        for number in SIGNALS:
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                before[number] = signal.signal(number, stop)
    sys.unraisablehook = stop.repeat_if_lost
    try:
        yield stop
    finally:
        sys.unraisablehook = stop.usual_hook
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _told_warnings() -> Iterator[None]:
    """Our own warnings are messages for the user, each shown once."""
    from cpmaze.cli.console import tell
    from cpmaze.errors import CpmazeWarning

    told, usual = set(), warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *rest: object) -> None:
        if not issubclass(category, CpmazeWarning):
            usual(message, category, *rest)  # type: ignore[arg-type]
        elif str(message) not in told:
            told.add(str(message))
            tell(f"Warning: {message}")

    with warnings.catch_warnings(action="always", category=CpmazeWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield
