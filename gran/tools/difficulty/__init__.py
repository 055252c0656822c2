"""How hard is this classification problem, why, and what next? `api` has the steps in order.

The rows go through `preparation` into `folds`, on which `classifiers` are cross-validated.
`findings` draws the verdict from their scores, `diagnosis` its causes and `suspects` the doubtful
labels; `forecast` is what GC expects. The `result` is put into `words`, and by `command` into JSON.
"""
