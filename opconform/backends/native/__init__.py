"""What any backend that calls machine code needs.

`guarded` gives out buffers that make an overrun or a changed input show. C bindings, nnacl and the direct
buffers of Java bindings use them.
"""
