/* The body of pathplot: selects the format, and writes each document to its output. */
#ifndef RENDER_PLOT_H
#define RENDER_PLOT_H

#include "import/input.h"
#include "render/formats.h"

typedef struct {
	const char *format;      /* NULL to infer it from the extension of output_path */
	const char *output_path; /* NULL for standard output */
	RenderOptions render;
} PlotOptions;

/* Returns the tool's exit status. */
int plot_documents(const PlotOptions *options, Input *input);

#endif
