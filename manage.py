#!/usr/bin/env python3
import sys

from oddsweb.cli.manage import manage

if __name__ == "__main__":
    manage(sys.argv[1:], program=sys.argv[0])
