# `make demo` and `make test` need only Python 3.11 or newer, git and make.
PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11 python,\
	$(shell $(name) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $(name))))
VENV := .venv
BIN := $(VENV)/bin

# Through the environment, and unexpanded, a folder's name may hold anything.
unexport FROM
export LITGIT_DEMO_FROM := $(value FROM)

.PHONY: demo test lint installs docs benchmark fuzz clean

demo: $(VENV)/.run
	@$(BIN)/python examples/demo.py

# The tests start litgit thousands of times, and where Python may not write bytecode, each would compile it afresh.
test: $(VENV)/.test
	@$(BIN)/python -m compileall -q litgit
	$(BIN)/python -m pytest -n auto --dist worksteal

# Of other systems, mypy need only say what their standard library lacks. So it reads just the files that call on it,
# which is far quicker, and the complaints that come of not reading the rest are left out.
SYSTEM_MODULES := ctypes|errno|fcntl|mmap|multiprocessing|os|pty|pwd|resource|select|signal|socket|subprocess|sys|termios|time
MYPY_ELSEWHERE = $(BIN)/mypy --config-file= --no-site-packages --ignore-missing-imports --follow-imports=skip \
	--platform $(1) --cache-dir .mypy_cache/$(1) \
	$$(grep -rlE --include='*.py' '^ *(import|from) ($(SYSTEM_MODULES))([ .]|$$)' litgit) \
	| awk '/error: (Module|").* has no attribute/ { print; bad = 1 } /checked|^Success/ { ran = 1 } END { exit bad || !ran }'

lint: $(VENV)/.checks
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	@$(call MYPY_ELSEWHERE,win32)
	@$(call MYPY_ELSEWHERE,darwin)
	$(BIN)/lint-imports

installs: $(VENV)/.checks
	$(BIN)/python .ci/installs/run.py

docs: $(VENV)/.run
	$(BIN)/python -m litgit.cli.reference docs/reference

benchmark: $(VENV)/.benchmark
	PATH="$$PWD/$(BIN):$$PATH" $(BIN)/python benchmarks/run.py $(ARGS)

fuzz: $(VENV)/.fuzz
	$(BIN)/python fuzz/run.py $(ARGS)

clean:
	rm -rf $(VENV) build dist

$(VENV)/.made:
	@test -n "$(PYTHON)" || { echo "litgit needs Python 3.11 or newer. Name one with: make PYTHON=/path/to/python" >&2; exit 2; }
	@echo "Making a Python environment in $(VENV)"
	@# Debian's Python lacks ensurepip until python3-venv is installed, but a pip outside can fill the environment.
	@$(PYTHON) -m venv --clear $(VENV) >/dev/null 2>&1 || { \
		$(PYTHON) -m venv --clear --without-pip $(VENV) && $(PYTHON) -m pip --python $(BIN)/python install --quiet pip; \
	} || { echo "This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 2; }
	@touch $@

INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

$(VENV)/.run: $(VENV)/.made pyproject.toml
	$(INSTALL) .
	@touch $@

$(VENV)/.test $(VENV)/.benchmark $(VENV)/.fuzz: $(VENV)/.%: $(VENV)/.made pyproject.toml
	$(INSTALL) '.[$*]'
	@touch $@ $(VENV)/.run

$(VENV)/.checks: $(VENV)/.made pyproject.toml
	$(INSTALL) '.[test,lint,installs]'
	@touch $@ $(VENV)/.test $(VENV)/.run
