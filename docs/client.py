"""A client: plays one game of Reversi with random moves against an engine.

Usage: python3 client.py heibai-engine [ARGUMENT ...]
"""

import random
import subprocess
import sys


class Engine:
    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def ask(self, lines: str, answer: str) -> list[str]:
        """Sends lines, and returns the words after the keyword of the answer."""
        assert self.process.stdin and self.process.stdout
        print(lines, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line.startswith("info string error:"):
                raise RuntimeError(line.strip())
            if line.split()[:1] == [answer]:
                return line.split()[1:]
        raise RuntimeError("the engine has ended")

    def query(self, name: str, moves: list[str]) -> list[str]:
        position = " ".join(["position startpos moves", *moves])
        return self.ask(f"{position}\nquery {name}", "response")


def main() -> None:
    engine = Engine(sys.argv[1:] or ["heibai-engine"])
    engine.ask("ugi", "ugiok")
    moves: list[str] = []
    while legal := engine.query("legal", moves):
        if engine.query("p1turn", moves) == ["true"]:
            moves.append(random.choice(legal))
        else:
            moves += engine.ask("go depth 4", "bestmove")
    print(*moves)
    print(*engine.query("result", moves), *engine.query("score", moves))
    engine.process.communicate("quit\n")


if __name__ == "__main__":
    main()
