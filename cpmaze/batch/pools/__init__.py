"""Where the runner sends its work: to processes on this machine, or to a Dask cluster."""
