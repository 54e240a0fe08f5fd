#!/usr/bin/env python3
from armybuilder.cli import manage

if __name__ == "__main__":
    manage()
