"""Kills, full disks, races and inputs past the limits."""
