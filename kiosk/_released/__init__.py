"""Keeps programs working that were written for an earlier release. The kiosk itself uses nothing here.

`names.py` lists what has moved or has another name now, and `finder.py` serves it on import. The other
modules hold old functions and signatures. `tests/released/` checks all this against a record of each release.
"""
