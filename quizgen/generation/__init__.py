"""Generate a set from a bank: sample the data, compute the keys and build the options."""
