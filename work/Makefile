# A glyphmend work directory. `make help` lists the targets.

# FONT_PATH = /usr/share/fonts:/usr/local/share/fonts
# OCR = off
# OCR_LANG = mar+eng
# TEXT_AS = actual-text
# JOBS = 4
# PASSWORD_FILE = passwords.txt

GLYPHMEND := ..
include ../make/pipeline.mk

# In a checkout the package may have to be installed and compiled first.
stages doctor: | setup
.PHONY: setup
setup:
	@$(MAKE) --no-print-directory -C .. setup
