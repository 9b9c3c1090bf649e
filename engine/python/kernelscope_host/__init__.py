"""Runs a Python workload for kernelscope-runner, in the user's own interpreter.

It is installed as source, and needs only the standard library of Python 3.9 or later.
"""
