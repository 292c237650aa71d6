#!/bin/sh
# Routino, from an OpenStreetMap extract to the length in metres of the shortest drive.
# usage: routino.sh FILE LON,LAT LON,LAT
set -eu
mkdir -p routino-database
planetsplitter --dir=routino-database --loggable "$1" >/dev/null
routino-router --dir=routino-database --profile=motorcar --shortest --quiet --output-text --output-stdout \
	--lon1="${2%,*}" --lat1="${2#*,}" --lon2="${3%,*}" --lat2="${3#*,}" |
	awk -F '\t' 'END { print $5 * 1000 }'
