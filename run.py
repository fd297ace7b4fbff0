"""Start the game from a checkout. Takes the same arguments as the `platformer` command."""

from platformer.cli import main

if __name__ == "__main__":
    main()
