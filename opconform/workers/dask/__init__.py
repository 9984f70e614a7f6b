"""Workers on the machines of a Dask cluster. Only `--scheduler` imports this."""
