/*
 * Checks all 132 pairs of stations, under random blockages, against a search of the crossings
 * alone. usage: stations SEED FIELDS
 */
#include "check.h"

enum { SIDE = 5, STATION_COUNT = 12, UNREACHABLE = 99 };

/* Crossing cIJ is 10 * I + J. */
static const int station_crossings[STATION_COUNT] = {41, 42, 43, 34, 24, 14, 3, 2, 1, 10, 20, 30};

typedef struct {
	bool has_road[50][50];
	int distances[50][50];
} Field;

static void generate_road(Field *field, Random *random, int from, int to, char *blocked, int *count)
{
	bool is_open = random_below(random, 10) >= 3, is_reversed = random_below(random, 2);
	int start = is_reversed ? to : from;
	field->has_road[from][to] = field->has_road[to][from] = is_open;
	if (is_open)
		return;
	snprintf(blocked + strlen(blocked), 32, " %d %d %c", start / 10, start % 10,
		 "ewsn"[2 * (to - from == 10) + is_reversed]);
	++*count;
}

static void write_field(Field *field, Random *random)
{
	char blocked[512] = "";
	int count = 0;
	for (int from = 0; from < 10 * SIDE; from++) {
		if (from % 10 < SIDE - 1)
			generate_road(field, random, from, from + 1, blocked, &count);
		if (from % 10 < SIDE && from / 10 < SIDE - 1)
			generate_road(field, random, from, from + 10, blocked, &count);
	}
	FILE *file = create_file("tour");
	fprintf(file, "%d%s\n", count, blocked);
	for (int from = 1; from <= STATION_COUNT; from++)
		for (int to = 1; to <= STATION_COUNT; to++)
			fprintf(file, "%d %d\n", from, to);
	fclose(file);
}

static void compute_distances(Field *field)
{
	for (int i = 0; i < 50; i++)
		for (int j = 0; j < 50; j++)
			field->distances[i][j] = i == j                  ? 0
						 : field->has_road[i][j] ? 1
									 : UNREACHABLE;
	for (int k = 0; k < 50; k++)
		for (int i = 0; i < 50; i++)
			for (int j = 0; j < 50; j++)
				field->distances[i][j] =
					MIN(field->distances[i][j],
					    field->distances[i][k] + field->distances[k][j]);
}

static void check_leg(const Field *field, char *line, int from, int to)
{
	int last = -1, road_count = -1;
	if (from == to || field->distances[from][to] == UNREACHABLE) {
		REQUIRE(!strcmp(line, from == to ? "" : "No path found."));
		return;
	}
	for (; *line; road_count++) {
		line += *line == ' ';
		REQUIRE(*line++ == 'c');
		int crossing = (int)parse_next_number(&line);
		REQUIRE(last < 0 ? crossing == from : field->has_road[last][crossing]);
		last = crossing;
	}
	REQUIRE(last == to && road_count == field->distances[from][to]);
}

int main(int argc, char **argv)
{
	static const char *const pipelines[] = {"leewave | leetrace", "leewave -f | leetrace",
						"leewave | leetrace -k"};
	REQUIRE(argc == 3);
	Random random = {(uint64_t)parse_next_number(&argv[1])};
	for (int64_t remaining = parse_next_number(&argv[2]); remaining--;) {
		Field field = {0};
		write_field(&field, &random);
		compute_distances(&field);
		CommandOutput output =
			start_command("stations2grid tour | %s", pipelines[remaining % 3]);
		for (int pair = 0; pair < STATION_COUNT * STATION_COUNT; pair++) {
			if (pair)
				read_output_line(&output); /* skip the leg between two pairs */
			check_leg(&field, read_output_line(&output),
				  station_crossings[pair / STATION_COUNT],
				  station_crossings[pair % STATION_COUNT]);
		}
		finish_command(&output);
	}
	return 0;
}
