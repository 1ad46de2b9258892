"""A context had one worker."""

from kiosk.framework.context import Context
from kiosk.framework.jobs import Worker, Workers


def _set_worker(ctx: Context, worker: Worker) -> None:
    vars(ctx)["workers"] = Workers(worker, worker)


Context.worker = property(lambda ctx: ctx.workers.thinking, _set_worker)  # type: ignore[attr-defined]
