"""How hard is this classification problem, why, and what next? `api` has the steps in order.

A prepared table goes into `folds`, on which three `classifiers` are cross-validated. The best one
gives the `verdict`, the `diagnosis` and the `suspects`; `forecast` is what GC expects. The `result`
is put into `words`, and `file_and_json` serves the command.
"""
