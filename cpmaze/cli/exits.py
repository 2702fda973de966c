"""The exit codes. 1 is a proven no, and nothing else."""

from enum import IntEnum


class Exit(IntEnum):
    DONE = 0
    NO = 1
    BAD_INPUT = 2
    LIMIT = 3
    INTERNAL = 70
    INTERRUPTED = 130
    PIPE_CLOSED = 141
    TERMINATED = 143
