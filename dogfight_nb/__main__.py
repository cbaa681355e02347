"""`python -m dogfight_nb` is the `dogfight` command, for where scripts are not on PATH."""

from .command import main

if __name__ == "__main__":
    main()
