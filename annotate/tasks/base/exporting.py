class Exporting:
    pass
