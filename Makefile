PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := uv pip compile --quiet --universal --generate-hashes --no-header --python-version 3.11

.PHONY: play site test lint test-browsers bench lock translations chromium

play: site
	@$(BIN)/pannine serve

site: .venv/site.stamp
	@$(BIN)/python -m sitebuild

test: lint site chromium
	PANNINE_SITE=_site $(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test-browsers: .venv/dev.stamp site
	PANNINE_SITE=_site $(if $(DISPLAY),,$(shell command -v xvfb-run)) \
		$(BIN)/pytest -m other_browsers e2e

bench: site chromium
	PANNINE_SITE=_site $(BIN)/python -m bench

lock:
	@command -v uv >/dev/null || { echo "Install uv: pip install uv" >&2; exit 1; }
	$(LOCK) pyproject.toml --group dev -o requirements/dev.txt
	$(LOCK) pyproject.toml --group site -c requirements/dev.txt --no-annotate -o requirements/site.txt

translations: .venv/site.stamp
	$(BIN)/python -m sitebuild.languages

chromium: .venv/dev.stamp
	@$(BIN)/python -m sitebuild.chromium

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Install Python 3.11 or later, or name it: make PYTHON=python3.12" >&2; exit 1; }
	@$(PYTHON) -m venv .venv >/dev/null 2>&1 || \
		{ echo "Install Python's venv module (Debian: apt-get install python3-venv)" >&2; exit 1; }

.venv/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/pip
	@echo "Installing $< into .venv"
	@$(PIP) --require-hashes -r $<
	@$(PIP) --no-deps --no-build-isolation --editable .
	@touch $@
