"""Runs in the guest, and prints what the display really gets: "1920x1080 60 Hz, 100 % opaque"."""

import ctypes
import fcntl
import mmap
import os
import struct

MAP_DUMB = 0xC01064B3
drm, card = ctypes.CDLL("libdrm.so.2"), os.open("/dev/dri/card0", os.O_RDWR)


def ask(function, layout, *arguments):
    """The first fields of the structure that one of libdrm's functions returns."""
    function.restype = ctypes.c_void_p
    return struct.unpack(layout, ctypes.string_at(function(card, *arguments), struct.calcsize(layout)))


*_, crtcs = ask(drm.drmModeGetResources, "iPiP")
_, buffer, *_, hertz = ask(drm.drmModeGetCrtc, "6IiI10HI", ctypes.c_uint32.from_address(crtcs).value)
_, width, height, pitch, _, _, handle = ask(drm.drmModeGetFB, "7I", buffer)
_, _, offset = struct.unpack("IIQ", fcntl.ioctl(card, MAP_DUMB, struct.pack("IIQ", handle, 0, 0)))
pixels = mmap.mmap(card, pitch * height, offset=offset)
opaque = sum(pixels[row * pitch : row * pitch + 4 * width][3::4].count(255) for row in range(height))
print(f"{width}x{height} {hertz} Hz, {100 * opaque // (width * height)} % opaque")
