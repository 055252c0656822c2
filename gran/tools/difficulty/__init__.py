"""How hard is this classification problem, why, and what next? `api` has the steps in order.

The rows go through `preparation` into `folds`, on which `classifiers` are cross-validated. Their
scores give the `verdict`, the `diagnosis` of its causes and the `suspects` among the labels;
`forecast` is what GC expects. The `result` is put into `words`, and `file_and_json` serves the
command.
"""
