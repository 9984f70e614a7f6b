"""What the mutation test must be told about each family of ops. A module may have either of these.

`KERNELS` are correct NumPy kernels for what PyTorch lacks, by op and check.
`IDENTITIES` prove mutants equivalent. Each is the identity, then the ops, check, kind and targets.
"""
