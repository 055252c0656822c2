"""Run the paper's 29,000 trainings with unlimited patience, and rewrite their record.

    python scripts/record_literal.py        (or: make literal)

A run that is stopped resumes from the user's cache. GRAN_SCHEDULER sends it to a Dask cluster.
"""

import sys

from gran.errors import InputError, RunError
from gran.studies.paper import literal, problems, sweep


def main() -> None:
    found, missing = problems.available()
    if missing:
        sys.exit(f"The record needs all 20 problems. {' '.join(missing)}")
    literal.write_record(found, sweep.run(found, literal.PROTOCOL), literal.FOLDER)
    print(f"The record in {literal.FOLDER} is renewed.")


if __name__ == "__main__":
    try:
        main()
    except (InputError, RunError) as error:
        sys.exit(str(error))
