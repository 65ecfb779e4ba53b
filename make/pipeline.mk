# The rules that every work directory's Makefile includes. GLYPHMEND is the package's folder.
MAKEFLAGS += -r
.SUFFIXES:
.DEFAULT_GOAL := all

# Each stage is the script of that name in scripts/. Data flows from left to right.
MAPS := survey-glyphs gather-evidence read-scans weigh-evidence infer-maps validate-maps
text_STAGES := write-text
pdf_STAGES := fix-pdf
xml_STAGES := map-xml
records_STAGES := write-records
rdf_STAGES := extract-rdf
review_STAGES := extract-fonts dump-glyphs review-pages write-index
runs_STAGES := dump-runs

TARGETS := text pdf xml records rdf review runs
all_STAGES := $(foreach target,$(filter-out runs,$(TARGETS)),$($(target)_STAGES))
OUTPUTS := $(foreach goal,$(or $(filter all $(TARGETS),$(MAKECMDGOALS)),all),$($(goal)_STAGES)) write-report

# Settings travel in the environment, where no character is special. An unset FONT_PATH differs from an empty one.
SETTING_NAMES := OCR OCR_LANG TEXT_AS JOBS PASSWORD_FILE KEEP_FURNITURE CHUNK_SIZE CHUNK_OVERLAP TIME_LIMIT SHARDS
export GLYPHMEND $(SETTING_NAMES)
ifneq ($(origin FONT_PATH),undefined)
export FONT_PATH
endif

# A misspelt setting would do nothing, unannounced. The patterns are those of the programs that make starts.
KNOWN_NAMES := $(SETTING_NAMES) FONT_PATH GLYPHMEND% SBATCH_% SLURM_% NODE_% OMP_% XDG_% TESSDATA_PREFIX PATH TMPDIR MAKE%
$(foreach name,$(filter-out $(KNOWN_NAMES),$(.VARIABLES)),$(if $(findstring command line,$(origin $(name))),\
  $(warning There is no setting $(name). "make help" lists them)))

.PHONY: all $(TARGETS) slurm stages environment help doctor clean

# All the goals share one run, so `make -j text pdf` reads each PDF once.
all $(TARGETS) slurm: stages
	@:

stages: | $(filter clean,$(MAKECMDGOALS))
ifeq ($(filter slurm,$(MAKECMDGOALS)),)
	@exec sh "$$GLYPHMEND/make/run.sh" $(MAPS) $(OUTPUTS)
else
	@exec sh "$$GLYPHMEND/make/slurm.sh" "$(MAPS)" "$(OUTPUTS)"
endif

# A stage that runs alone asks for the settings here.
environment:
	@node -p 'JSON.stringify(process.env)'

help:
	@cat "$$GLYPHMEND/make/help.txt"

doctor:
	@node "$$GLYPHMEND/dist/js/doctor.js"

clean:
	rm -rf build out maps/look maps/valid
