#include "table/header.h"

#include <inttypes.h>

static size_t find_column_from(const Header *header, const ColumnRole *role, size_t first)
{
	for (size_t i = first; i < header->width; i++)
		if (column_has_role(header->names[i], role))
			return i;
	return NO_COLUMN;
}

size_t header_find_column(const Header *header, const ColumnRole *role)
{
	return find_column_from(header, role, 0);
}

size_t header_find_named_column(const Header *header, const char *names)
{
	return find_column_from(header, &(ColumnRole){.names = names}, 0);
}

size_t header_find_unique_column(const Header *header, const ColumnRole *role, const char *advice)
{
	size_t first = find_column_from(header, role, 0);
	size_t second = first == NO_COLUMN ? NO_COLUMN : find_column_from(header, role, first + 1);
	if (second != NO_COLUMN)
		fail_at(header->location, "ambiguous columns '%.*s' (%zu) and '%.*s' (%zu); %s",
			SPAN_ARGS(header->names[first]), first + 1,
			SPAN_ARGS(header->names[second]), second + 1, advice);
	return first;
}

void header_require_unique_keys(const Header *header)
{
	for (size_t i = 0; header->roles && i < header->roles->count; i++)
		header_find_unique_column(header, &header->roles->roles[i], "rename one");
}

size_t header_resolve_column(const Header *header, Span spec, size_t column_count)
{
	uint64_t number;
	if (parse_uint(spec, column_count, &number) && number)
		return (size_t)number - 1;
	size_t column = header_find_unique_column(header, &(ColumnRole){.literal = spec},
						  "give a column number");
	if (column == NO_COLUMN)
		fail_at(header->location,
			"unknown column '%.*s'; expected %sa number from 1 to %zu", SPAN_ARGS(spec),
			header->width ? "a name on this line, or " : "", column_count);
	return column;
}

Header header_from_row(const PreviewRow *row, size_t row_count)
{
	return (Header){row->fields.items, row->width, row->location, row_count,
			.separator = row->separator};
}

static bool match_roles(Header *header, const RoleSet *set)
{
	for (size_t i = 0; i < MAX(set->count, 2); i++) /* A single key is also the second. */
		if ((header->key_columns[i] =
			     header_find_column(header, &set->roles[i % set->count])) == NO_COLUMN)
			return false;
	header->roles = set;
	return true;
}

/* The header that `row` would be. Its `roles` is NULL if it matches no set. */
static Header match_row(const PreviewRow *row, size_t row_count, const RoleSet *const *role_sets,
			const Names *ids)
{
	static const char common_ids[] =
		"start end tail head init term u v v1 v2 node1 node2 vertex1 vertex2 id1 id2";
	Header header = header_from_row(row, row_count);
	Span first = row_get_field(row, 0), second = row_get_field(row, 1);
	bool is_pair = row->width == 2;
	if (is_pair && ids && names_find(ids, first) != NO_VERTEX &&
	    names_find(ids, second) != NO_VERTEX)
		return header;
	for (const RoleSet *const *set = role_sets; *set; set++) {
		bool has_ids = *set == &from_to_roles;
		header.may_be_data =
			has_ids && is_pair &&
			(column_is_named(first, common_ids) || column_is_named(second, common_ids));
		bool is_arc =
			(has_ids && row->number_count) || (header.may_be_data && row_count != 1);
		if (!is_arc && match_roles(&header, *set))
			break;
	}
	return header;
}

/* True if blanks split the header, and it has a word that is no usual column name. */
static bool may_be_prose(const Header *header)
{
	size_t known_count = 0;
	for (size_t i = 0; i < header->width; i++) {
		Span name = header->names[i];
		known_count += column_has_role(name, &weight_role) ||
			       column_is_named(name, "id node nodeid name");
	}
	return header->separator == ' ' && known_count + header->roles->count < header->width;
}

/* True for a line such as "Roads from A to B", if the `next` row does not split as it does. */
static bool is_prose(const Header *header, const PreviewRow *next)
{
	return next && may_be_prose(header) &&
	       (next->fields.count < header->width || !is_blank(next->separator) ||
		(next->separator == '\t' && next->width > header->width));
}

/* Finds a comment of column names, as SNAP and NumPy write them. */
static Header find_commented_header(Preview *preview, const RoleSet *const *role_sets)
{
	const PreviewRow *first = preview_get_row(preview, 0);
	for (size_t i = first ? preview->comments.count : 0; i--;) {
		Header header = match_row(preview_split_comment(preview, i), 0, role_sets,
					  preview->vertex_ids);
		if (header.roles && row_has_width(first, header.width) &&
		    (header.roles->kind == KEY_NUMBERS || header.roles->kind == KEY_OTHER ||
		     !may_be_prose(&header)))
			return header;
	}
	return (Header){.location = {preview->reader->name, first ? first->location.line : 0}};
}

/* True if `row`, above the header, has the header's shape and the types of the first data row. */
static bool resembles_data(const PreviewRow *row, const Header *header, const PreviewRow *data)
{
	size_t width = header->width;
	if (row->width > 1 && row->number_count == row->width)
		return true;
	if (row->width > width || (width > 1 && row->separator != header->separator))
		return false;
	for (size_t i = 0; i < header->roles->count; i++)
		if (!row_get_field(row, header->key_columns[i]).length)
			return false;
	for (size_t i = 0; data && i < row->width; i++)
		if (is_number(row_get_field(row, i)) && is_number(row_get_field(data, i)))
			return true;
	bool has_text_keys = header->roles->kind == KEY_IDS || header->roles->kind == KEY_OTHER;
	return row->fields.count >= width &&
	       ((width == 2 && has_text_keys) || !data || !data->number_count);
}

Header header_find(Preview *preview, const RoleSet *const *role_sets)
{
	const PreviewRow *row;
	for (size_t i = 0; i < MAX_TITLE_ROWS && (row = preview_get_row(preview, i)); i++) {
		Header header = match_row(row, i + 1, role_sets, preview->vertex_ids);
		const PreviewRow *next = preview_get_row(preview, i + 1);
		if (!header.roles || is_prose(&header, next))
			continue;
		for (const PreviewRow *above = preview->rows; above < row; above++)
			if (resembles_data(above, &header, next))
				fail_at(above->location,
					"this row could be data or a title, above the header on "
					"line %" PRIu64
					"; move the header up, or start a title with #",
					row->location.line);
		return header;
	}
	return find_commented_header(preview, role_sets);
}

Header header_find_pair(Preview *preview, const RoleSet *const *role_sets)
{
	Header header = header_find(preview, role_sets);
	header_require_unique_keys(&header);
	if (header.roles)
		return header;
	size_t index = preview_skip_titles(preview, 0);
	const PreviewRow *row;
	while ((row = preview_get_row(preview, index)) && !is_number(row_get_field(row, 0)) &&
	       (row->width != 2 || !row->number_count))
		index = preview_skip_titles(preview, index + 1);
	if (index && preview->rows[index - 1].width == 2 && !preview->rows[index - 1].number_count)
		header = header_from_row(&preview->rows[index - 1], index);
	header.row_count = index;
	header.separator = 0; /* It may be a title of two words. */
	header.key_columns[1] = 1;
	return header;
}
