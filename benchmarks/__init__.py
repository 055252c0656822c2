"""Each job beside its peer, in one run and on one thread, with the results checked."""
