#!/usr/bin/env python
from riyu.cli import main

if __name__ == "__main__":
    main()
