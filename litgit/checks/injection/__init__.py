"""The scan for text that reads like an instruction to an agent, put to files. `text.injection` judges the words."""
