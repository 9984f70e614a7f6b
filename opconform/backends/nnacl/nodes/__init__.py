"""Each op's inputs and attributes as a node. Invalid values are passed on for the library to refuse."""
