"""Matplotlib drawings. Each takes an Axes, or makes one."""
