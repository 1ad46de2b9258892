"""A context had one worker, and its settings could be exchanged."""

from kiosk.config.settings import Settings
from kiosk.framework.context import Context
from kiosk.framework.jobs import Worker, Workers


def _set_worker(ctx: Context, worker: Worker) -> None:
    vars(ctx)["workers"] = Workers(worker, worker)


def _set_settings(ctx: Context, settings: Settings) -> None:
    vars(ctx).update(settings_file=settings, _in_force=(-1, settings))


Context.settings = vars(Context)["settings"].setter(_set_settings)  # type: ignore[method-assign]
Context.worker = property(lambda ctx: ctx.workers.thinking, _set_worker)  # type: ignore[attr-defined]
