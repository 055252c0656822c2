"""Each job beside its peer, in one run, with the results checked."""
