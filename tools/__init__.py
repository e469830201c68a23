"""The command line. The wheel installs this package under the name tictactoe."""
