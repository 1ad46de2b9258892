"""Work that the frame loop must not wait for."""

from kiosk.jobs import Cancel, Cancelled, Job, Worker, Workers

__all__ = ["Cancel", "Cancelled", "Job", "Worker", "Workers"]
