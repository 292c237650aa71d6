#include "export/captions.h"

#include "export/geometry.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MINUTE = 60, HOUR = 3600, DAY = 86400 };

Caption format_caption(const char *format, ...)
{
	Caption caption;
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(caption.text, sizeof caption.text, format, arguments);
	va_end(arguments);
	return caption;
}

/* Rounds to `digits` significant digits, but keeps every digit of the integer part. */
static Caption format_rounded(double value, int digits)
{
	bool is_integer = fabs(value) >= pow10_real(digits - 1) && fabs(value) < 1e15;
	return is_integer ? format_caption("%.0f", value)
			  : format_caption("%.*g", digits, value + 0.0);
}

/* `value` is in `minor_unit`, of which 60 make a `major_unit`. */
static Caption format_sexagesimal(double value, const char *major_unit, const char *minor_unit)
{
	double major = floor(round(value) / 60), minor = round(value) - major * 60;
	return minor > 0 ? format_caption("%.0f %s %.0f %s", major, major_unit, minor, minor_unit)
			 : format_caption("%.0f %s", major, major_unit);
}

static Caption format_duration(double seconds)
{
	if (seconds < MINUTE - 0.5 || seconds > 1e12)
		return format_caption("%s s", format_rounded(seconds, 3).text);
	if (seconds < 10 * MINUTE)
		return format_sexagesimal(seconds, "min", "s");
	if (seconds < HOUR - 30)
		return format_caption("%.0f min", seconds / MINUTE);
	if (seconds < 100 * HOUR)
		return format_sexagesimal(seconds / MINUTE, "h", "min");
	return format_caption("%.0f h", seconds / HOUR);
}

Caption format_quantity(double value, const char *unit)
{
	if (!*unit || value == 0)
		return format_rounded(value, 6);
	if (*unit == 's')
		return format_duration(value);
	if (*unit == 'm' && value >= 999.5)
		return format_caption("%s km", format_rounded(round(value / 100) / 10, 3).text);
	return format_caption(*unit == '%' ? "%s%s" : "%s %s", format_rounded(value, 3).text, unit);
}

static Caption format_plural(size_t count, const char *noun)
{
	return format_caption("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

double choose_interval(double range, double max_parts, const char *unit)
{
	static const double minutes[] = {0.25, 0.5, 1,   2,   5,   10,  15,
					 30,   60,  120, 180, 360, 720, 1440};
	double min = fmax(range / max_parts, 1e-30), base = *unit == 's' && min > DAY ? HOUR : 1;
	for (size_t i = 0; *unit == 's' && min > 10 && i < COUNT(minutes); i++)
		if (min <= minutes[i] * MINUTE)
			return minutes[i] * MINUTE;
	min /= base;
	double power = pow(10, floor(log10(min)));
	return base * power * (min <= power ? 1 : min <= 2 * power ? 2 : min <= 5 * power ? 5 : 10);
}

const char *get_surface_unit(const PlotData *data)
{
	SurfaceKind kind = data->surface.kind;
	return kind == SURFACE_COST || kind == SURFACE_CORRIDOR ? data->document->answers.unit : "";
}

Caption describe_surface(const PlotData *data)
{
	const SiteIndex *index = get_surface_sites(data);
	bool is_reverse = data->document->answers.is_toward_targets;
	const char *role = index->named_count ? "site" : is_reverse ? "end" : "start";
	const char *unit = get_surface_unit(data);
	const char *quantity = *unit == 's' ? "time" : *unit ? "distance" : "cost";
	if (data->surface.kind == SURFACE_COUNT)
		return format_caption(has_flows(data) ? "flow" : "number of routes");
	if (data->surface.kind == SURFACE_CORRIDOR)
		return format_caption("%s of the best route through each location", quantity);
	return format_caption(
		"%s %s the %s%s", data->surface.kind == SURFACE_STEPS ? "steps" : quantity,
		is_reverse ? "to" : "from", index->sites.count > 1 ? "nearest " : "", role);
}

Caption describe_route(const PlotData *data, size_t route)
{
	const Vertices *path = &data->routes[route].path;
	const char *unit = data->document->answers.unit;
	if (!path->count)
		return format_caption("No path found.");
	Caption steps = format_plural(path->count - 1, "step");
	if (!data->routes[route].exists)
		return format_caption("negative cycle, %s", steps.text);
	double cost = decimal_to_double(data->routes[route].cost), ascent = 0;
	Caption caption =
		format_caption("%s%s", *unit ? "" : "cost ", format_quantity(cost, unit).text);
	if (!has_metric_lengths(data) && !*unit)
		return cost == (double)(path->count - 1)
			       ? steps
			       : format_caption("%s, %s", caption.text, steps.text);
	if (!has_metric_lengths(data))
		return caption;
	Polyline line = polyline_start(data, route);
	while (polyline_next(&line))
		continue;
	if (*unit != 'm')
		caption = format_caption("%s, %s", caption.text,
					 format_quantity(line.point.distance, "m").text);
	if (!has_elevations(data))
		return caption;
	for (Profile profile = profile_start(data, route); profile_next(&profile);)
		ascent += fmax(profile.point.height - profile.previous.height, 0); /* 0 if NAN */
	ascent = round(ascent * georef_get_vertical_scale(&data->georef) * 10) / 10;
	return format_caption("%s, %s m up", caption.text, format_rounded(ascent, 2).text);
}

static Caption format_routes_title(const PlotData *data)
{
	size_t missing = 0, found = 0;
	/* dijkstra -e includes the route from each site to itself, which is not counted. */
	size_t min_vertices = data->document->answers.is_every_pair ? 2 : 1;
	for (size_t i = 0; i < data->route_count; i++) {
		missing += !data->routes[i].path.count;
		found += data->routes[i].path.count >= min_vertices;
	}
	Caption title = format_plural(found, "route");
	return missing ? format_caption("%s, and %zu with no path", title.text, missing) : title;
}

Caption format_title(const PlotData *data)
{
	const Surface *surface = &data->surface;
	Caption max = format_quantity(surface->max, get_surface_unit(data));
	if (has_flows(data))
		return format_caption(
			"Flows on %s",
			format_plural(data->document->answers.flows.heads.count, "arc").text);
	if (data->nearest.kind) {
		size_t count = get_surface_sites(data)->sites.count;
		Caption title = format_caption("Catchment%s of %s", count == 1 ? "" : "s",
					       format_plural(count, "site").text);
		return *get_surface_unit(data)
			       ? format_caption("%s, up to %s away", title.text, max.text)
			       : title;
	}
	if (data->route_count == 1 && surface->kind == SURFACE_CORRIDOR)
		return format_caption("Corridor; best route: %s", describe_route(data, 0).text);
	if (data->route_count)
		return data->route_count == 1 ? describe_route(data, 0) : format_routes_title(data);
	if (surface->kind == SURFACE_STEPS)
		return format_caption("The wave after %s",
				      format_plural((size_t)fmax(surface->max, 0), "step").text);
	if (surface->kind) {
		Caption title =
			format_caption("%s, up to %s", describe_surface(data).text, max.text);
		title.text[0] += 'A' - 'a';
		return title;
	}
	if (data->map)
		return format_caption("%" PRIu32 " by %" PRIu32 " cells", data->map->row_count,
				      data->map->col_count);
	return format_caption("%zu vertices, %zu arcs", data->vertex_count,
			      data->graph->weights.count);
}

static int get_cell_decimals(const Surface *surface)
{
	if (surface->kind == SURFACE_NEAREST)
		return surface_get_decimals(surface);
	return fmax(-surface->min, surface->max) < 10 ? MIN(surface_get_decimals(surface), 2) : 0;
}

Caption format_cell_value(const Surface *surface, double value)
{
	int decimals = get_cell_decimals(surface);
	Caption label;
	*put_decimal(label.text, llround(value * pow10_real(decimals)), decimals) = '\0';
	return label;
}

size_t get_cell_value_width(const Surface *surface)
{
	int decimals = get_cell_decimals(surface);
	double half = 0.5 / pow10_real(decimals); /* llround rounds a half away from 0 */
	Caption min = format_caption("%.*f", decimals, surface->min < 0 ? surface->min - half : 0);
	Caption max = format_caption("%.*f", decimals, fmax(surface->max, 0) + half / 1000);
	return MAX(strlen(min.text), strlen(max.text));
}
