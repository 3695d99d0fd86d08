"""The interface that a task fills in. Each task's package has files of the same names."""
