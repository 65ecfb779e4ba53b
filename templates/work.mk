# A glyphmend work directory. `make help` lists the targets.

# FONT_PATH = /usr/share/fonts:/usr/local/share/fonts
# OCR = off
# OCR_LANG = mar+eng
# TEXT_AS = actual-text
# JOBS = 4
# PASSWORD_FILE = passwords.txt

# Where the package is installed. If it moves, run `glyphmend init` here again.
