"""What the mutation test must be told about each family of ops. A module may have any of these.

`KERNELS` are correct NumPy kernels for what PyTorch lacks, by op and check.
`OWN_DTYPE_KERNELS` are the same, but get the inputs in their own dtypes, and not as float32.
`IGNORING` has, by op and name, the mutant that ignores an attribute or option that the shapes depend on.
`IDENTITIES` prove mutants equivalent. Each is the identity, then the ops, check, kind and targets.
"""
