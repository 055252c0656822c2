"""The paper's problems, its sweep, and the summaries that several chapters draw on."""
