"""Outside formats to texts and proposed records. One module or package reads each format."""
