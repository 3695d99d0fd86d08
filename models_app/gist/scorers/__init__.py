"""The stages that turn features into the log-odds that a sentence is gist."""
