/*
 * Checks pathsmooth against exact geometry, on random mazes with barriers.
 * usage: legs SEED COUNT ROWS COLS SOLVER, where SOLVER is a pipeline from mazes to paths.
 */
#include "check.h"

#include <math.h>

typedef struct {
	int row_count, col_count;
	bool *is_blocked;
} Grid;

typedef struct {
	double cost;
	int *cells, count;
} Path;

/*
 * A segment meets a closed square unless an axis or the segment's own line separates them. With
 * doubled coordinates, every centre and corner is a pair of integers.
 */
static bool intersects_cell(const Grid *grid, int from, int to, int cell)
{
	int x0 = 2 * (from % grid->col_count), y0 = 2 * (from / grid->col_count);
	int x1 = 2 * (to % grid->col_count), y1 = 2 * (to / grid->col_count);
	int x = 2 * (cell % grid->col_count), y = 2 * (cell / grid->col_count), left = 0, right = 0;
	if (x + 1 < MIN(x0, x1) || x - 1 > MAX(x0, x1) || y + 1 < MIN(y0, y1) ||
	    y - 1 > MAX(y0, y1))
		return false;
	for (int corner = 0; corner < 4; corner++) {
		int corner_x = x + (corner & 1 ? 1 : -1), corner_y = y + (corner & 2 ? 1 : -1);
		int side = (x1 - x0) * (corner_y - y0) - (y1 - y0) * (corner_x - x0);
		left += side > 0;
		right += side < 0;
	}
	return left < 4 && right < 4;
}

static bool has_line_of_sight(const Grid *grid, int from, int to)
{
	for (int cell = 0; cell < grid->row_count * grid->col_count; cell++)
		if (grid->is_blocked[cell] && intersects_cell(grid, from, to, cell))
			return false;
	return true;
}

static void write_rows(FILE *file, const Grid *grid, const char *kind, int parity)
{
	for (int cell = 0; cell < grid->row_count * grid->col_count; cell++) {
		bool is_wall = grid->is_blocked[cell] && (parity < 0 || cell % 2 == parity);
		fprintf(file, "%s%c%s", cell % grid->col_count ? "" : kind, is_wall ? '#' : '.',
			(cell + 1) % grid->col_count ? "" : "\n");
	}
}

/* With `with_barriers`, half of the obstacles are barriers and not walls. */
static Grid generate_grid(Random *random, int row_count, int col_count, bool with_barriers,
			  FILE *file)
{
	uint32_t cells = (uint32_t)(row_count * col_count), percent = random_below(random, 30);
	uint32_t source = random_below(random, cells), target = random_below(random, cells);
	Grid grid = {row_count, col_count, allocate_or_exit(cells, sizeof(bool))};
	for (uint32_t i = 0; i < cells; i++)
		grid.is_blocked[i] =
			random_below(random, 100) < percent && i != source && i != target;
	fputs("begin pathpipe 1\n", file);
	write_rows(file, &grid, "m ", with_barriers ? 0 : -1);
	if (with_barriers)
		write_rows(file, &grid, "barrier ", 1);
	fprintf(file, "source %" PRIu32 "\ntarget %" PRIu32 "\nend\n", source, target);
	return grid;
}

static Path read_path(CommandOutput *output, const Grid *grid)
{
	Path path = {
		strtod(strrchr(find_output_record(output, "route "), ' '), NULL),
		allocate_or_exit((size_t)grid->row_count * (size_t)grid->col_count, sizeof(int)),
		0};
	if (isfinite(path.cost))
		for (char *text = find_output_record(output, "path "); *text;)
			path.cells[path.count++] = (int)parse_next_number(&text);
	return path;
}

static void check_legs(const Grid *grid, const Path *before, const Path *after)
{
	const int *cells = after->cells;
	double length = 0;
	REQUIRE(cells[0] == before->cells[0]);
	REQUIRE(cells[after->count - 1] == before->cells[before->count - 1]);
	for (int i = 1, before_index = 0; i < after->count; i++) {
		while (before->cells[before_index] != cells[i])
			REQUIRE(++before_index < before->count);
		REQUIRE(has_line_of_sight(grid, cells[i - 1], cells[i]));
		REQUIRE(i < 2 || !has_line_of_sight(grid, cells[i - 2], cells[i]));
		int row_delta = cells[i] / grid->col_count - cells[i - 1] / grid->col_count;
		length += hypot(row_delta,
				cells[i] % grid->col_count - cells[i - 1] % grid->col_count);
	}
	REQUIRE(fabs(after->cost - length) < 1e-6 && after->cost <= before->cost);
}

int main(int argc, char **argv)
{
	REQUIRE(argc == 6);
	Random random = {(uint64_t)parse_next_number(&argv[1])};
	int count = (int)parse_next_number(&argv[2]), solved_count = 0;
	int row_count = (int)parse_next_number(&argv[3]),
	    col_count = (int)parse_next_number(&argv[4]);
	Grid *grids = allocate_or_exit((size_t)count, sizeof *grids);
	FILE *file = create_file("mazes");
	for (int i = 0; i < count; i++)
		grids[i] = generate_grid(&random, row_count, col_count,
					 i % 2 && strstr(argv[5], "dem2graph"), file);
	REQUIRE(fclose(file) == 0);
	CommandOutput plain = start_command("<mazes %s", argv[5]);
	CommandOutput smooth = start_command("<mazes %s | pathsmooth", argv[5]);
	for (int i = 0; i < count; i++) {
		Path before = read_path(&plain, &grids[i]), after = read_path(&smooth, &grids[i]);
		REQUIRE(!before.count == !after.count);
		if (after.count)
			check_legs(&grids[i], &before, &after);
		solved_count += after.count > 0;
		free(before.cells);
		free(after.cells);
		free(grids[i].is_blocked);
	}
	REQUIRE(finish_command(&plain) <= 1 && finish_command(&smooth) == 0 && solved_count > 0);
	free(grids);
	return 0;
}
