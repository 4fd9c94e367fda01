"""Makes sure that Ctrl-C and a polite kill end the process, even while it waits inside a graphics driver."""

import contextlib
import functools
import os
import signal
import socket
import threading
import time

_GRACE_SECONDS = 3


def _end_at_last(wakeups: socket.socket) -> None:
    while wakeups.recv(1)[0] not in (signal.SIGINT, signal.SIGTERM):
        pass
    time.sleep(_GRACE_SECONDS)

    from shadeloupe.assets.files import PARTIAL_FILES

    for path in list(PARTIAL_FILES):
        with contextlib.suppress(OSError):
            path.unlink()
    os.write(2, b"shadeloupe: error[interrupted]: stopped while the graphics driver was busy\n")
    os._exit(2)


@functools.cache
def stop_on_signals() -> None:
    """Both signals raise KeyboardInterrupt. Python runs no handler during a driver's call, so a thread stands by."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.detach())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.Thread(target=_end_at_last, args=[reader], daemon=True).start()
