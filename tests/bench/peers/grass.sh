#!/bin/sh
# GRASS r.walk from corner to corner of a square terrain of 30 m cells, inside `grass --exec`.
# Prints the cost, then the seconds that the import and r.walk took.
# usage: grass.sh FILE [-k]
set -e
far=$(awk '{ print $2 * 30 - 15; exit }' "$1")
t0=$(date +%s.%N)
r.in.gdal --q -o input="$1" output=z
t1=$(date +%s.%N)
g.region raster=z
r.mapcalc --q expression='flat = 0'
t2=$(date +%s.%N)
r.walk --q ${2:+"$2"} elevation=z friction=flat output=cost outdir=back memory=8000 \
	start_coordinates="15,$far" stop_coordinates="$far,15"
t3=$(date +%s.%N)
r.what map=cost coordinates="$far,15" | cut -d'|' -f4
awk "BEGIN { print \"seconds\", $t1 - $t0 + $t3 - $t2 }"
