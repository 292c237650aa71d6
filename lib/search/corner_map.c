#include "search/corner_map.h"
#include "base/digits.h"

#include "base/memory.h"

static Bitmap bitmap_new(size_t line_count, size_t bit_count)
{
	size_t stride = bit_count / 64 + 1;
	return (Bitmap){allocate_zeroed((line_count / 64 + 1) * 64 * stride, sizeof(uint64_t)),
			stride};
}

/* Sets a bit, counted from 1, for each of the `count` cells that is not blocked. */
static void pack_open_cells(const uint8_t *blocked, size_t count, uint64_t *words)
{
	for (size_t first = 0; first < count; first += 64) {
		char cells[64] = {0};
		size_t length = MIN(count - first, 64);
		if (blocked)
			memcpy(cells, blocked + first, length);
		uint64_t bits = 0;
		for (size_t i = 0; i < 64; i += 8)
			bits |= load_word(cells + i) * UINT64_C(0x0102040810204080) >> 56 << i;
		bits = ~bits & UINT64_MAX >> (64 - length);
		words[first / 64] |= bits << 1;
		if (bits >> 63)
			words[first / 64 + 1] = 1;
	}
}

/*
 * The cells of a word that have a convex corner towards the line `other`: the neighbours in that
 * line and at one side are open, and the cell between those two is blocked.
 */
static uint64_t find_corners(const uint64_t *own, const uint64_t *other, bool is_first_word)
{
	uint64_t edges = *own & ~*other, before = is_first_word ? 0 : own[-1] & ~other[-1];
	return *own & *other &
	       (edges << 1 | edges >> 1 | before >> 63 | (own[1] & ~other[1]) << 63);
}

/* Transposes 64 by 64 bits, by swapping ever smaller off-diagonal blocks. */
static void transpose_block(uint64_t words[64])
{
	uint64_t mask = UINT32_MAX;
	for (unsigned width = 32; width; width /= 2, mask ^= mask << width)
		for (unsigned i = 0; i < 64; i = (i + width + 1) & ~width) {
			uint64_t swapped = (words[i] >> width ^ words[i + width]) & mask;
			words[i] ^= swapped << width;
			words[i + width] ^= swapped;
		}
}

static void transpose_bitmap(const Bitmap *from, const Bitmap *to)
{
	for (size_t line = 0; line < to->stride; line++)
		for (size_t word = 0; word < from->stride; word++) {
			uint64_t block[64];
			for (size_t i = 0; i < 64; i++)
				block[i] = from->words[(line * 64 + i) * from->stride + word];
			transpose_block(block);
			for (size_t i = 0; i < 64; i++)
				to->words[(word * 64 + i) * to->stride + line] = block[i];
		}
}

CornerMap corner_map_new(const uint8_t *blocked, uint32_t rows, uint32_t cols, Cost straight,
			 Cost diagonal)
{
	size_t height = (size_t)rows + 2, width = (size_t)cols + 2;
	CornerMap map = {rows, cols, straight, diagonal, .open = bitmap_new(height, width)};
	map.subgoals = bitmap_new(height, width);
	map.row_stops = bitmap_new(height, width);
	map.col_stops = bitmap_new(width, height);
	const size_t stride = map.open.stride;
	const uint64_t *open = map.open.words;
	map.subgoal_ranks = allocate(height * stride, sizeof *map.subgoal_ranks);
	for (size_t row = 0; row < rows; row++)
		pack_open_cells(blocked ? blocked + row * cols : NULL, cols,
				map.open.words + (row + 1) * stride);
	for (size_t i = 0; i < height * stride; i++) {
		uint64_t subgoals =
			open[i] ? find_corners(open + i, open + i - stride, i == stride) |
					  find_corners(open + i, open + i + stride, false)
				: 0;
		map.subgoals.words[i] = subgoals;
		map.row_stops.words[i] = ~open[i] | subgoals;
		map.subgoal_ranks[i] = map.subgoal_count;
		map.subgoal_count += count_bits(subgoals);
	}
	transpose_bitmap(&map.row_stops, &map.col_stops);
	return map;
}

void corner_map_free(CornerMap *map)
{
	free(map->open.words);
	free(map->subgoals.words);
	free(map->row_stops.words);
	free(map->col_stops.words);
	free(map->subgoal_ranks);
}

uint32_t corner_map_get_subgoal(const CornerMap *map, GridPosition cell)
{
	size_t i = (size_t)cell.row * map->subgoals.stride + (uint32_t)cell.col / 64;
	uint64_t before = (UINT64_C(1) << (cell.col & 63)) - 1;
	return map->subgoal_ranks[i] + count_bits(map->subgoals.words[i] & before);
}

static ALWAYS_INLINE GridPosition move_cell(GridPosition cell, unsigned direction, int32_t count)
{
	return (GridPosition){cell.row + count * ROW_STEPS[direction],
			      cell.col + count * COL_STEPS[direction]};
}

/* The straight moves to the next blocked cell or subgoal, or some number above `limit`. */
static ALWAYS_INLINE int32_t scan_to_stop(const CornerMap *map, GridPosition cell,
					  unsigned direction, int32_t limit)
{
	bool is_vertical = ROW_STEPS[direction];
	const Bitmap *stops = is_vertical ? &map->col_stops : &map->row_stops;
	uint32_t index = (uint32_t)(is_vertical ? cell.row : cell.col);
	const uint64_t *word = stops->words + index / 64 +
			       (size_t)(is_vertical ? cell.col : cell.row) * stops->stride;
	int32_t bit = (int32_t)(index % 64), base = -bit;
	if (ROW_STEPS[direction] + COL_STEPS[direction] > 0) {
		uint64_t bits = *word & ~UINT64_C(1) << bit;
		for (; !bits; bits = *++word)
			if ((base += 64) > limit)
				return base;
		return base + (int32_t)find_lowest_bit(bits);
	}
	uint64_t bits = *word & ((UINT64_C(1) << bit) - 1);
	for (; !bits; bits = *--word, base -= 64)
		if (-base >= limit)
			return 1 - base;
	return -base - (int32_t)find_highest_bit(bits);
}

/* The diagonal moves that can be made in a row, up to `limit` or up to and onto a subgoal. */
static ALWAYS_INLINE int32_t scan_diagonal(const CornerMap *map, GridPosition cell, int32_t down,
					   int32_t right, int32_t limit)
{
	const ptrdiff_t stride = (ptrdiff_t)map->open.stride * 64, vertical = down * stride;
	const uint64_t *open = map->open.words, *stops = map->row_stops.words;
	size_t bit = (size_t)(cell.row * stride + cell.col);
	for (int32_t count = 0; count < limit; count++) {
		if (!test_bit(open, bit + (size_t)right) || !test_bit(open, bit + (size_t)vertical))
			return count;
		bit += (size_t)(vertical + right);
		if (test_bit(stops, bit))
			return count + test_bit(open, bit);
	}
	return limit;
}

static ALWAYS_INLINE bool append_subgoal_arc(const CornerMap *map, GridPosition cell, Cost weight,
					     unsigned heading, SubgoalArcs *arcs)
{
	if (!bitmap_get(&map->subgoals, cell.row, cell.col))
		return false;
	APPEND(arcs, ((SubgoalArc){weight, corner_map_get_subgoal(map, cell), heading}));
	return true;
}

/*
 * Scans in the direction `straight` from each of the first `count` cells along `diagonal`. Each
 * line is scanned only as far as all earlier ones were clear, which at first is `limit` moves.
 */
static ALWAYS_INLINE void scan_octant(const CornerMap *map, GridPosition cell, unsigned diagonal,
				      int32_t count, unsigned straight, int32_t limit,
				      unsigned heading, SubgoalArcs *arcs)
{
	for (int32_t line = 1; line <= count && limit; line++) {
		cell = move_cell(cell, diagonal, 1);
		int32_t moves = scan_to_stop(map, cell, straight, limit);
		if (moves > limit)
			continue;
		limit = moves - 1;
		append_subgoal_arc(map, move_cell(cell, straight, moves),
				   line * map->diagonal + moves * map->straight, heading, arcs);
	}
}

/* Appends the arcs of the four headings from the straight direction `left` on. */
static ALWAYS_INLINE int32_t scan_quadrant(const CornerMap *shared, GridPosition start,
					   unsigned left, SubgoalArcs *arcs)
{
	const CornerMap own = *shared, *map = &own; /* in registers, whatever APPEND writes */
	unsigned diagonal = left + 1, right = (left + 2) % DIRECTION_COUNT;
	int32_t left_moves = scan_to_stop(map, start, left, INT32_MAX);
	append_subgoal_arc(map, move_cell(start, left, left_moves), left_moves * map->straight,
			   2 * left, arcs);
	int32_t count =
		scan_diagonal(map, start, ROW_STEPS[diagonal], COL_STEPS[diagonal], INT32_MAX);
	if (!count)
		return 0;
	GridPosition end = move_cell(start, diagonal, count);
	int32_t line_count = count - bitmap_get(&map->subgoals, end.row, end.col);
	scan_octant(map, start, diagonal, line_count, left, left_moves - 1, 2 * left + 1, arcs);
	append_subgoal_arc(map, end, count * map->diagonal, 2 * diagonal, arcs);
	scan_octant(map, start, diagonal, line_count, right,
		    scan_to_stop(map, start, right, INT32_MAX) - 1, 2 * diagonal + 1, arcs);
	return count;
}

/* The calls are separate so that each is compiled for its own direction. */
uint64_t corner_map_append_arcs(const CornerMap *map, GridPosition start, SubgoalArcs *arcs)
{
	int64_t count = scan_quadrant(map, start, 0, arcs);
	count += scan_quadrant(map, start, 2, arcs);
	count += scan_quadrant(map, start, 4, arcs);
	count += scan_quadrant(map, start, 6, arcs);
	return (uint64_t)count;
}

bool corner_map_has_direct_path(const CornerMap *map, GridPosition from, GridPosition to)
{
	int32_t down = to.row > from.row ? 1 : -1, right = to.col > from.col ? 1 : -1;
	int32_t diagonals = MIN(abs(to.row - from.row), abs(to.col - from.col));
	if (scan_diagonal(map, from, down, right, diagonals) < diagonals)
		return false;
	from = (GridPosition){from.row + down * diagonals, from.col + right * diagonals};
	int32_t count = abs(to.row - from.row) + abs(to.col - from.col);
	unsigned direction = from.row != to.row ? (down > 0 ? 4 : 0) : (right > 0 ? 2 : 6);
	return scan_to_stop(map, from, direction, count) > count;
}
