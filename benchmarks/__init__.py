"""What is measured outside the tests. README.md says what is where."""
