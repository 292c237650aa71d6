/*
 * uniform_grids SEED MAP_COUNT MAX_SIDE QUERY_COUNT: compares the subgoal solver, on random maps,
 * with a plain label-correcting search. The tools' standard error is appended to the file `log`.
 */
#include "check.h"

#include <math.h>
#include <stddef.h>

enum { SOURCE_COUNT = 6 };
#define UNREACHED INT64_MAX

typedef struct {
	int rows, cols;
	bool has_diagonals;
	char *cells;
	int64_t *costs[SOURCE_COUNT];
	int sources[SOURCE_COUNT];
} Grid;

static Random random_state;

static int get_random_below(int bound)
{
	return (int)random_below(&random_state, (uint32_t)bound);
}

static bool is_open(const Grid *grid, int row, int col)
{
	return row >= 0 && row < grid->rows && col >= 0 && col < grid->cols &&
	       grid->cells[row * grid->cols + col] == '.';
}

/* In units of 1e-8, or UNREACHED if the move is invalid. */
static int64_t get_weight(const Grid *grid, int cell, int down, int right)
{
	int row = cell / grid->cols, col = cell % grid->cols;
	if (abs(down) > 1 || abs(right) > 1 || (!down && !right) ||
	    (down && right && !grid->has_diagonals) || !is_open(grid, row + down, col + right) ||
	    !is_open(grid, row + down, col) || !is_open(grid, row, col + right))
		return UNREACHED;
	return down && right ? 141421356 : 100000000;
}

/* Rectangles of wall, from single cells to long thin ones. */
static void generate_obstacles(Grid *grid)
{
	int count = grid->rows * grid->cols,
	    max_side = 1 + get_random_below(2) * get_random_below(12);
	bool is_thin = get_random_below(2);
	memset(grid->cells, '.', (size_t)count);
	for (int area = count * get_random_below(50) / 100; area > 0;) {
		int top = get_random_below(grid->rows), left = get_random_below(grid->cols),
		    sides[2] = {1 + get_random_below(max_side), 1 + get_random_below(max_side)};
		if (is_thin)
			sides[get_random_below(2)] = 1;
		for (int row = top; row < top + sides[0] && row < grid->rows; row++)
			for (int col = left; col < left + sides[1] && col < grid->cols;
			     col++, area--)
				grid->cells[row * grid->cols + col] = '@';
	}
	grid->cells[get_random_below(count)] = '.';
}

static int draw_open_cell(const Grid *grid)
{
	for (;;) {
		int cell = get_random_below(grid->rows * grid->cols);
		if (grid->cells[cell] == '.')
			return cell;
	}
}

static int64_t *compute_costs(const Grid *grid, int source)
{
	size_t count = (size_t)grid->rows * (size_t)grid->cols, head = 0, tail = 0;
	int64_t *costs = allocate_or_exit(count, sizeof *costs);
	int *queue = allocate_or_exit(count, sizeof *queue);
	bool *is_queued = allocate_or_exit(count, sizeof *is_queued);
	for (size_t i = 0; i < count; i++)
		costs[i] = UNREACHED;
	costs[queue[tail++] = source] = 0;
	while (head < tail) {
		int cell = queue[head++ % (count + 1)];
		is_queued[cell] = false;
		for (int move = 0; move < 9; move++) {
			int64_t weight = get_weight(grid, cell, move / 3 - 1, move % 3 - 1);
			int next = cell + (move / 3 - 1) * grid->cols + move % 3 - 1;
			if (weight == UNREACHED || costs[cell] + weight >= costs[next])
				continue;
			costs[next] = costs[cell] + weight;
			if (!is_queued[next])
				queue[tail++ % (count + 1)] = next;
			is_queued[next] = true;
		}
	}
	free(queue);
	free(is_queued);
	return costs;
}

static int64_t parse_cost(const char *text)
{
	double cost = strtod(text, NULL);
	return isinf(cost) ? UNREACHED : llround(cost * 1e8);
}

static void check_path(const Grid *grid, char *text, int64_t from, int64_t to, int64_t cost)
{
	int cell = (int)parse_next_number(&text);
	REQUIRE(cell == from);
	while (*text) {
		int next = (int)parse_next_number(&text);
		int64_t weight = get_weight(grid, cell, next / grid->cols - cell / grid->cols,
					    next % grid->cols - cell % grid->cols);
		REQUIRE(weight != UNREACHED);
		cost -= weight;
		cell = next;
	}
	REQUIRE(cell == to && !cost);
}

/* Every route has a source at one end; the grid is undirected. */
static int64_t get_expected_cost(const Grid *grid, int64_t from, int64_t to)
{
	for (size_t i = 0; i < SOURCE_COUNT; i++)
		if (grid->sources[i] == from || grid->sources[i] == to)
			return grid->costs[i][grid->sources[i] == from ? to : from];
	fail_check("a route starts or ends at a source", __FILE__, __LINE__);
}

static void check_routes(const Grid *grid, const char *options, int route_count, int limit)
{
	CommandOutput output = start_command(
		"PATHPIPE_SOLVER=subgoal dijkstra -l %d %s graph 2>>log", limit, options);
	for (int i = 0; i < route_count; i++) {
		char *text = find_output_record(&output, "route ");
		int64_t from = parse_next_number(&text), to = parse_next_number(&text),
			cost = parse_cost(text);
		int64_t expected = get_expected_cost(grid, from, to);
		REQUIRE(cost == (expected > limit * INT64_C(100000000) ? UNREACHED : expected));
		if (cost != UNREACHED && !strstr(options, "-q"))
			check_path(grid, find_output_record(&output, "path "), from, to, cost);
	}
	REQUIRE(finish_command(&output) == 0);
}

static void write_inputs(Grid *grid, int query_count, int site_count)
{
	FILE *file = create_file("map");
	fprintf(file, "type octile\nheight %d\nwidth %d\nmap\n", grid->rows, grid->cols);
	for (int row = 0; row < grid->rows; row++)
		fprintf(file, "%.*s\n", grid->cols, grid->cells + (ptrdiff_t)row * grid->cols);
	fclose(file);
	file = create_file("sources");
	for (size_t i = 0; i < SOURCE_COUNT; i++) {
		grid->costs[i] = compute_costs(grid, grid->sources[i] = draw_open_cell(grid));
		fprintf(file, "%d\n", grid->sources[i]);
	}
	fclose(file);
	file = create_file("sites");
	for (int i = 0; i < site_count; i++)
		fprintf(file, "%d\n", draw_open_cell(grid));
	fclose(file);
	file = create_file("queries");
	for (int i = 0; i < query_count; i++) {
		int ends[2] = {grid->sources[get_random_below(SOURCE_COUNT)], draw_open_cell(grid)};
		fprintf(file, "%d %d\n", ends[i % 8 != 0], ends[i % 8 == 0]);
	}
	fclose(file);
	CommandOutput output = start_command("mazeparse map | dem2graph -n %d -r >graph",
					     grid->has_diagonals ? 8 : 4);
	REQUIRE(finish_command(&output) == 0);
}

int main(int argc, char **argv)
{
	REQUIRE(argc == 5);
	random_state = (Random){(uint64_t)parse_next_number(&argv[1])};
	int map_count = (int)parse_next_number(&argv[2]),
	    max_side = (int)parse_next_number(&argv[3]),
	    query_count = (int)parse_next_number(&argv[4]);
	for (int i = 0; i < map_count; i++) {
		Grid grid = {1 + get_random_below(max_side), 3 + get_random_below(max_side),
			     .has_diagonals = i % 3};
		grid.cells = allocate_or_exit((size_t)grid.rows * (size_t)grid.cols, 1);
		generate_obstacles(&grid);
		int site_count = 1 + get_random_below(30),
		    limit = get_random_below(4) ? 1000000 : get_random_below(max_side);
		write_inputs(&grid, query_count, site_count);
		check_routes(&grid, "-q -Q queries", query_count, limit);
		check_routes(&grid, i % 2 ? "-Q queries" : "-Q - <queries", query_count, limit);
		check_routes(&grid, i % 2 ? "-e -O sites -D sources" : "-e -q -O sources -D sites",
			     site_count * SOURCE_COUNT, limit);
		for (size_t j = 0; j < SOURCE_COUNT; j++)
			free(grid.costs[j]);
		free(grid.cells);
	}
	return 0;
}
