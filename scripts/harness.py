"""What every script needs: its job, the library on the path, and a log that gets its errors.

`snakemake` has the job's input, output and wildcards, and `settings` its one parameter.
"""

import atexit
import gc
import json
import os
import resource
import sys
import warnings
from types import SimpleNamespace, TracebackType
from typing import Any

# Jobs are short: looking for cycles among the imports, at start and at exit, costs a tenth of one.
gc.set_threshold(100_000)
atexit.register(gc.freeze)

_root = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
if os.path.isdir(os.path.join(_root, "phonovar")):
    sys.path.insert(0, _root)
else:  # installed: last, so that a conda environment's own packages come first
    sys.path.append(os.path.dirname(os.path.dirname(_root)))

from phonovar.errors import InputError  # noqa: E402

snakemake: Any = getattr(sys.modules["__main__"], "snakemake", None)
if snakemake is None:  # called through the shell
    _log_path, _job, _output, *_input = sys.argv[1:]
    snakemake = SimpleNamespace(log=[_log_path], params=[_job], output=[_output], input=_input)
settings: dict[str, Any] = json.loads(snakemake.params[0])

_log = open(snakemake.log[0], "w", encoding="utf-8", errors="backslashreplace")  # noqa: SIM115


def _fail(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The log gets the traceback, and the terminal a short message."""
    import traceback

    message = str(error)
    if not isinstance(error, InputError):
        message = f"{kind.__name__}: {error} (the traceback is in {_log.name})"
    print(f"Error: {message}", file=sys.stderr)
    traceback.print_exception(error, file=_log)
    print(f"Error: {message}", file=_log)


@atexit.register
def _record_cost() -> None:
    usage = resource.getrusage(resource.RUSAGE_SELF)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"cpu {usage.ru_utime + usage.ru_stime:.3f} s, peak {megabytes:.0f} MB", file=_log)
    _log.close()


sys.excepthook = _fail
warnings.showwarning = lambda *warning: _log.write(warnings.formatwarning(*warning[:4]))  # type: ignore[assignment]
