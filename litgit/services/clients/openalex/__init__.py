"""OpenAlex's client, its daily allowance, and the reader of its works."""
