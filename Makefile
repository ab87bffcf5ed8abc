PYTHON ?= python3
VENV ?= .venv
HOST = 127.0.0.1
PORT ?= 8000
BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip --quiet --disable-pip-version-check
STATIC = games/static/games
# The install compiles nothing, so Python must be allowed to keep what it compiles.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run setup dev test test-all test-postgres coverage lint bench bench-bots drill format messages art fonts puzzles screenshots strips sounds

run: $(VENV)/installed
	exec $(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

setup: $(VENV)/installed
	$(BIN)/python manage.py setup $(if $(DOMAIN),--domain "$(DOMAIN)") $(ARGS)

# Always on loopback, since debug pages show hidden cards, and with a site of its own.
dev: $(VENV)/installed-dev
	DJANGO_SETTINGS_MODULE=tools.dev_settings SQ_DATA_DIR=$(or $(DEV_DATA),data/dev) \
	SQ_SETTINGS=/dev/null DATABASE_URL= REDIS_URL= EMAIL_URL= SQ_BASE_URL= exec $(BIN)/watchfiles --filter python --sigint-timeout 10 \
	"$(BIN)/python manage.py serve --port $(PORT) --web 1" sleepingqueens accounts games

test: $(VENV)/installed-dev
	$(BIN)/pytest -n 2 --dist worksteal -m "not slow" $(ARGS)

# Three at a time, since these often wait for a server. A file's browser tests share their data.
test-all: $(VENV)/installed-dev
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

test-postgres: $(VENV)/installed-dev
	$(BIN)/python -m tools.servers $(BIN)/pytest -n 2 --dist loadfile $(ARGS)

# On PostgreSQL, since some code runs only there. What runs only in a site's own processes is not seen.
coverage:
	$(MAKE) --no-print-directory test-postgres ARGS="-m 'not (stack or simulation)' --dist worksteal --cov $(ARGS)"

lint: $(VENV)/installed-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --check --lint --quiet
	npx prettier --check $(STATIC) games/bots/starters
	npx eslint $(STATIC)
	npx stylelint "$(STATIC)/styles/**/*.css"

format: $(VENV)/installed-dev node_modules
	$(BIN)/ruff format .
	npx prettier --write --log-level warn $(STATIC)
	$(BIN)/djlint templates --reformat --quiet || true  # it fails when it changed a file

bench: $(VENV)/installed-dev
	AGAINST=$(AGAINST) $(BIN)/python -m benchmarks $(ARGS)

bench-bots: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks strength house habits path puzzles calibration margin coach

drill: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks drill

messages: $(VENV)/installed-dev
	$(BIN)/python manage.py makemessages $(if $(NEW),--locale $(NEW),--all) --keep-pot --no-obsolete --no-wrap \
	--add-location file --verbosity 0 $(addprefix --ignore ,benchmarks build data node_modules tests tools)
	cd sleepingqueens && $(abspath $(BIN))/python ../manage.py compilemessages --verbosity 0
	@for po in sleepingqueens/locale/*/*/django.po; do msgfmt --statistics -v -o /dev/null $$po; done

art: $(VENV)/installed-dev
	$(BIN)/python -m tools.art

fonts: $(VENV)/installed-dev node_modules
	$(BIN)/python -m tools.fonts

puzzles: $(VENV)/installed
	$(BIN)/python -m games.puzzles.stocking

screenshots: $(VENV)/installed-dev
	$(BIN)/python -m tools.screenshots $(ARGS)

strips: $(VENV)/installed-dev
	$(BIN)/python -m tools.strips $(ARGS)

sounds: $(VENV)/installed-dev
	$(BIN)/python -m tools.sounds

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

# Python compiles the few modules that it loads, which is quicker than pip compiling them all.
$(VENV)/installed: requirements.txt | $(BIN)/python
	@echo "Installing packages into $(VENV), which takes under a minute."
	$(PIP) install --no-compile -r requirements.txt
	@touch $@

# Compiles the hard bot once, and not in each test process.
$(VENV)/installed-dev: requirements-dev.txt $(VENV)/installed
	$(PIP) install --no-compile -r requirements-dev.txt
	-$(BIN)/python -m games.bots.hard
	touch $@

node_modules: package-lock.json
	npm ci --silent
	touch $@
