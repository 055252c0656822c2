"""python -m benchmarks [JOB...]"""

import sys

from threadpoolctl import threadpool_limits

from benchmarks import cluster, commands, complexity, networks, tools

JOBS = (
    complexity.gc,
    complexity.caim,
    networks.scg,
    networks.lm,
    tools.tolerances,
    tools.sensors,
    tools.suspects,
    cluster.cluster,
    commands.difficulty,
    commands.reports,
    commands.large,
    commands.book,
)


def main(names: list[str]) -> None:
    by_name = {job.__name__: job for job in JOBS}
    if unknown := set(names) - set(by_name):
        sys.exit(f"no job is called {min(unknown)}; there are {', '.join(by_name)}")
    with threadpool_limits(1):
        for name in names or by_name:
            for row in by_name[name]():
                print("{:58} {:26} {}".format(*row), flush=True)


if __name__ == "__main__":  # Dask's workers import this file
    main(sys.argv[1:])
