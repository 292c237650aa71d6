#include "maze/stations.h"

/* The row and column of each station, on the border of the field. */
static const unsigned char stations[STATION_COUNT][2] = {
	{12, 4}, {12, 6}, {12, 8}, {8, 12}, {6, 12}, {4, 12},
	{0, 8},  {0, 6},  {0, 4},  {4, 0},  {6, 0},  {8, 0},
};

Vertex get_crossing_cell(unsigned i, unsigned j)
{
	return (2 + 2 * i) * FIELD_SIDE + 2 + 2 * j;
}

Vertex get_station_cell(unsigned station)
{
	return (Vertex)(stations[station - 1][0] * FIELD_SIDE + stations[station - 1][1]);
}

static bool is_in_road_grid(Vertex cell)
{
	unsigned row = cell / FIELD_SIDE, col = cell % FIELD_SIDE;
	return row >= 2 && row < FIELD_SIDE - 2 && col >= 2 && col < FIELD_SIDE - 2;
}

int get_crossing_number(Vertex cell)
{
	unsigned row = cell / FIELD_SIDE, col = cell % FIELD_SIDE;
	if (!is_in_road_grid(cell) || row % 2 || col % 2)
		return -1;
	return (int)(10 * (row / 2 - 1) + col / 2 - 1);
}

bool is_road_cell(Vertex cell)
{
	return is_in_road_grid(cell) && cell % 2;
}

Maze field_create(void)
{
	Maze field = maze_create_filled(FIELD_SIDE, FIELD_SIDE, WALL);
	field.notation = NOTATION_CROSSINGS;
	for (Vertex cell = 0; cell < FIELD_SIDE * FIELD_SIDE; cell++)
		if (is_road_cell(cell) || get_crossing_number(cell) >= 0)
			field.text[vertex_to_offset(&field, cell)] = OPEN;
	for (unsigned i = 0; i < STATION_COUNT; i++) { /* each station, and the next cell inward */
		size_t row = stations[i][0], col = stations[i][1], last = FIELD_SIDE - 1;
		maze_get_row(&field, row)[col] = OPEN;
		maze_get_row(&field, MIN(MAX(row, 1), last - 1))[MIN(MAX(col, 1), last - 1)] = OPEN;
	}
	return field;
}

bool field_block_road(Maze *field, unsigned i, unsigned j, Heading heading)
{
	if (i >= CROSSINGS_PER_SIDE || j >= CROSSINGS_PER_SIDE)
		return false;
	Vertex road = get_adjacent_vertex(field, get_crossing_cell(i, j), heading);
	if (!is_road_cell(road))
		return false;
	field->text[vertex_to_offset(field, road)] = WALL;
	return true;
}
