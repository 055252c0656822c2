PYTHON ?= python3
BIN := .venv/bin

.PHONY: book pdf test quick lint bench literal outside requirements wheels floors

book: .venv/ready
	$(BIN)/gran build

pdf: book
	$(BIN)/python scripts/make_pdf.py

test: .venv/ready
	$(BIN)/pytest --numprocesses auto --dist worksteal

quick: .venv/ready
	$(BIN)/pytest @tests/quick.txt

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The peer for CAIM installs only without its dependencies.
bench: .venv/ready
	$(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps caimcaim==0.3
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint requirements.txt cleanlab==2.9.0
	$(BIN)/python -m benchmarks $(JOBS)

# The recorded sweeps. SCHEDULER=tcp://HOST:8786 sends one to a Dask cluster.
literal outside: .venv/ready
	$(if $(SCHEDULER),GRAN_SCHEDULER=$(SCHEDULER)) $(BIN)/python scripts/record_sweep.py $@

requirements: .venv/ready
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev \
		--no-header --no-annotate pyproject.toml --output-file requirements.txt

wheels: .venv/ready
	scripts/check_wheels.sh

# The oldest versions that pyproject.toml allows. The test tools have no floors, so they come after.
floors: .venv/ready
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/floors
	$(BIN)/uv pip install --quiet --python .venv/floors --resolution lowest-direct \
		--requirement pyproject.toml --extra dask --extra parquet --editable .
	$(BIN)/uv pip install --quiet --python .venv/floors hypothesis pytest
	.venv/floors/bin/pytest @tests/quick.txt tests/studies/test_tasks.py

.venv/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "gran needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements.txt uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python \
		--requirement requirements.txt --editable .
	$(BIN)/python -m compileall -q gran
	touch $@
