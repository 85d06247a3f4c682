"""What an import writes into a record: its id and key, and the fields that a file, a service or a person gives."""
