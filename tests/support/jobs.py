"""Batches with the private switches of a `Job`."""

from canfield._batches import batch


def run_batch(job, source, threads=None):
    return batch.run_batch(job, job.deals(source), threads)
