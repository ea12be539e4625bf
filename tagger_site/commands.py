"""What every command shares: results on stdout, progress on stderr, one line for an error."""

import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import BaseCommand, CommandError, OutputWrapper
from django.db import OperationalError, ProgrammingError

from tagger_site import disk
from tagger_site.errors import UserError
from tagger_site.hosting import at_the_terminal

_UNMIGRATED = re.compile(r"no such |(relation|column) .* does not exist")


def positive_integer(text: str) -> int:
    if (number := int(text)) < 1:
        raise ValueError(text)
    return min(number, sys.maxsize)


def _drop_output() -> None:
    """Else Python would try to write it again on exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Output(OutputWrapper):
    """It may go to another disk than the data."""

    def write(self, *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        with self._naming_a_full_disk():
            super().write(*args, **kwargs)

    def flush(self) -> None:
        with self._naming_a_full_disk():
            super().flush()

    @contextmanager
    def _naming_a_full_disk(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not disk.is_full(error):
                raise
            _drop_output()
            raise UserError("The disk that the output goes to is full.") from None


def json_line(value: Any) -> str:
    line = json.dumps(value, ensure_ascii=False)
    for separator in "\x85\u2028\u2029":  # Many readers would end the line there.
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line


class Command(BaseCommand):
    requires_system_checks = []  # They import every view, which doubles the start-up time.
    # Django's own options would drown a command's in its help.
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }
    _stage = ""

    def create_parser(self, *args: Any, **kwargs: Any) -> Any:
        parser = super().create_parser(*args, **kwargs)
        if parser.called_from_command_line:
            # argparse would print its whole usage text before the cause.
            parser.error = lambda cause: parser.exit(2, f"CommandError: {cause}\n")  # type: ignore[method-assign,assignment]
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
            self.stdout = _Output(sys.stdout)
        before = at_the_terminal.set(True)
        try:
            result = super().execute(*args, **options)
            self.stdout.flush()  # At exit it would be too late to say that this failed.
            return result
        except UserError as error:
            raise CommandError(" ".join(str(error).splitlines())) from error
        except (OperationalError, ProgrammingError) as error:
            if disk.is_full(error):
                raise  # `main` names it, whichever library it came from.
            cause = str(error).partition("\n")[0]
            hint = ". Run the migrate command first." if _UNMIGRATED.match(cause) else ""
            raise CommandError(f"The database says: {cause}{hint}") from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        except BrokenPipeError:  # The reader, such as `head`, has seen enough.
            _drop_output()
            return None
        finally:
            at_the_terminal.reset(before)

    def report(self, _fraction: float, stage: str) -> None:
        if stage != self._stage:
            self._stage = stage
            self.stderr.write(stage, style_func=str)

    def write_json(self, value: Any) -> None:
        self.stdout.write(json_line(value))
