"""`opconform model`: is this model right on this runtime, and if not, where does it go wrong?

The verdict compares the runtime's outputs with the reference, in units of the model's own rounding noise
(`evaluating`, `judging`). To place a fault, the runtime is given small pieces of the model (`pieces`), each
fed with the reference's tensors, so that one fault does not hide the next (`placing`, `shrinking`).
"""
