"""From the bytes of a reply to a `Work`. Nothing here trusts a reply to be as promised."""
