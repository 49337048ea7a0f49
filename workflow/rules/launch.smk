# How jobs are scheduled and started.

import gc
import os
import shlex

from phonovar.formats.files import write_text

IN_CONDA = any(m.name == "CONDA" for m in workflow.deployment_settings.deployment_method)
# Not parameters, or another path to the same Python would have every model trained again.
os.environ.update(
    PHONOVAR_PYTHON="python" if IN_CONDA else sys.executable, PHONOVAR_SCRIPTS=str(SCRIPTS)
)

# Jobs on Linux keep the memory of freed arrays, and take more in large pages. Otherwise page
# faults are a fifth of a training job.
MALLOC = {"hugetlb": 1, "top_pad": 2**24, "trim_threshold": 2**27, "mmap_threshold": 2**25}
os.environ.setdefault(
    "GLIBC_TUNABLES", ":".join(f"glibc.malloc.{k}={v}" for k, v in MALLOC.items())
)

# Snakemake leaves Python's path unquoted in the command of a script. A relative one has no space.
if shlex.quote(sys.executable) != sys.executable:
    wrapper = Path(".snakemake/phonovar/python")
    if workflow.is_main_process:
        write_text(wrapper, f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
        wrapper.chmod(0o755)
    sys.executable = str(wrapper)


def lighten_scheduler():
    """Without this, scheduling costs more the longer a run has lasted."""
    # The job graph lives to the end; searching it for garbage again and again is slow.
    gc.freeze()
    # The default limit of 100 jobs a second is never reached, and no option lifts it. Its timers
    # have the scheduler run again every second for each job that has ever finished.
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if limit and (limit.max_jobs, limit.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None
