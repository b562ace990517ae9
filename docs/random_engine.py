"""A UGI engine for Reversi that plays a random legal move."""

import itertools
import random
import sys

START = ["8/8/8/3ox3/3xo3/8/8/8", "x"]
SQUARES = {f"{'abcdefgh'[x]}{y + 1}": (x, y) for y in range(8) for x in range(8)}
OTHER = {"x": "o", "o": "x"}
Board = dict[tuple[int, int], str]


def flips(board: Board, side: str, move: str) -> Board:
    """The discs that a move turns over, in their new colour."""
    turned: Board = {}
    for dx, dy in itertools.product((-1, 0, 1), repeat=2):
        (x, y), run = SQUARES[move], []
        while board.get((x + dx, y + dy)) == OTHER[side]:
            x, y = x + dx, y + dy
            run.append((x, y))
        if board.get((x + dx, y + dy)) == side:
            turned |= dict.fromkeys(run, side)
    return turned


def set_up(words: list[str]) -> tuple[Board, str]:
    rows, side = words[1:3] if words[0] == "fen" else START
    cells = "".join("." * int(c) if c.isdigit() else c for c in rows if c != "/")
    board = {at: c for at, c in zip(SQUARES.values(), cells) if c != "."}
    for move in words[words.index("moves") + 1 :] if "moves" in words else []:
        if move != "pass":
            board |= flips(board, side, move) | {SQUARES[move]: side}
        side = OTHER[side]
    return board, side


board, side = set_up(["startpos"])
for command, *words in filter(None, map(str.split, sys.stdin)):
    if command == "position":
        board, side = set_up(words)
    elif command == "go":
        empty = [move for move, at in SQUARES.items() if at not in board]
        legal = [move for move in empty if flips(board, side, move)]
        print("bestmove", random.choice(legal or ["pass"]), flush=True)
    elif command in ("ugi", "isready"):
        print("id name Random\nugiok" if command == "ugi" else "readyok", flush=True)
    elif command == "quit":
        break
