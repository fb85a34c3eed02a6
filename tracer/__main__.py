"""`python -m tracer`, for when the command is not on the path."""

from tracer.cli import main

if __name__ == "__main__":
    main()
