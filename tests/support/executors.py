"""Executors for the tests of surveys."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial

Processes = partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context("spawn"))
