"""How precise must each input be, and which sensors are enough? `api` has the steps in order.

`request`, `sigmas` and `catalogue` read what was asked. `model` gives the outputs as functions of
the inputs, from the user's own model or a `surrogate`. On its `simulation`, `goals` and
`calibration` find the tolerances, and `sensor_choice` the cheapest set. Each gets a `budget` and
its `cautions`. The `result` is put into `words`, and `file_and_json` serves the command.
"""
