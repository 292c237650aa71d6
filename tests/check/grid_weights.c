/*
 * Checks the implicit graph against a direct implementation of dem2graph(1), on seeded random maps:
 * every arc and weight, forward and reversed, with and without pruning, and the step samples.
 * usage: grid_weights SEED COUNT
 */
#include "check.h"

#include "grid/grid_network.h"
#include "grid/moves.h"

#include <math.h>

#define NO_ARC NAN

typedef struct {
	Map map;
	CostSettings settings;
	int period; /* the columns in 360 degrees; 0 if the map does not wrap */
} TestCase;

typedef struct {
	const TestCase *test;
	int row, col, row_delta, col_delta;
} TestMove;

static int get_random_below(Random *random, int bound)
{
	return (int)random_below(random, (uint32_t)bound);
}

/* With 9 decimal places the array has 64-bit entries, which no specialized kernel handles. */
static void generate_values(Random *random, DecimalArray *values, size_t count, int range,
			    bool has_nulls)
{
	static const int decimal_counts[] = {0, 0, 0, 1, 3, 9};
	int decimals = decimal_counts[get_random_below(random, COUNT(decimal_counts))];
	for (size_t i = 0; i < count; i++) {
		uint64_t units = random_next(random) % (uint64_t)(range * pow10_real(decimals));
		if (has_nulls && !get_random_below(random, 60))
			decimals_push(values, NULL_DECIMAL);
		else
			decimals_push(values, (Decimal){.units = (int64_t)units +
								 (int64_t)pow10_real(decimals),
							.decimals = decimals});
	}
}

static Maze generate_walls(Random *random, uint32_t row_count, uint32_t col_count)
{
	Maze maze = maze_create_filled(row_count, col_count, OPEN);
	for (uint32_t i = 0; i < row_count * col_count / 40; i++)
		maze_get_row(&maze,
			     random_below(random, row_count))[random_below(random, col_count)] =
			WALL;
	return maze;
}

/* The cell sizes are not round, so that no slope equals a limit. */
static void generate_georef(Random *random, TestCase *test)
{
	Map *map = &test->map;
	map->georef = (Georef){
		.dx = 10.37, .dy = get_random_below(random, 2) ? 10.37 : 7.13, .unit = UNIT_METRES};
	if (map->col_count < 8 || get_random_below(random, 3))
		return;
	test->period = (int)map->col_count - get_random_below(random, 2);
	map->georef = (Georef){
		true, -180, -20, 360.0 / test->period, 3, UNIT_MOON, .vertical_scale = 1e4};
}

static void generate_curve(Random *random, Curve *curve)
{
	const CurvePoint points[] = {
		{-0.6, get_random_below(random, 2) ? 3 : -5}, {-0.1, 0.5}, {0, 1}, {0.4, 9}};
	for (size_t i = 0; i < COUNT(points); i++)
		curve_add(curve, points[i], NO_LOCATION);
}

static TestCase generate_case(Random *random)
{
	static const char *const models[] = {"A",      "distance", "B",    "walk",
					     "tobler", "friction", "curve"};
	static const int height_ranges[] = {3, 9, 60, 3000};
	TestCase test = {EMPTY_MAP,
			 .settings = {.neighbour_count = 4U << get_random_below(random, 4),
				      .max_grade = INFINITY}};
	Map *map = &test.map;
	map->row_count = 1 + random_below(random, 18);
	map->col_count = 1 + random_below(random, 22);
	bool is_maze = !get_random_below(random, 8);
	const Model *model = test.settings.model = model_find_by_name(
		span_of(models[get_random_below(random, is_maze ? 3 : COUNT(models))]));
	if (is_maze)
		map_set_maze(map, generate_walls(random, map->row_count, map->col_count));
	else
		generate_values(random, &map->heights, map_count_cells(map),
				height_ranges[get_random_below(random, COUNT(height_ranges))],
				get_random_below(random, 2));
	if (!get_random_below(random, 3))
		generate_values(random, &map->cover, map_count_cells(map), 5, false);
	if (!get_random_below(random, 4))
		map->barrier = generate_walls(random, map->row_count, map->col_count);
	if (!is_maze && !model->uses_cell_costs && !get_random_below(random, 3))
		test.settings.max_grade = get_random_below(random, 2) ? 0.3 : 1.5;
	if (model->uses_curve)
		generate_curve(random, &map->curve);
	generate_georef(random, &test);
	test.settings.decimals = 4;
	return test;
}

static bool crosses_border(TestMove move)
{
	return move.col + move.col_delta < 0 ||
	       move.col + move.col_delta >= (int)move.test->map.col_count;
}

/* The cell at an offset from the move's start, or NO_VERTEX if it is not traversable. */
static Vertex find_cell(TestMove move, int row_delta, int col_delta)
{
	const Map *map = &move.test->map;
	int row = move.row + row_delta, col = move.col + col_delta, period = move.test->period;
	if (period && crosses_border(move))
		col = (col + period) % period;
	if (row < 0 || row >= (int)map->row_count || col < 0 || col >= (int)map->col_count)
		return NO_VERTEX;
	Vertex cell = (Vertex)row * map->col_count + (Vertex)col;
	return map_describe_obstacle(map, cell) ? NO_VERTEX : cell;
}

/* `fallback` if the layer is empty; NAN if the cell is not traversable. */
static double get_value(const DecimalArray *values, Vertex cell, double fallback)
{
	return cell == NO_VERTEX ? NAN : values->count ? decimals_get_real(values, cell) : fallback;
}

static int get_step_count(TestMove move)
{
	return MAX(abs(move.row_delta), abs(move.col_delta));
}

static double interpolate_value(TestMove move, const DecimalArray *values, int step,
				double fallback)
{
	double row = (double)(step * move.row_delta) / get_step_count(move);
	double col = (double)(step * move.col_delta) / get_step_count(move);
	double low = get_value(values, find_cell(move, (int)floor(row), (int)floor(col)), fallback);
	double high = get_value(values, find_cell(move, (int)ceil(row), (int)ceil(col)), fallback);
	return low + (high - low) * (row - floor(row) + col - floor(col));
}

static double measure_step(TestMove move)
{
	const Map *map = &move.test->map;
	return georef_measure_move(&map->georef, map->row_count, move.row, move.row_delta,
				   move.col_delta) /
	       get_step_count(move);
}

static bool is_slope_valid(const TestCase *test, double rise, double metres)
{
	SlopeRange range = cost_settings_get_slopes(&test->settings, &test->map);
	double slope = rise * georef_get_vertical_scale(&test->map.georef) / metres;
	return slope >= range.min && slope <= range.max;
}

static bool are_diagonal_halves_valid(TestMove move)
{
	const DecimalArray *heights = &move.test->map.heights;
	double start = interpolate_value(move, heights, 0, 0),
	       end = interpolate_value(move, heights, 1, 0);
	double middle = (start + end + get_value(heights, find_cell(move, move.row_delta, 0), 0) +
			 get_value(heights, find_cell(move, 0, move.col_delta), 0)) /
			4;
	return is_slope_valid(move.test, middle - start, measure_step(move) / 2) &&
	       is_slope_valid(move.test, end - middle, measure_step(move) / 2);
}

static double compute_reference_cost(TestMove move)
{
	const Map *map = &move.test->map;
	const Model *model = move.test->settings.model;
	if (abs(move.row_delta * move.col_delta) == 1 && !are_diagonal_halves_valid(move))
		return NO_ARC;
	double cost = 0, metres = measure_step(move);
	for (int i = 0; i < get_step_count(move); i++) {
		double start = interpolate_value(move, &map->heights, i, 0);
		double end = interpolate_value(move, &map->heights, i + 1, 0);
		if (!is_slope_valid(move.test, end - start, metres))
			return NO_ARC;
		double rise = (end - start) * georef_get_vertical_scale(&map->georef);
		Step step = {model->uses_metres ? rise : end - start,
			     hypot(move.row_delta, move.col_delta) / get_step_count(move),
			     metres,
			     rise / metres,
			     (start + end) / 2,
			     &map->curve};
		cost += model->cost(&step) *
			(interpolate_value(move, &map->cover, i, 1) +
			 interpolate_value(move, &map->cover, i + 1, 1)) /
			2;
	}
	return cost;
}

static void check_samples(TestMove move, Vertex from, Vertex to)
{
	const Map *map = &move.test->map;
	StepSample samples[MAX_STEPS];
	REQUIRE(map_sample_move(map, &map->georef, from, to, samples) == get_step_count(move));
	for (int i = 0; map->heights.count && i < get_step_count(move); i++) {
		REQUIRE(fabs(samples[i].height - interpolate_value(move, &map->heights, i + 1, 0)) <
			1e-9);
		REQUIRE(samples[i].length == measure_step(move));
	}
}

static bool is_on_seam(const TestCase *test, int col)
{
	return test->period && test->period < (int)test->map.col_count && col % test->period == 0;
}

static bool is_neighbour(TestMove move)
{
	unsigned neighbour_count = move.test->settings.neighbour_count;
	int square = move.row_delta * move.row_delta + move.col_delta * move.col_delta;
	if (crosses_border(move) && is_on_seam(move.test, move.col))
		return false;
	return square == 1 || (square == 2 && neighbour_count >= 8) ||
	       (square == 5 && neighbour_count >= 16) ||
	       ((square == 10 || square == 13) && neighbour_count == 32);
}

static Cost get_arc_weight(const Network *network, Vertex from, Vertex to)
{
	Relaxations scratch = {0};
	Cost weight = network_get_weight(network, from, to, &scratch);
	free(scratch.items);
	return weight;
}

/* Checks the weight of each move from `from`, and returns their count. */
static size_t check_moves(const TestCase *test, const Network *network, const Network *reversed,
			  Vertex from)
{
	RowCol start = map_get_row_col(&test->map, from);
	size_t count = 0;
	for (int i = 0; i < 7 * 7; i++) {
		TestMove move = {test, (int)start.row, (int)start.col, i / 7 - 3, i % 7 - 3};
		double expected = is_neighbour(move) ? compute_reference_cost(move) *
							       pow10_real(network->decimals)
						     : NO_ARC;
		if (isnan(expected))
			continue;
		Vertex to = find_cell(move, move.row_delta, move.col_delta);
		Cost weight = get_arc_weight(network, from, to);
		REQUIRE(fabs((double)weight - expected) <= 0.501 + fabs(expected) * 1e-11);
		REQUIRE(weight >= 0 || network->has_negative_arcs);
		REQUIRE(get_arc_weight(reversed, to, from) == weight);
		check_samples(move, from, to);
		count++;
	}
	if (!is_on_seam(test, (int)start.col))
		return count;
	Vertex twin = start.col ? from - start.col : from + (Vertex)test->period;
	bool has_arc = !map_describe_obstacle(&test->map, from) &&
		       !map_describe_obstacle(&test->map, twin);
	REQUIRE(get_arc_weight(network, from, twin) == (has_arc ? 0 : NO_COST));
	return count + has_arc;
}

/* Checks that pruning keeps an arc if and only if it improves a label. Returns the arc count. */
static size_t check_pruning(Random *random, const Network *network, Vertex from, Cost *labels)
{
	Relaxations all = {0}, kept = {0};
	Relaxation start = {-2 * COST_LIMIT, from, 0};
	network_expand(network, &start, 1, NULL, &all);
	for (size_t i = 0; i < all.count; i++)
		labels[all.items[i].to] = all.items[i].cost + get_random_below(random, 2);
	network_expand(network, &start, 1, labels, &kept);
	size_t kept_count = 0;
	for (size_t i = 0; i < all.count; i++) {
		Relaxation arc = all.items[i];
		REQUIRE(network_get_tail(network, arc) == from);
		if (arc.cost < labels[arc.to])
			REQUIRE(kept_count < kept.count &&
				!memcmp(&kept.items[kept_count++], &arc, sizeof arc));
		labels[arc.to] = 0;
	}
	REQUIRE(kept_count == kept.count);
	free(all.items);
	free(kept.items);
	return all.count;
}

static size_t check_case(Random *random, const TestCase *test)
{
	Network *network = grid_network_new(&test->map, &test->settings);
	Network *reversed = network_reverse(network);
	Cost *labels = allocate_or_exit(network->vertex_count, sizeof *labels);
	size_t arc_count = 0, reversed_arc_count = 0;
	for (Vertex from = 0; from < network->vertex_count; from++) {
		size_t count = check_moves(test, network, reversed, from);
		REQUIRE(check_pruning(random, network, from, labels) == count);
		arc_count += count;
		reversed_arc_count += check_pruning(random, reversed, from, labels);
	}
	REQUIRE(reversed_arc_count == arc_count);
	free(labels);
	network_free(reversed);
	network_free(network);
	return arc_count;
}

int main(int argc, char **argv)
{
	REQUIRE(argc == 3);
	int64_t first_seed = parse_next_number(&argv[1]), count = parse_next_number(&argv[2]);
	size_t arc_count = 0;
	for (int64_t seed = first_seed; seed < first_seed + count; seed++) {
		fprintf(stderr, "seed %" PRId64 "\n", seed);
		Random random = {(uint64_t)seed};
		TestCase test = generate_case(&random);
		arc_count += check_case(&random, &test);
		map_free(&test.map);
	}
	REQUIRE(arc_count > 0);
	return 0;
}
