"""What a program can ask of the workbench. The command line is built on the same modules."""
