"""The Java programs that show a fault of ND4J.

`eager`, `samediff` and `graph_route` write out the calls that their namesakes in the backend make.
Tensors.java holds the methods that put arrays between guards.
"""
