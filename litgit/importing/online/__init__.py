"""Importing the works that identifiers and addresses name, and completing records from the services."""
