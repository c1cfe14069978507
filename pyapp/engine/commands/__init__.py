"""What a command is: its declaration, the kinds of its arguments, and how it is refused."""
