# Seeded inputs that are the same with every awk.

# Park and Miller's generator, for an awk program with the variable `seed`.
AWK_RANDOM='function random_below(bound) { seed = (seed * 16807 + 12345) % 2147483647; return int(seed / 7) % bound }'

# generate_graph SEED VERTEX_COUNT ARC_COUNT MIN_WEIGHT MAX_WEIGHT: prints FROM TO WEIGHT lines.
# Every vertex from 0 on is the tail of an arc. There may be loops and parallel arcs.
generate_graph() {
	awk -v seed="$1" -v vertex_count="$2" -v arc_count="$3" -v min="$4" -v max="$5" "$AWK_RANDOM"'
	BEGIN {
		for (i = 0; i < arc_count; i++) {
			tail = i < vertex_count ? i : random_below(vertex_count)
			head = random_below(vertex_count)
			print tail, head, min + random_below(max - min + 1)
		}
	}'
}

# generate_table SEED ROW_COUNT HEADER BOUND...: prints CSV, with a column of integers below each BOUND.
generate_table() {
	echo "$3"
	awk -v seed="$1" -v row_count="$2" -v bound_list="${*:4}" "$AWK_RANDOM"'
	BEGIN {
		column_count = split(bound_list, bounds)
		for (row = 0; row < row_count; row++)
			for (i = 1; i <= column_count; i++) printf "%d%s", random_below(bounds[i]), i < column_count ? "," : "\n"
	}'
}

# generate_town_sites SEED ROW_COUNT: prints CSV, with coordinates inside examples/data/town.opl.
generate_town_sites() {
	echo name,lon,lat
	generate_table "$1" "$2" '' 18000 8000 |
		awk -F, -v seed="$1" 'NR > 1 { printf "site%d_%d,%.6f,%.6f\n", seed, NR - 1, -30.003 + $1 / 1e6, 44.997 + $2 / 1e6 }'
}

# Prints the arcs of the stream on standard input as FROM TO WEIGHT lines.
list_arcs() {
	sed -n 's/^a //p'
}
