"""Is a route possible? Proofs that it is not, and the cures: fences and mending."""
