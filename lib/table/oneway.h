/* The directions in which an edge runs, and the values by which a table states them. */
#ifndef TABLE_ONEWAY_H
#define TABLE_ONEWAY_H

#include "table/fields.h"

typedef enum { DIRECTION_NONE, DIRECTION_FORWARD, DIRECTION_BACKWARD, DIRECTION_BOTH } Direction;

/* The name of the column: OpenStreetMap's `oneway`, GMNS's `directed` or Gephi's `Type`. */
typedef enum { STYLE_ONEWAY, STYLE_DIRECTED, STYLE_TYPE } DirectionStyle;

/* Each column may be NO_COLUMN. */
typedef struct {
	size_t oneway, junction, cost, reverse_cost;
	DirectionStyle style;
} DirectionColumns;

#define NO_DIRECTION_COLUMNS ((DirectionColumns){NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN, 0})

/* If the value is missing, `junction` decides. Returns DIRECTION_NONE for an invalid value. */
static inline Direction parse_oneway(Span text, Span junction, DirectionStyle style)
{
	enum { FORWARD = DIRECTION_FORWARD, BOTH = DIRECTION_BOTH, MISSING };
	/* OSMnx writes a list for merged ways, which run one way if any part does. */
	static const struct {
		char text[14];
		uint8_t length, direction;
	} values[] = {{"false", 5, BOTH},
		      {"true", 4, FORWARD},
		      {"0", 1, BOTH},
		      {"1", 1, FORWARD},
		      {"no", 2, BOTH},
		      {"yes", 3, FORWARD},
		      {"", 0, MISSING},
		      {"na", 2, MISSING},
		      {"nan", 3, MISSING},
		      {"null", 4, MISSING},
		      {"none", 4, MISSING},
		      {"0.0", 3, BOTH},
		      {"1.0", 3, FORWARD},
		      {"-1", 2, DIRECTION_BACKWARD},
		      {"-1.0", 4, DIRECTION_BACKWARD},
		      {"[false, true]", 13, FORWARD},
		      {"[true, false]", 13, FORWARD}};
	if (style == STYLE_TYPE)
		return span_equals_nocase(text, "undirected") ? DIRECTION_BOTH : DIRECTION_FORWARD;
	/* PostgreSQL's booleans. In other road tables, the capitals mean to and from. */
	if (span_is(text, "t") || span_is(text, "f"))
		return *text.text == 't' ? DIRECTION_FORWARD : DIRECTION_BOTH;
	for (size_t i = 0; i < COUNT(values); i++) {
		if (text.length != values[i].length ||
		    strncasecmp(text.text, values[i].text, text.length) != 0)
			continue;
		if (values[i].direction != MISSING)
			return (Direction)values[i].direction;
		return span_equals_nocase(junction, "roundabout") ? DIRECTION_FORWARD
								  : DIRECTION_BOTH;
	}
	return DIRECTION_NONE;
}

#endif
