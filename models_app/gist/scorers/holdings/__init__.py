"""The starter's stage, which finds the holding of any court and says whether there is one."""
