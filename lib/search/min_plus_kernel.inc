/* The functions of a TileKernel, for one TILE_COST. The compiler vectorises the loops over j. */

static void TILE_NAME(fill)(void *tile)
{
	for (size_t i = 0; i < TILE_CELLS; i++)
		((TILE_COST *)tile)[i] = TILE_INFINITY;
}

/* A strip of the tile stays in registers while all the pivots are applied to it. */
static void TILE_NAME(relax)(void *c, const void *a, const void *b, uint64_t pivots)
{
	enum {
		IN_REGISTERS = 256 / sizeof(TILE_COST),
		WIDTH = MIN((int)IN_REGISTERS, (int)TILE),
		HEIGHT = IN_REGISTERS / WIDTH
	};
	for (size_t left = 0; left < TILE; left += WIDTH)
		for (size_t top = 0; top < TILE; top += HEIGHT) {
			TILE_COST *strip = (TILE_COST *)c + top * TILE + left, best[HEIGHT][WIDTH];
			for (size_t i = 0; i < HEIGHT; i++)
				for (size_t j = 0; j < WIDTH; j++)
					best[i][j] = strip[i * TILE + j];
			for (uint64_t rest = pivots; rest; rest &= rest - 1) {
				size_t k = find_lowest_bit(rest);
				const TILE_COST *second = (const TILE_COST *)b + k * TILE + left;
				for (size_t i = 0; i < HEIGHT; i++) {
					TILE_COST first =
						((const TILE_COST *)a)[(top + i) * TILE + k];
					for (size_t j = 0; j < WIDTH; j++) {
						TILE_COST sum = (TILE_COST)(first + second[j]);
						best[i][j] = (TILE_COST)MIN(sum, best[i][j]);
					}
				}
			}
			for (size_t i = 0; i < HEIGHT; i++)
				for (size_t j = 0; j < WIDTH; j++)
					strip[i * TILE + j] = best[i][j];
		}
}

static void TILE_NAME(find_finite)(const void *tile, uint64_t *rows, uint64_t *columns)
{
	const TILE_COST *cells = tile;
	TILE_COST in_column[TILE] = {0};
	*rows = *columns = 0;
	for (size_t i = 0; i < TILE; i++) {
		TILE_COST in_row = 0;
		for (size_t j = 0; j < TILE; j++) {
			TILE_COST finite = (TILE_COST)(cells[i * TILE + j] ^ TILE_INFINITY);
			in_row = (TILE_COST)(in_row | finite);
			in_column[j] = (TILE_COST)(in_column[j] | finite);
		}
		*rows |= (uint64_t)(in_row != 0) << i;
	}
	for (size_t j = 0; j < TILE; j++)
		*columns |= (uint64_t)(in_column[j] != 0) << j;
}

static void TILE_NAME(load)(const void *tile, size_t first, size_t count, Cost plus,
			    const Cost *minus, Cost *restrict costs)
{
	for (size_t i = 0; i < count; i++) {
		Cost stored = ((const TILE_COST *)tile)[first + i], cost = stored + plus - minus[i];
		costs[i] = stored == TILE_INFINITY ? NO_COST : cost;
	}
}

static void TILE_NAME(lower)(void *tile, size_t cell, int64_t cost)
{
	TILE_COST *old = (TILE_COST *)tile + cell;
	*old = (TILE_COST)MIN(*old, cost);
}

#undef TILE_COST
#undef TILE_NAME
