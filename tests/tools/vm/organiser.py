"""Runs on the guest's phone: opens the page, sets the clock, fetches all documents and prints their names.

organiser.py LINK UNIX_TIME
"""

import io
import re
import sys
import time
import zipfile
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, build_opener

link, phone_time = sys.argv[1:]
browser = build_opener(HTTPCookieProcessor())
csrf = re.search(r'name="csrf" value="(.+?)"', browser.open(link, b"").read().decode())[1]


def post(path, **fields):
    return browser.open(urljoin(link, path), urlencode({"csrf": csrf, **fields}).encode())


post("/clock", phone_time=phone_time)
download = post("/files", kind="everything", event="first").url
while b"<progress" in browser.open(f"{download}/now").read():
    time.sleep(5)
print(*zipfile.ZipFile(io.BytesIO(browser.open(f"{download}/file").read())).namelist())
