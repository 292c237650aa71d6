/* Escaping of users' text for XML, JSON and DOT. The caller writes any quotes around it. */
#ifndef EXPORT_ESCAPE_H
#define EXPORT_ESCAPE_H

#include "io/writer.h"

void write_xml_text(Writer *out, Span text);
void write_json_text(Writer *out, Span text);
void write_dot_text(Writer *out, Span text);

#endif
