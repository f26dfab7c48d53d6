"""Signals that would end the program without letting it tidy up."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def unwinding_on(*names: str) -> Iterator[None]:
    """Leave on these signals as on Ctrl+C, through every `finally`. A system may lack some of them."""
    with ExitStack() as restore:
        for name in names:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:  # `nohup` has it ignored
                signal.signal(number, lambda caught, _: sys.exit(128 + caught))
                restore.callback(signal.signal, number, signal.SIG_DFL)
        yield
