"""Memory that was freed stays with a process until glibc is asked to give it back."""

import ctypes
import platform


def release_free_memory() -> None:
    """Loading a model frees hundreds of megabytes."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
