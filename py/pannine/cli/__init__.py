"""The `pannine` command."""

import argparse
import errno
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from pannine.cli import bets, count, evening, export, game, odds, report, serve, simulate, solve
from pannine.rules.errors import InputError
from pannine.version import VERSION

_BAD_INPUT = 2
_INTERRUPTED = 130
_READER_GONE = (errno.EPIPE, errno.EINVAL)  # as after `| head`; Windows gives the second


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _attach_negative_values(arguments: Sequence[str]) -> list[str]:
    """Join `--fee -$5` into one argument, since argparse would take `-$5` for a flag."""
    attached: list[str] = []
    for argument in arguments:
        if attached and re.fullmatch("--[a-z-]+", attached[-1]) and re.match("-[$0-9.]", argument):
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Bad input gets one line on standard error and exit status 2."""
    parser = _Parser(
        prog="pannine", description="Card games of the baccarat family, with exact odds."
    )
    parser.add_argument("--version", action="version", version=f"pannine {VERSION}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for command in (serve, export, odds, simulate, evening, count, bets, game, solve, report):
        command.add_parser(commands)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            given = sys.argv[1:] if arguments is None else arguments
            args = parser.parse_args(_attach_negative_values(given))
            args.run(args)
        finally:
            sys.stdout.flush()
    except InputError as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as fault:
        # Python would try to write what is left at exit, and complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if fault.errno not in _READER_GONE:
            return _refuse(f"The output cannot be written: {fault.strerror}.")
    return 0


def _refuse(reason: str) -> int:
    sys.stderr.write(f"pannine: {' '.join(reason.split())}\n")
    return _BAD_INPUT
