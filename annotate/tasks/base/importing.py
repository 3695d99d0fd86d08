class Importing:
    pass
