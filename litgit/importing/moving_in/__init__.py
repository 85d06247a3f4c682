"""Importing the folder of an older tool. Such a folder is only ever read."""
