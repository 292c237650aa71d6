#include "render/font.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <stdlib.h>

enum { BASELINE = 20, SPACING = 5, CURVE_STEPS = 6 };

/* Paths as in SVG, with M, L and Q. Digits span y = 0 to 20, and lowercase letters 6 to 20. */
#define BOWL "M5 6Q11 6 11 13Q11 20 5 20Q0 20 0 13Q0 6 5 6"
#define SHOULDER "M0 11Q1 6 6 6Q10 6 10 11L10 20"
#define OVAL "M8 0Q16 0 16 10Q16 20 8 20Q0 20 0 10Q0 0 8 0"
#define OPEN_BOWL "M14 3Q12 0 8 0Q0 0 0 10Q0 20 8 20"
#define STEM_AND_BOWL "M0 20L0 0L6 0Q12 0 12 5Q12 11 6 11L0 11"
static const struct {
	int width;
	const char *path;
} glyphs[128] = {
	[' '] = {3, ""},
	['('] = {4, "M4 -1Q0 5 0 12Q0 19 4 25"},
	[')'] = {4, "M0 -1Q4 5 4 12Q4 19 0 25"},
	['+'] = {10, "M0 12L10 12M5 7L5 17"},
	[','] = {2, "M2 19L0 24"},
	['-'] = {7, "M0 12L7 12"},
	['.'] = {2, "M1 19L1 20"},
	['0'] = {11, "M5 0Q11 0 11 10Q11 20 5 20Q0 20 0 10Q0 0 5 0"},
	['1'] = {11, "M2 4L7 0L7 20"},
	['2'] = {11, "M0 4Q1 0 6 0Q11 0 11 5Q11 8 6 13L0 20L11 20"},
	['3'] = {11, "M1 2Q2 0 5 0Q10 0 10 5Q10 9 4 9Q11 9 11 15Q11 20 5 20Q2 20 0 18"},
	['4'] = {11, "M9 20L9 0L0 14L12 14"},
	['5'] = {11, "M10 0L2 0L1 9Q3 8 5 8Q11 8 11 14Q11 20 5 20Q2 20 0 18"},
	['6'] = {11, "M10 1Q8 0 7 0Q0 0 0 12Q0 20 6 20Q11 20 11 14Q11 8 6 8Q2 8 0 12"},
	['7'] = {11, "M0 0L11 0L4 20"},
	['8'] = {11,
		 "M5 9Q1 8 1 4Q1 0 5 0Q10 0 10 4Q10 8 5 9Q0 10 0 15Q0 20 5 20Q11 20 11 15Q11 10 5 "
		 "9"},
	['9'] = {11, "M1 19Q3 20 4 20Q11 20 11 8Q11 0 5 0Q0 0 0 6Q0 12 5 12Q9 12 11 8"},
	['!'] = {2, "M1 0L1 14M1 19L1 20"},
	['"'] = {4, "M0 0L0 6M4 0L4 6"},
	['#'] = {13, "M5 1L3 20M11 1L9 20M1 7L13 7M0 14L12 14"},
	['%'] = {16,
		 "M14 0L2 20M3 0Q6 0 6 4Q6 8 3 8Q0 8 0 4Q0 0 3 0"
		 "M13 12Q16 12 16 16Q16 20 13 20Q10 20 10 16Q10 12 13 12"},
	['&'] = {14, "M14 20L4 8Q0 1 6 0Q12 2 5 9Q0 12 0 16Q1 20 5 20Q11 20 13 11"},
	['\''] = {1, "M0 0L0 6"},
	['/'] = {8, "M8 0L0 21"},
	[':'] = {2, "M1 7L1 8M1 19L1 20"},
	[';'] = {2, "M2 7L2 8M2 19L0 24"},
	['?'] = {10, "M0 3Q2 0 5 0Q10 0 10 5Q10 7 5 11L5 14M5 19L5 20"},
	['_'] = {10, "M0 23L10 23"},
	['A'] = {14, "M0 20L7 0L14 20M3 13L11 13"},
	['B'] = {12, "M0 9L6 9Q11 9 11 4Q11 0 6 0L0 0L0 20L6 20Q12 20 12 15Q12 9 6 9"},
	['C'] = {14, OPEN_BOWL "Q12 20 14 17"},
	['D'] = {14, "M0 0L0 20L5 20Q14 20 14 10Q14 0 5 0L0 0"},
	['E'] = {11, "M11 0L0 0L0 20L11 20M0 10L10 10"},
	['F'] = {11, "M11 0L0 0L0 20M0 10L9 10"},
	['G'] = {15, OPEN_BOWL "Q13 20 15 18L15 11L9 11"},
	['H'] = {13, "M0 0L0 20M13 0L13 20M0 10L13 10"},
	['I'] = {1, "M0 0L0 20"},
	['J'] = {8, "M8 0L8 15Q8 20 4 20Q1 20 0 18"},
	['K'] = {12, "M0 0L0 20M12 0L0 12M4 9L13 20"},
	['L'] = {10, "M0 0L0 20L10 20"},
	['M'] = {17, "M0 20L0 0L8 18L17 0L17 20"},
	['N'] = {13, "M0 20L0 0L13 20L13 0"},
	['O'] = {16, OVAL},
	['P'] = {12, STEM_AND_BOWL},
	['Q'] = {16, OVAL "M10 15L16 22"},
	['R'] = {12, STEM_AND_BOWL "M6 11L12 20"},
	['S'] = {12, "M11 2Q9 0 6 0Q0 0 0 5Q0 8 6 10Q12 12 12 15Q12 20 6 20Q2 20 0 17"},
	['T'] = {14, "M0 0L14 0M7 0L7 20"},
	['U'] = {13, "M0 0L0 13Q0 20 6 20Q13 20 13 13L13 0"},
	['V'] = {14, "M0 0L7 20L14 0"},
	['W'] = {20, "M0 0L5 20L10 1L15 20L20 0"},
	['X'] = {13, "M0 0L13 20M13 0L0 20"},
	['Y'] = {14, "M0 0L7 11L14 0M7 11L7 20"},
	['Z'] = {13, "M0 0L13 0L0 20L13 20"},
	['a'] = {10, "M1 8Q3 6 5 6Q10 6 10 11L10 20M10 12Q0 12 0 16Q0 20 4 20Q8 20 10 16"},
	['b'] = {11, "M0 0L0 20" BOWL},
	['c'] = {10, "M10 8Q8 6 6 6Q0 6 0 13Q0 20 6 20Q8 20 10 18"},
	['d'] = {11, "M11 0L11 20" BOWL},
	['e'] = {11, "M0 13L11 13Q11 6 6 6Q0 6 0 13Q0 20 6 20Q9 20 10 18"},
	['f'] = {6, "M7 0Q2 -1 2 5L2 20M-1 7L6 7"},
	['g'] = {11, "M11 6L11 20Q11 26 5 26Q2 26 1 24" BOWL},
	['h'] = {10, "M0 0L0 20" SHOULDER},
	['i'] = {1, "M0 6L0 20M0 0L0 1"},
	['j'] = {3, "M3 6L3 23Q3 26 0 26M3 0L3 1"},
	['k'] = {9, "M0 0L0 20M9 6L0 15M3 12L10 20"},
	['l'] = {1, "M0 0L0 20"},
	['m'] = {16, "M0 6L0 20M0 10Q1 6 5 6Q8 6 8 10L8 20M8 10Q9 6 13 6Q16 6 16 10L16 20"},
	['n'] = {10, "M0 6L0 20" SHOULDER},
	['o'] = {11, BOWL},
	['p'] = {11, "M0 6L0 26" BOWL},
	['q'] = {11, "M11 6L11 26" BOWL},
	['r'] = {6, "M0 6L0 20M0 12Q1 6 7 6"},
	['s'] = {9, "M9 8Q7 6 5 6Q0 6 0 10Q0 12 5 13Q9 14 9 16Q9 20 4 20Q2 20 0 18"},
	['t'] = {6, "M2 2L2 17Q2 21 6 20M-1 7L6 7"},
	['u'] = {10, "M0 6L0 15Q0 20 4 20Q9 20 10 15M10 6L10 20"},
	['v'] = {10, "M0 6L5 20L10 6"},
	['w'] = {16, "M0 6L4 20L8 7L12 20L16 6"},
	['x'] = {10, "M0 6L10 20M10 6L0 20"},
	['y'] = {10, "M0 6L5 20M10 6L4 23Q3 26 0 26"},
	['z'] = {10, "M0 6L10 6L0 20L10 20"},
};

/* The accented letters from U+00C0 on, each as a base letter and an accent. */
enum { FIRST_ACCENTED = 0xc0, ACCENTED_COUNT = 192, CAPITAL_OFFSET = 6 };
static const char base_letters[ACCENTED_COUNT + 1] =
	"AAAAAA CEEEEIIII NOOOOO OUUUUY Baaaaaa ceeeeiiii nooooo ouuuuy y"
	"AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHh  IiIiIiIiIi  JjKk LlLlLl "
	" LlNnNnNn   OoOoOo  RrRrRrSsSsSsSsTtTt  UuUuUuUuUuUuWwYyYZzZzZz ";
static const char letter_accents[ACCENTED_COUNT + 1] =
	"`'^~:o ,`'^:`'^: ~`'^~: /`'^:'  `'^~:o ,`'^:`'^: ~`'^~: /`'^:' :"
	"--vv,,''^^oovvvv  --vvoo,,vv^^vvoo,,^^  ~~--vv,,o   ^^,, '',,vv "
	" //'',,vv   --vv::  '',,vv''^^,,vv,,vv  ~~--vvoo::,,^^^^:''oovv ";

/* Centred on x = 0, over a lowercase letter. */
static const char *const accents[128] = {
	['`'] = "M-2 -1L1 2",
	['\''] = "M2 -1L-1 2",
	['^'] = "M-3 2L0 -1L3 2",
	['v'] = "M-3 -1L0 2L3 -1",
	['~'] = "M-4 2L-2 0L2 2L4 0",
	[':'] = "M-3 0L-3 1M3 0L3 1",
	['o'] = "M0 -1L1 0L0 1L-1 0L0 -1",
	['-'] = "M-3 1L3 1",
	[','] = "M0 20L1 24L-2 25",
	['/'] = "M5 5L-5 21",
};

typedef struct {
	unsigned char base, accent; /* `base` is 0 if the font lacks the letter */
} Glyph;

static Glyph read_glyph(Span *text)
{
	uint32_t code = utf8_decode(text), index = code - FIRST_ACCENTED;
	if (index < ACCENTED_COUNT && base_letters[index] != ' ')
		return (Glyph){(unsigned char)base_letters[index],
			       (unsigned char)letter_accents[index]};
	return (Glyph){code < COUNT(glyphs) && glyphs[code].path ? (unsigned char)code : 0, 0};
}

bool font_has_glyphs(const char *text)
{
	for (Span rest = span_of(text); rest.length;)
		if (!read_glyph(&rest).base)
			return false;
	return true;
}

static float get_advance(Glyph glyph, float size)
{
	return (float)(glyphs[glyph.base].width + SPACING) * size / BASELINE;
}

float font_measure(const char *text, float size)
{
	float width = -SPACING * size / BASELINE;
	for (Span rest = span_of(text); rest.length;)
		width += get_advance(read_glyph(&rest), size);
	return width;
}

static Vec2 parse_point(const char **path, Vec2 origin, float size)
{
	char *end;
	float x = (float)strtol(*path, &end, 10), y = (float)(strtol(end, &end, 10) - BASELINE);
	*path = end;
	return (Vec2){origin.x + x * size / BASELINE, origin.y + y * size / BASELINE};
}

/* A quadratic Bezier curve. */
static void flatten_curve(Vec2List *points, Vec2 from, Vec2 control, Vec2 to)
{
	for (int i = 1; i <= CURVE_STEPS; i++) {
		float t = (float)i / CURVE_STEPS, u = 1 - t;
		APPEND(points, ((Vec2){u * u * from.x + 2 * u * t * control.x + t * t * to.x,
				       u * u * from.y + 2 * u * t * control.y + t * t * to.y}));
	}
}

static void trace_path(const char *path, Vec2 origin, float size, LineCallback *draw, void *context)
{
	Vec2List points = {0};
	while (path && *path) {
		char command = *path++;
		Vec2 point = parse_point(&path, origin, size);
		if (command == 'Q' && points.count)
			flatten_curve(&points, points.items[points.count - 1], point,
				      parse_point(&path, origin, size));
		else
			APPEND(&points, point);
		if (!*path || *path == 'M') {
			draw(context, &points);
			points.count = 0;
		}
	}
	free(points.items);
}

void font_trace(const char *text, Vec2 origin, float size, LineCallback *draw, void *context)
{
	for (Span rest = span_of(text); rest.length;) {
		Glyph glyph = read_glyph(&rest);
		bool is_raised = glyph.base < 'a' && glyph.accent != ',' && glyph.accent != '/';
		Vec2 accent_origin = {
			origin.x + (float)glyphs[glyph.base].width * size / BASELINE / 2,
			origin.y - (is_raised ? CAPITAL_OFFSET * size / BASELINE : 0)};
		trace_path(glyphs[glyph.base].path, origin, size, draw, context);
		trace_path(accents[glyph.accent], accent_origin, size, draw, context);
		origin.x += get_advance(glyph, size);
	}
}
