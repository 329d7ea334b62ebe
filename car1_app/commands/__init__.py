"""Subcommands. Each has add_arguments(parser), and run(arguments, settings), which returns the exit status."""
