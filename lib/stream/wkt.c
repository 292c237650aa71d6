/* WKT is a tree of nodes: KEYWORD["name", number or node, ...]. A body is the bracketed text. */
#include "stream/wkt.h"

#include "base/decimal.h"
#include "base/memory.h"

#include <ctype.h>
#include <math.h>

static const Span no_node = {"", 0};
static const char keyword_letters[] = LETTERS "_";

bool is_wkt(Span text)
{
	return span_take_run(&text, keyword_letters).length &&
	       span_starts_with(span_trim(text), "[");
}

/* The prefix of `text`, which follows an opening bracket, up to the matching bracket. */
static Span get_body(Span text)
{
	bool is_quoted = false;
	for (size_t i = 0, depth = 1; i < text.length; i++) {
		is_quoted ^= text.text[i] == '"';
		depth += !is_quoted && text.text[i] == '[';
		if (!is_quoted && text.text[i] == ']' && !--depth)
			return (Span){text.text, i};
	}
	return no_node;
}

static Span get_last_keyword(Span text)
{
	text = span_trim_end(text);
	size_t start = text.length;
	while (start && span_contains(span_of(keyword_letters), text.text[start - 1]))
		start--;
	return span_skip(text, start);
}

typedef enum { AMONG_CHILDREN, AT_ANY_DEPTH } Depth;

/* The body of the first node with one of the blank-separated keywords; empty if there is none. */
static Span find_node(Span text, const char *keywords, Depth depth)
{
	bool is_quoted = false;
	for (size_t i = 0; i < text.length; i++) {
		is_quoted ^= text.text[i] == '"';
		if (is_quoted || text.text[i] != '[')
			continue;
		if (span_find_word(get_last_keyword((Span){text.text, i}), keywords))
			return get_body(span_skip(text, i + 1));
		if (depth == AMONG_CHILDREN)
			i += get_body(span_skip(text, i + 1)).length;
	}
	return no_node;
}

/* True if `text`, reduced to lowercase letters and digits, contains one of `words`. */
static bool contains_any(Span text, const char *words)
{
	char normalized[80] = "";
	for (size_t i = 0, length = 0; i < text.length && length < sizeof normalized - 1; i++)
		if (isalnum((unsigned char)text.text[i]))
			normalized[length++] = (char)tolower((unsigned char)text.text[i]);
	Span list = span_of(words);
	for (Span word; (word = span_take_word(&list)).length;)
		for (const char *suffix = normalized; *suffix; suffix++)
			if (!strncmp(suffix, word.text, word.length))
				return true;
	return false;
}

static Span get_name(Span body)
{
	span_take_until(&body, '"');
	return span_take_until(&body, '"');
}

/* Number `index`, from 0, after the node's name; or NAN. */
static double get_number(Span body, size_t index)
{
	double value;
	span_take_until(&body, '"');
	span_take_until(&body, '"');
	for (size_t i = 0; i <= index; i++)
		span_take_until(&body, ',');
	return parse_real(span_trim(span_take_until(&body, ',')), &value) ? value : NAN;
}

static double get_parameter(Span system, const char *names, double default_value)
{
	for (Span body; (body = find_node(system, "PARAMETER", AT_ANY_DEPTH)).length;) {
		if (contains_any(get_name(body), names))
			return get_number(body, 0);
		system = span_skip(system, (size_t)(body.text - system.text) + body.length);
	}
	return default_value;
}

/* Metres or radians per unit of a coordinate system; NAN if unspecified. */
static double get_unit(Span system)
{
	const char *keywords = "UNIT LENGTHUNIT ANGLEUNIT";
	Span unit = find_node(system, keywords, AMONG_CHILDREN);
	if (!unit.length)
		unit = find_node(find_node(system, "AXIS", AMONG_CHILDREN), keywords,
				 AMONG_CHILDREN);
	return get_number(unit, 0);
}

static double get_radius(Span system)
{
	return get_number(find_node(system, "SPHEROID ELLIPSOID", AT_ANY_DEPTH), 0);
}

static void parse_geographic(Span system, Georef *georef)
{
	double radians = get_unit(system), radius = get_radius(system);
	georef->scale = (MapScale){SCALE_EQUIRECTANGULAR, radius * radians, radius, 0, 1};
	if (fabs(radians / RADIANS_PER_DEGREE - 1) < 1e-6 && find_body_unit(radius) != UNIT_OTHER)
		georef->unit = find_body_unit(radius);
}

static void parse_projected(Span system, Georef *georef)
{
	Span method = get_name(find_node(system, "PROJECTION METHOD", AT_ANY_DEPTH));
	double parallel = get_parameter(system, "standardparallel1 1ststandardparallel", 0);
	MapScale *scale = &georef->scale;
	*scale = (MapScale){SCALE_UNIFORM, get_unit(system), get_radius(system),
			    get_parameter(system, "falsenorthing", 0),
			    cos(parallel * RADIANS_PER_DEGREE) *
				    get_parameter(system, "scalefactor", 1)};
	if (contains_any(method, "mercator") && !contains_any(method, "transverse oblique")) {
		scale->kind = SCALE_MERCATOR;
	} else if (contains_any(method, "equirectangular equidistantcylindrical platecarr")) {
		double origin =
			get_parameter(system, "latitudeoforigin latitudeofnaturalorigin", 0);
		scale->kind = SCALE_EQUIRECTANGULAR;
		scale->equator -= origin * RADIANS_PER_DEGREE * scale->radius / scale->metres;
	} else if (scale->metres == 1) {
		georef->unit = UNIT_METRES;
	}
}

static bool is_in_range(double size)
{
	return size > 1e-6 && size < 1e9;
}

static bool is_valid_scale(const MapScale *scale)
{
	return is_in_range(scale->metres) &&
	       (scale->kind == SCALE_UNIFORM ||
		(is_in_range(scale->radius) && is_in_range(scale->parallel_scale) &&
		 isfinite(scale->equator)));
}

void wkt_parse_georef(Span wkt, Georef *georef)
{
	Span projected = find_node(wkt, "PROJCS PROJCRS LOCAL_CS ENGCRS", AT_ANY_DEPTH);
	georef->unit = UNIT_PROJECTION;
	if (projected.length)
		parse_projected(projected, georef);
	else
		parse_geographic(find_node(wkt, "GEOGCS GEOGCRS GEODCRS", AT_ANY_DEPTH), georef);
	if (!is_valid_scale(&georef->scale))
		georef->unit = UNIT_OTHER;
	double vertical = get_unit(find_node(wkt, "VERTCS VERT_CS VERTCRS", AT_ANY_DEPTH));
	if (is_in_range(vertical))
		georef->vertical_scale = vertical;
}

/* The inverse flattening follows the semi-major axis, and is 0 for a sphere. */
static double get_flattening(Span system)
{
	double inverse = get_number(find_node(system, "SPHEROID ELLIPSOID", AT_ANY_DEPTH), 1);
	return inverse > 1 ? 1 / inverse : 0;
}

bool wkt_parse_projection(Span wkt, WktProjection *projection)
{
	Span system = find_node(wkt, "PROJCS PROJCRS", AT_ANY_DEPTH);
	Span method = get_name(find_node(system, "PROJECTION METHOD", AT_ANY_DEPTH));
	*projection = (WktProjection){contains_any(method, "transversemercator gausskruger"),
				      get_radius(system), get_flattening(system),
				      get_parameter(system, "scalefactor", 1),
				      get_parameter(system, "falseeasting", 0)};
	return system.length;
}

char *wkt_copy_geographic_crs(Span wkt, double *radians)
{
	Span base = find_node(wkt, "GEOGCS", AT_ANY_DEPTH);
	*radians = base.length ? get_unit(base) : RADIANS_PER_DEGREE;
	if (base.length)
		return format_text("GEOGCS[%.*s]", (int)base.length, base.text);
	/* In WKT 2, the base CRS is not valid by itself. */
	return format_text("+proj=longlat +a=%.17g +b=%.17g", get_radius(wkt),
			   get_radius(wkt) * (1 - get_flattening(wkt)));
}

bool wkt_is_on_earth(Span wkt)
{
	return find_body_unit(get_radius(wkt)) == UNIT_EARTH;
}

bool wkt_is_wgs84(Span wkt)
{
	Georef georef = {0};
	wkt_parse_georef(wkt, &georef);
	return georef.unit == UNIT_EARTH &&
	       get_number(find_node(wkt, "PRIMEM", AT_ANY_DEPTH), 0) == 0 &&
	       contains_any(
		       get_name(find_node(wkt, "DATUM ENSEMBLE", AT_ANY_DEPTH)),
		       "wgs1984 wgs84 worldgeodeticsystem1984 northamerican1983 "
		       "northamericandatum1983 etrs1989 europeanterrestrialreferencesystem1989");
}
