"""The classifier, which knows planted instructions whatever their wording."""
