#!/usr/bin/env python
from sleepingqueens.cli import main

if __name__ == "__main__":
    main()
