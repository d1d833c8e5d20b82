"""``python -m sobretaula``."""

from sobretaula.cli import main

if __name__ == "__main__":
    main()
