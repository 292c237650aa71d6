/*
 * Checks the maze tools against a plain breadth-first search and, on small mazes, brute force.
 * usage: mazes SEED COUNT ROWS COLS, for random mazes; or mazes FILE, for a stream's one maze.
 */
#include "check.h"

static const int row_deltas[] = {-1, 0, 1, 0}, col_deltas[] = {0, 1, 0, -1};

typedef struct {
	int row_count, col_count;
	char *cells; /* #, ., S and T */
	int *distances;
	int nearest; /* the minimum distance of a target, or -1 */
} TestCase;

static int get_neighbour(const TestCase *c, int cell, int direction)
{
	int row = cell / c->col_count + row_deltas[direction],
	    col = cell % c->col_count + col_deltas[direction];
	bool is_inside = row >= 0 && row < c->row_count && col >= 0 && col < c->col_count;
	return is_inside && c->cells[row * c->col_count + col] != '#' ? row * c->col_count + col
								      : -1;
}

static void compute_distances(TestCase *c)
{
	int cells = c->row_count * c->col_count, tail = 0,
	    *queue = allocate_or_exit((size_t)cells, sizeof *queue);
	c->distances = allocate_or_exit((size_t)cells, sizeof *c->distances);
	c->nearest = -1;
	for (int cell = 0; cell < cells; cell++)
		if (!(c->distances[cell] = c->cells[cell] == 'S' ? 0 : -1))
			queue[tail++] = cell;
	for (int head = 0; head < tail; head++) {
		int cell = queue[head];
		if (c->cells[cell] == 'T' && c->nearest < 0)
			c->nearest = c->distances[cell];
		for (int direction = 0, next; direction < 4; direction++)
			if ((next = get_neighbour(c, cell, direction)) >= 0 &&
			    c->distances[next] < 0)
				c->distances[queue[tail++] = next] = c->distances[cell] + 1;
	}
	free(queue);
}

static TestCase generate_case(Random *random, int row_count, int col_count)
{
	uint32_t cells = (uint32_t)(row_count * col_count), percent = random_below(random, 40);
	TestCase c = {row_count, col_count, .cells = allocate_or_exit(cells, 1)};
	for (uint32_t i = 0; i < cells; i++)
		c.cells[i] = random_below(random, 100) < percent ? '#' : '.';
	static const uint32_t counts[] = {1, 1, 1, 2, 3, 12};
	for (uint32_t i = counts[random_below(random, 6)]; i--;)
		c.cells[(size_t)2 * random_below(random, cells / 2)] = 'T';
	for (uint32_t i = counts[random_below(random, 5)]; i--;)
		c.cells[2 * random_below(random, cells / 2) + 1] = 'S';
	compute_distances(&c);
	return c;
}

static TestCase read_case(const char *path)
{
	CommandOutput input = start_command("cat %s", path);
	TestCase c = {0};
	for (const char *row = find_output_record(&input, "m "); *input.line == 'm';
	     row = read_output_line(&input) + 2) {
		c.col_count = (int)strlen(row);
		c.cells = realloc(c.cells, (size_t)++c.row_count * (size_t)c.col_count);
		REQUIRE(c.cells);
		memcpy(c.cells + (size_t)(c.row_count - 1) * (size_t)c.col_count, row,
		       (size_t)c.col_count);
	}
	for (REQUIRE(c.cells); strcmp(input.line, "end") != 0; read_output_line(&input))
		c.cells[parse_next_number(&(char *){input.line + strlen("source")})] =
			*input.line == 's' ? 'S' : 'T';
	finish_command(&input);
	compute_distances(&c);
	return c;
}

static void write_case(FILE *file, const TestCase *c)
{
	fputs("begin pathpipe 1", file);
	for (int cell = 0; cell < c->row_count * c->col_count; cell++) {
		if (cell % c->col_count == 0)
			fputs("\nm ", file);
		fputc(c->cells[cell] == '#' ? '#' : '.', file);
	}
	for (int cell = 0; cell < c->row_count * c->col_count; cell++)
		if (c->cells[cell] == 'S' || c->cells[cell] == 'T')
			fprintf(file, "\n%s %d", c->cells[cell] == 'S' ? "source" : "target", cell);
	fputs("\nend\n", file);
}

/* Every label must be exact. Without -f, exactly the cells up to the last frontier have one. */
static void check_wave(const TestCase *cases, int count, const char *option)
{
	CommandOutput output = start_command("leewave %s mazes", option);
	for (const TestCase *c = cases; c < cases + count; c++) {
		int max_distance = c->nearest < 0 || strchr(option, 'a') ? INT32_MAX : c->nearest;
		for (int row = 0, cell = 0; row < c->row_count; row++)
			for (const char *label = find_output_record(&output, "m "); *label;
			     label++, cell++) {
				int distance = c->distances[cell];
				if (*label == '.')
					REQUIRE(c->cells[cell] != '#' &&
						(strchr(option, 'f') || distance < 0 ||
						 distance > max_distance));
				else
					REQUIRE(*label == (c->cells[cell] == '#'
								   ? '#'
								   : '0' + distance % 10) &&
						(strchr(option, 'f') || distance <= max_distance));
			}
		for (int cell = 0; strchr(option, 'd') && cell < c->row_count * c->col_count;
		     cell++) {
			char *text = c->distances[cell] >= 0 && c->distances[cell] <= max_distance
					     ? find_output_record(&output, "d ")
					     : NULL;
			REQUIRE(!text || (c->cells[parse_next_number(&text)] == 'S' &&
					  parse_next_number(&text) == cell &&
					  parse_next_number(&text) == c->distances[cell]));
		}
	}
	REQUIRE(finish_command(&output) == 0);
}

/* Checks that a line of cells is a shortest route from a source, and returns its turns. */
static int check_line(const TestCase *c, char *text)
{
	int steps = -1, turns = -1, last = -1, heading = -1;
	for (; *text; steps++) {
		int row = (int)parse_next_number(&text) - 1, direction = 0;
		text++;
		int cell = row * c->col_count + (int)parse_next_number(&text) - 1;
		while (last >= 0 && get_neighbour(c, last, direction) != cell)
			REQUIRE(++direction < 4);
		REQUIRE(last >= 0 || c->cells[cell] == 'S');
		turns += last >= 0 && direction != heading;
		heading = last >= 0 ? direction : -1;
		last = cell;
	}
	REQUIRE(steps == c->nearest && c->cells[last] == 'T');
	return turns;
}

/* Enumerates the shortest routes from `cell`, counting them and minimizing their turns. */
// NOLINTNEXTLINE(misc-no-recursion): the mazes are small
static void enumerate_routes(const TestCase *c, int cell, int heading, int turns, int *route_count,
			     int *min_turns)
{
	if (c->cells[cell] == 'T') {
		++*route_count;
		*min_turns = MIN(*min_turns, turns);
	}
	for (int direction = 0, next; c->distances[cell] < c->nearest && direction < 4; direction++)
		if ((next = get_neighbour(c, cell, direction)) >= 0 &&
		    c->distances[next] == c->distances[cell] + 1)
			enumerate_routes(c, next, direction,
					 turns + (heading >= 0 && direction != heading),
					 route_count, min_turns);
}

static void check_trace(const TestCase *cases, int count, const char *wave, const char *option)
{
	CommandOutput output = start_command("leewave %s mazes | leetrace -r %s", wave, option);
	int status = 0;
	for (const TestCase *c = cases; c < cases + count; c++) {
		int route_count = 0, min_turns = INT32_MAX;
		for (int cell = 0; *option && cell < c->row_count * c->col_count; cell++)
			if (c->cells[cell] == 'S')
				enumerate_routes(c, cell, -1, 0, &route_count, &min_turns);
		status |= c->nearest < 0;
		if (c->nearest < 0) {
			REQUIRE(!strcmp(read_output_line(&output), "No path found."));
			continue;
		}
		route_count = strchr(option, 'a') ? route_count : 1;
		char **seen = allocate_or_exit((size_t)route_count, sizeof *seen);
		for (int i = 0; i < route_count; i++) {
			int turns = check_line(c, read_output_line(&output));
			REQUIRE(!strchr(option, 'k') || turns == min_turns);
			for (int j = 0; j < i; j++)
				REQUIRE(strcmp(seen[j], output.line) != 0);
			seen[i] = strdup(output.line);
		}
		while (route_count--)
			free(seen[route_count]);
		free(seen);
	}
	REQUIRE(fgetc(output.pipe) == EOF && finish_command(&output) == status);
}

static void check_clearance(const TestCase *cases, int count, double radius)
{
	CommandOutput output =
		start_command("grep -vE '^(source|target)' mazes | mazeparse -c %g", radius);
	for (const TestCase *c = cases; c < cases + count; c++)
		for (int row = 0; row < c->row_count; row++) {
			const char *cells = find_output_record(&output, "m ");
			for (int col = 0; col < c->col_count; col++) {
				bool is_near_wall = false;
				for (int wall = 0; wall < c->row_count * c->col_count; wall++) {
					int row_delta = wall / c->col_count - row,
					    col_delta = wall % c->col_count - col;
					is_near_wall |=
						c->cells[wall] == '#' &&
						row_delta * row_delta + col_delta * col_delta <=
							radius * radius;
				}
				REQUIRE(cells[col] == (is_near_wall ? '#' : '.'));
			}
		}
	REQUIRE(finish_command(&output) == 0);
}

int main(int argc, char **argv)
{
	REQUIRE(argc == 5 || argc == 2);
	Random random = {argc == 5 ? (uint64_t)parse_next_number(&argv[1]) : 0};
	int count = argc == 5 ? (int)parse_next_number(&argv[2]) : 1;
	int row_count = argc == 5 ? (int)parse_next_number(&argv[3]) : 0,
	    col_count = argc == 5 ? (int)parse_next_number(&argv[4]) : 0;
	TestCase *cases = allocate_or_exit((size_t)count, sizeof *cases);
	FILE *file = create_file("mazes");
	for (int i = 0; i < count; i++) {
		cases[i] = argc == 5 ? generate_case(&random, row_count, col_count)
				     : read_case(argv[1]);
		write_case(file, &cases[i]);
	}
	fclose(file);
	check_wave(cases, count, "");
	check_wave(cases, count, "-a");
	check_wave(cases, count, "-f");
	check_trace(cases, count, "", "");
	check_trace(cases, count, "-f", "");
	if (cases->row_count * cases->col_count <= 100) {
		check_wave(cases, count, "-d");
		check_trace(cases, count, "", "-k");
		check_trace(cases, count, "-a", "-a");
		for (int diameter = 2; diameter < 9; diameter++)
			check_clearance(cases, count, diameter / 2.0);
	}
	for (int i = 0; i < count; i++) {
		free(cases[i].cells);
		free(cases[i].distances);
	}
	free(cases);
	return 0;
}
