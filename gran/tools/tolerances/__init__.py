"""How precise must each input be, and which sensors are enough? `api` has the steps in order.

`request`, `rows`, `sigmas` and `catalogue` read what was asked. `model` gives the outputs, from the
user's own model and its `jumps`, or from a `surrogate`: a `gaussian_process` with any `waves` and
without `wild_targets`. On its `simulation`, `goals` and `calibration` find the tolerances,
`rounding` their steps, and `sensor_choice` the cheapest set. Each gets a `budget` and its
`cautions`. The `result` is put into `words`, and `file_and_json` serves the command.
"""
