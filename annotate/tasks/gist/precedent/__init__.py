"""Who cites whom, and which published gists are like a new one."""
