#!/bin/sh
# Backs up the compose site into a new file in FOLDER. It appears whole or not at all, and replaces none.
set -eu

[ $# -eq 1 ] || { echo "Usage: sh backup.sh FOLDER" >&2; exit 2; }
umask 077
mkdir -p "$1"
target="$1/istaka-$(date -u +%Y%m%dT%H%M%SZ).jsonl.gz"
draft=$(mktemp "$1/.istaka-XXXXXX")
trap 'rm -f "$draft"' EXIT
trap 'exit 1' HUP INT TERM

compose="$(dirname "$0")/compose.yaml"
# The launch checklist hears of the backup only once the file is safely here.
docker compose --file "$compose" exec -T -e ISTAKA_NOTE_BACKUP=false web1 istaka backup - >"$draft" </dev/null
# The last line of a whole backup counts its rows.
gzip -dc "$draft" | tail -n 1 | grep -q '^{"rows":' || { echo "The backup was cut short." >&2; exit 1; }
[ ! -e "$target" ] || { echo "$target exists." >&2; exit 1; }
mv "$draft" "$target"
echo "Wrote $target"
docker compose --file "$compose" exec -T web1 istaka note_backup >/dev/null </dev/null ||
    echo "The backup is whole, but the launch checklist was not told of it." >&2
