"""Brings older recordings and saves up to date as they are read.

This is the only code that knows of older formats. It works on plain JSON data, before any of
today's types see it.
"""
