"""Calls the library from Python: use.py ./libtext.so"""

import ctypes
import sys


class Summary(ctypes.Structure):
    _fields_ = [("words", ctypes.c_int32), ("distinct", ctypes.c_int32), ("mean_length", ctypes.c_double)]


def main() -> None:
    library = ctypes.CDLL(sys.argv[1])
    library.text_summarise.restype = Summary
    text = b"to be or not to be"
    summary = library.text_summarise(text)
    lengths: list[int] = []
    library.text_each_length(text, ctypes.CFUNCTYPE(None, ctypes.c_int32)(lengths.append))
    print(f"{summary.words} words, {summary.distinct} distinct, {summary.mean_length:.2f} letters each:", *lengths)


if __name__ == "__main__":
    main()
