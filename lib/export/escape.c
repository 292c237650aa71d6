#include "export/escape.h"

#include "base/utf8.h"

/* Replaces each character of `special` by its entry in `escapes`, and a control by a space. */
static void write_escaped(Writer *out, Span text, const char *special, const char *const *escapes)
{
	while (text.length) {
		const char *start = text.text;
		uint32_t code = utf8_decode(&text);
		const char *found = code && code < 0x80 ? strchr(special, (int)code) : NULL;
		if (found)
			write_text(out, escapes[found - special]);
		else if (code < ' ')
			write_char(out, ' ');
		else if (code == 0xfffe || code == 0xffff || code == INVALID_CODE_POINT)
			write_text(out, "\xef\xbf\xbd");
		else
			write_bytes(out, start, (size_t)(text.text - start));
	}
}

void write_xml_text(Writer *out, Span text)
{
	write_escaped(out, text, "&<>", (const char *const[]){"&amp;", "&lt;", "&gt;"});
}

void write_json_text(Writer *out, Span text)
{
	write_escaped(out, text, "\"\\\t", (const char *const[]){"\\\"", "\\\\", "\\t"});
}

/* Graphviz reads both backslashes and HTML entities in a label. */
void write_dot_text(Writer *out, Span text)
{
	write_escaped(out, text, "\"\\&", (const char *const[]){"\\\"", "\\\\", "&amp;"});
}
