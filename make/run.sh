#!/bin/sh
# Usage: run.sh STAGE...   Starts Node only if one of the stages is stale; scripts/lib/run/build/stamps.ts writes the stamps.
# It goes by the time of a file's last change of status, which also tells of files that were removed, renamed or backdated.
stamps=build/stamps
read -r build_id < "$GLYPHMEND/dist/build-id" || exit 1
GLYPHMEND_SETTINGS="$build_id|${FONT_PATH-(system)}|$OCR|$OCR_LANG|$TEXT_AS|$PASSWORD_FILE|$KEEP_FURNITURE|$CHUNK_SIZE|$CHUNK_OVERLAP|$PATH|$TESSDATA_PREFIX"
export GLYPHMEND_SETTINGS

unchanged() {
  [ -z "$(find -L "$1" -cnewer "$stamps/$2" 2>&1 | head -n 1)" ]
}

fresh() {
  [ -f $stamps/finished ] && read -r finished < $stamps/finished || return 1
  [ "$(cat $stamps/started)" = "$GLYPHMEND_SETTINGS" ] || return 1
  for stage; do
    case " $finished " in *" $stage "*) ;; *) return 1 ;; esac
  done
  while IFS= read -r line; do
    case $line in
      '<'*) unchanged "${line#?}" started ;;
      '>'*) unchanged "${line#?}" finished ;;
      *) [ ! -e "${line#?}" ] ;;
    esac || return 1
  done < $stamps/watched
}

if fresh "$@"; then
  echo "Everything is up to date."
  exec cat $stamps/summary
fi
exec node "$GLYPHMEND/dist/js/run-stages.js" "$@"
