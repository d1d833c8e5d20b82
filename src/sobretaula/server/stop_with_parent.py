"""Run the program in the arguments only for as long as this one's input is open.

A server that is killed cannot stop its tunnel, which would leave a port open to the internet.
Its pipes do close, though, and this program then stops the tunnel.
"""

import os
import subprocess
import sys
import threading

_GRACE_SECONDS = 2


def main(command: list[str]) -> int:
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        print(error.strerror)
        return 1

    def stop_with_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        program.terminate()
        try:
            program.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            program.kill()

    threading.Thread(target=stop_with_input, daemon=True).start()
    return program.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
