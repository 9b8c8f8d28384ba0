PYTHON ?= python3
BOT := .venv
DEMO := .venv-demo
DEV := .venv-dev

.PHONY: run demo screenshots test lint oracle soak bench translations pins train matches exploit

run: $(BOT)/installed
	@$(BOT)/bin/standpat

# Play against computers in a browser, with no Discord account.
demo: $(DEMO)/installed
	@$(DEMO)/bin/python -m demo

# Retake the pictures in docs/images. Needs Chromium on PATH.
screenshots: $(DEV)/installed
	$(DEV)/bin/python -m demo.screenshots

test: $(DEV)/installed
	$(DEV)/bin/pytest -n 4 --dist worksteal

lint: $(DEV)/installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

# Compare the betting, rankings and odds with PokerKit and brute force, in far more cases than `make test` does,
# and test the compiled solver and matches.
oracle: $(DEV)/installed
	ORACLE_HANDS=20000 $(DEV)/bin/pytest --timeout 0 -n auto tests/poker tests/computer

# Run the real process through every fault at full length, and the cogs through many evenings of random use.
soak: $(DEV)/installed
	SOAK=1 $(DEV)/bin/pytest --timeout 0 tests/process tests/cogs/test_monkey.py

bench: $(DEV)/installed
	$(DEV)/bin/python -m tests.bench $(ONLY)

# Update and compile the catalogues. `make translations ONLY=it` does one, and starts it if it is new.
translations: $(DEV)/installed
	$(DEV)/bin/python -m translations $(ONLY)

# Bring constraints.txt into line with pyproject.toml. `make pins UPGRADE=1` also takes the newest versions.
pins:
	$(PYTHON) -m venv .venv-pins
	.venv-pins/bin/pip install --quiet uv
	.venv-pins/bin/uv pip compile pyproject.toml --quiet --extra dev --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make pins" $(if $(UPGRADE),--upgrade) -o constraints.txt

$(DEMO)/installed: EXTRAS := [demo]
$(DEV)/installed: EXTRAS := [dev]
$(BOT)/installed $(DEMO)/installed $(DEV)/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Stand Pat needs Python 3.11 or later. Name one, as in: make PYTHON=python3.11")'
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".$(EXTRAS)"
	@touch $@

# Rebuild the computer players' strategies, measure how strong each level is, and look for a way to beat them.
train: $(DEV)/installed
	$(DEV)/bin/python -m training.train

matches: $(DEV)/installed
	$(DEV)/bin/python -m training.matches

exploit: $(DEV)/installed
	$(DEV)/bin/python -m training.exploit
