"""ncnn on the CPU, one layer at a time.

A row of `ops` turns a call into a layer's parameters and weights, and `network` runs that layer as a model
of its own. `switches` has the settings of `net.opt` that choose among a layer's kernels, and `binding` makes
a route of each that can change the row's layer.
"""
